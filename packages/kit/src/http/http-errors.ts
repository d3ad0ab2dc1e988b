import { BatonError } from '@baton/state-contracts';

const LATER = 'Try again later.';

/** The error for a status outside 200 to 299. */
export function statusError(service: string, status: number): BatonError {
  const fail = (code: string, what: string, hint: string): BatonError =>
    new BatonError(code, `${service} ${what} (HTTP ${status}).`, { hint });
  if (status === 401 || status === 403) {
    return fail('service_denied', 'refused access', 'Check the key or the permissions for this service.');
  }
  if (status === 404 || status === 410) {
    return fail('service_not_found', 'has nothing at that address', 'Check the name or the address.');
  }
  if (status === 429 || status === 503) return fail('service_busy', 'is busy', LATER);
  return fail('service_failed', 'could not serve the request', LATER);
}

/** The error for a failed connection. Only the cause's code is kept, because its message may quote the URL. */
export function connectionError(service: string, error: unknown): BatonError {
  let code = '';
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    // A dispatcher that refuses a connection gives its own reason.
    if (BatonError.is(cause)) return cause;
    if ('code' in cause && typeof cause.code === 'string') code = ` (${cause.code})`;
  }
  return new BatonError('service_unreachable', `${service} could not be reached${code}.`, {
    hint: 'Check the network and the address of the service.',
  });
}

/** The same error with every secret blanked out. */
export function withoutSecrets(error: BatonError, secrets: readonly string[]): BatonError {
  const spellings = secrets.filter(Boolean).flatMap((secret) => [secret, encodeURIComponent(secret)]);
  const blank = (text: string): string => spellings.reduce((rest, key) => rest.replaceAll(key, '***'), text);
  return new BatonError(error.code, blank(error.message), { hint: blank(error.hint) });
}
