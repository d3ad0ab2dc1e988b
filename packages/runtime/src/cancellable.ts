import { setMaxListeners } from 'node:events';
import { BatonError } from '@baton/state-contracts';

/**
 * Gives `work` a signal of its own that follows the caller's, with a reason that a person can read. Nothing is left
 * on the caller's signal, which may outlive any number of runs.
 */
export async function cancellable<T>(
  given: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  setMaxListeners(Number.POSITIVE_INFINITY, controller.signal);
  const cancel = (): void =>
    controller.abort(
      BatonError.is(given?.reason) ? given.reason : new BatonError('cancelled', 'Cancelled.', { hint: '' }),
    );
  if (given?.aborted) cancel();
  given?.addEventListener('abort', cancel);
  try {
    return await work(controller.signal);
  } finally {
    given?.removeEventListener('abort', cancel);
  }
}
