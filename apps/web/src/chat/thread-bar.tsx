import { useMutation } from '@tanstack/react-query';
import { PanelRight, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { refreshThreads } from '../api/queries.js';
import { request, threadPath } from '../api/request.js';
import { Dialog } from '../shell/dialog.js';
import { Problem } from '../shell/problem.js';
import { goTo } from '../shell/route.js';

interface Props {
  readonly id: string;
  readonly title?: string;
  readonly isInspecting: boolean;
}

export function ThreadBar({ id, title = 'Thread', isInspecting }: Props): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const remove = useMutation({
    mutationFn: () => request(threadPath(id), { method: 'DELETE' }),
    onSuccess() {
      goTo({});
      return refreshThreads();
    },
  });
  return (
    <header className="bar">
      <title>{`${title} · Baton`}</title>
      <h1 className="clipped">{title}</h1>
      <button
        type="button"
        className="button quiet"
        aria-pressed={isInspecting}
        onClick={() => goTo(isInspecting ? { thread: id } : { thread: id, view: 'inspector' })}
      >
        <PanelRight /> Inspect
      </button>
      <button
        type="button"
        className="icon-button"
        aria-label="Delete thread"
        title="Delete thread"
        onClick={() => setAsking(true)}
      >
        <Trash2 />
      </button>
      {isAsking && (
        <Dialog title="Delete this thread?" onClose={() => setAsking(false)}>
          <p className="muted">
            Its messages, checkpoints and open requests go for good. Your imported data stays.
          </p>
          <Problem error={remove.error} />
          <div className="actions">
            <button
              type="button"
              className="button danger"
              disabled={remove.isPending}
              onClick={() => remove.mutate()}
            >
              Delete
            </button>
          </div>
        </Dialog>
      )}
    </header>
  );
}
