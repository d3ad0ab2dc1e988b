import { Check, Circle, LoaderCircle, Minus, Pause, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { inWords } from '../wording.js';
import type { Step } from './run-progress.js';

const ICONS = {
  planned: Circle,
  running: LoaderCircle,
  waiting: Pause,
  done: Check,
  failed: X,
  declined: Minus,
  skipped: Minus,
};

export function Steps({ steps = [] }: { steps?: readonly Step[] }): ReactNode {
  if (steps.length === 0) return null;
  return (
    <ol className="steps" aria-label="Plan">
      {steps.map(({ id, agent, action, status }) => {
        const Icon = ICONS[status];
        return (
          <li key={id} data-status={status} title={inWords(status)}>
            <Icon /> <b>{inWords(agent)}</b> {inWords(action).toLowerCase()}
            <span className="unseen">, {status}</span>
          </li>
        );
      })}
    </ol>
  );
}
