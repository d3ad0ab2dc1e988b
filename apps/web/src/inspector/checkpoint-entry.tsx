import { GitFork } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Checkpoint } from '../api/shapes.js';
import { SliceChange } from './slice-change.js';

interface Props {
  readonly entry: Checkpoint;
  readonly isForking: boolean;
  onFork(this: void): void;
}

export function CheckpointEntry({ entry, isForking, onFork }: Props): ReactNode {
  const { checkpoint, at, by, changes, pending, canFork } = entry;
  return (
    <div className="checkpoint" data-between-turns={canFork}>
      <p className="checkpoint-head">
        <b>{by.join(', ')}</b>
        <time className="muted" dateTime={at} title={`Checkpoint ${checkpoint}`}>
          {new Date(at).toLocaleTimeString()}
        </time>
        {canFork && (
          <button type="button" className="button" disabled={isForking} onClick={onFork}>
            <GitFork /> Fork from here
          </button>
        )}
      </p>
      {pending.map(({ id, agent, name }) => (
        <p key={id} className="muted small">
          Waiting on {agent}: {name}
        </p>
      ))}
      {changes.map((change) => (
        <SliceChange key={change.slice} change={change} />
      ))}
    </div>
  );
}
