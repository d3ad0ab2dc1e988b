import type { RunEvent } from '@baton/runtime';
import { useEffect, useState } from 'react';
import { refreshThreads } from '../api/queries.js';
import { followRun, type StreamEvent } from '../api/runs.js';

type StepEvent = Extract<RunEvent, { type: 'step' }>;
export type Step = Omit<StepEvent, 'type' | 'status'> & { readonly status: StepEvent['status'] | 'planned' };

/** What a run has shown of itself so far. */
export interface RunProgress {
  readonly steps: readonly Step[];
  readonly text: string;
  readonly note?: Extract<RunEvent, { type: 'progress' }>;
  readonly error?: Error;
}

export const NO_PROGRESS: RunProgress = { steps: [], text: '' };

function advance(progress: RunProgress, event: StreamEvent): RunProgress {
  const { steps, text } = progress;
  const known = (id: string): Step | undefined => steps.find((step) => step.id === id);
  switch (event.type) {
    case 'plan':
      return {
        ...progress,
        steps: event.steps.map((step) => known(step.id) ?? { ...step, status: 'planned' }),
      };
    case 'step': {
      const changed = steps.map((step) => (step.id === event.id ? event : step));
      return { ...progress, note: undefined, steps: known(event.id) ? changed : [...steps, event] };
    }
    case 'progress':
      return { ...progress, note: event };
    case 'token':
      return { ...progress, text: text + event.text };
    case 'retry':
      return { ...progress, text: '' };
    case 'error':
      return { ...progress, error: event.error };
    default:
      return progress;
  }
}

/** Follows `run` from its first event, so a reload shows the same. Returns every run followed so far, by id. */
export function useRunProgress(
  thread: string,
  run: string | undefined,
): Readonly<Record<string, RunProgress>> {
  const [runs, setRuns] = useState<Record<string, RunProgress>>({});
  useEffect(() => {
    if (!run) return;
    const leaving = new AbortController();
    let progress = NO_PROGRESS;
    void followRun(thread, run, leaving.signal, (event) => {
      progress = advance(progress, event);
      setRuns((others) => ({ ...others, [run]: progress }));
    }).then(() => (leaving.signal.aborted ? undefined : refreshThreads()));
    return () => leaving.abort();
  }, [thread, run]);
  return runs;
}
