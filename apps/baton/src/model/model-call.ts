import { BatonError } from '@baton/state-contracts';
import type { ModelSettings } from './providers.js';

/** Does one call within the time limit. Whatever goes wrong is `model_failed`, with the cause and without any key. */
export async function modelCall<T>(
  name: string,
  settings: ModelSettings,
  cancel: AbortSignal | undefined,
  call: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const seconds = settings.BATON_MODEL_TIMEOUT_SECONDS;
  // Clients leave listeners on a signal, and Node then keeps one from `AbortSignal.any` for good.
  const ended = new AbortController();
  const end = (): void => ended.abort();
  const timer = setTimeout(end, seconds * 1000);
  cancel?.addEventListener('abort', end);
  try {
    cancel?.throwIfAborted();
    return await call(ended.signal);
  } catch (error) {
    cancel?.throwIfAborted();
    const {
      status,
      status_code: code,
      message = String(error),
    } = Object(error) as { status?: number; status_code?: number; message?: string };
    const reason = ended.signal.aborted
      ? `it did not answer within ${seconds} seconds`
      : (REASONS[status ?? code ?? 0] ?? message.split('\n')[0] ?? '');
    const keys = [settings.OPENAI_API_KEY, settings.ANTHROPIC_API_KEY];
    throw modelFailed(
      name,
      keys.reduce<string>((text, key) => (key ? text.replaceAll(key, '…') : text), reason).slice(0, 300),
    );
  } finally {
    clearTimeout(timer);
    cancel?.removeEventListener('abort', end);
  }
}

const REASONS: Readonly<Record<number, string>> = {
  401: 'the key was refused',
  404: 'the server does not know that model',
  429: 'its rate limit or quota was reached',
};

export function modelFailed(name: string, reason: string): BatonError {
  return new BatonError('model_failed', `The model ${name} failed: ${reason.replace(/\.$/, '')}.`, {
    hint: '"baton doctor" tries the model. Without BATON_MODEL, everything works from built-in rules.',
  });
}
