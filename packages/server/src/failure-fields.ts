import { BatonError, type JsonObject } from '@baton/state-contracts';

/** A failure for the log: its code, or else where it came from. Never its message, which may quote a user. */
export function failureFields(error: unknown): JsonObject {
  if (BatonError.is(error)) return { code: error.code };
  const { name, message = '', stack = '' }: Partial<Error> = Object(error);
  const frames = stack.replace(message, '').match(/(?<=^ {4}at ).+/gm);
  return { code: 'unexpected', error: name, at: frames?.slice(0, 5) };
}
