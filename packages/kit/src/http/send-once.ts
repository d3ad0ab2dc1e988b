import { BatonError } from '@baton/state-contracts';
import type { Dispatcher } from 'undici';
import { connectionError } from './http-errors.js';
import type { HttpClientOptions, HttpRequest, HttpResponse } from './http-types.js';

/** One attempt, within the time and size limits. Any status is returned. */
export async function sendOnce(
  url: URL,
  request: HttpRequest,
  options: HttpClientOptions,
  dispatcher: Dispatcher | undefined,
): Promise<HttpResponse> {
  const { service, timeoutMs = 10_000, maxBytes = 5 * 2 ** 20 } = options;
  const { fetch, Headers } = await import('undici');
  const deadline = AbortSignal.timeout(timeoutMs);
  const posts = request.json !== undefined;
  try {
    const headers = new Headers({ 'user-agent': 'Baton/1.0' });
    if (posts) headers.set('content-type', 'application/json');
    for (const [name, value] of Object.entries({ ...options.headers, ...request.headers })) {
      headers.set(name, value);
    }
    const response = await fetch(url, {
      headers,
      signal: request.signal ? AbortSignal.any([request.signal, deadline]) : deadline,
      ...(posts && { method: 'POST', body: JSON.stringify(request.json) }),
      ...(dispatcher && { dispatcher }),
    });
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > maxBytes) {
        throw new BatonError('response_too_large', `${service} sent more than ${maxBytes} bytes.`, {
          hint: 'Ask for something smaller.',
        });
      }
      chunks.push(chunk);
    }
    const { status } = response;
    return {
      status,
      url: response.url,
      headers: Object.fromEntries(response.headers),
      body: Buffer.concat(chunks),
    };
  } catch (error) {
    request.signal?.throwIfAborted();
    if (!deadline.aborted) throw connectionError(service, error);
    throw new BatonError('service_timeout', `${service} did not answer within ${timeoutMs / 1000} s.`, {
      hint: 'Try again later.',
    });
  }
}
