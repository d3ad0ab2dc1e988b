import diff from 'microdiff';
import { type ReactNode, useState } from 'react';
import type { Checkpoint } from '../api/shapes.js';

const CONTEXT = 'supervisor.context';

type Change = Checkpoint['changes'][number];

export function SliceChange({ change }: { change: Change }): ReactNode {
  const isContext = change.slice === CONTEXT && Object.keys(change.after ?? {}).length > 0;
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="change" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <code>{change.slice}</code>{' '}
        <span className="tag" data-context={isContext}>
          {isContext ? 'prepared context' : change.owner}
        </span>
      </summary>
      {isOpen && <Differences change={change} />}
    </details>
  );
}

function Differences({ change: { before, after } }: { change: Change }): ReactNode {
  // Wrapped, since a slice can be a plain value.
  return diff({ slice: before }, { slice: after }, { cyclesFix: false }).map((difference) => {
    const path = difference.path.slice(1).join('.');
    return (
      <div key={path} className="difference">
        {path && <code className="muted">{path}</code>}
        {difference.type !== 'CREATE' && difference.oldValue !== undefined && (
          <del>{asText(difference.oldValue)}</del>
        )}
        {difference.type !== 'REMOVE' && <ins>{asText(difference.value)}</ins>}
      </div>
    );
  });
}

const asText = (value: unknown): string => JSON.stringify(value, null, 2) ?? 'its initial value';
