import type { JsonObject } from '@baton/state-contracts';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { Problem } from '../shell/problem.js';
import { inWords } from '../wording.js';
import { editedArgs, fieldText, type Typed } from './edited-args.js';

interface Props {
  readonly args: JsonObject;
  readonly typed: Typed;
  onType(this: void, typed: Typed | undefined): void;
  onApprove(this: void, changes: JsonObject): void;
}

/** A field for each of a request's arguments. Enter never submits it: approving takes the button. */
export function EditForm({ args, typed, onType, onApprove }: Props): ReactNode {
  const [error, setError] = useState<Error>();
  const form = useRef<HTMLDivElement>(null);
  const id = useId();
  useEffect(() => form.current?.querySelector<HTMLElement>('textarea, input')?.focus(), []);

  function approve(): void {
    try {
      onApprove(editedArgs(args, typed));
      setError(undefined);
    } catch (problem) {
      setError(problem as Error);
    }
  }

  return (
    <div className="stack" ref={form}>
      {Object.entries(args).map(([name, value]) => {
        const text = typed[name] ?? fieldText(value);
        const type = (next: string): void => onType({ ...typed, [name]: next });
        return (
          <div key={name} className="field">
            <label htmlFor={id + name}>{inWords(name)}</label>
            {typeof value === 'boolean' ? (
              <input
                id={id + name}
                type="checkbox"
                checked={text === 'true'}
                onChange={({ target }) => type(String(target.checked))}
              />
            ) : (
              <textarea
                id={id + name}
                rows={text.split('\n').length}
                value={text}
                onChange={({ target }) => type(target.value)}
              />
            )}
          </div>
        );
      })}
      <Problem error={error} />
      <div className="actions">
        <button type="button" className="button primary" onClick={approve}>
          Approve with changes
        </button>
        <button type="button" className="button" onClick={() => onType(undefined)}>
          Cancel
        </button>
      </div>
    </div>
  );
}
