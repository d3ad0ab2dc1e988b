import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { inspect } from 'node:util';
import { gzipSync } from 'node:zlib';
import { BatonError } from '@baton/state-contracts';
import { Agent } from 'undici';
import { afterEach, expect, test } from 'vitest';
import { z } from 'zod';
import { createHttpClient, type HttpClientOptions } from './index.js';

let server: Server;
let hits: number[];
async function serve(listener: RequestListener) {
  hits = [];
  server = createServer((request, response) => {
    hits.push(performance.now());
    listener(request, response);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
afterEach(() => {
  server.closeAllConnections();
  server.close();
});
const client = (options: Partial<HttpClientOptions> = {}) =>
  createHttpClient({ service: 'Shop', retryDelayMs: 1, ...options });

test('query values stay text, and a good GET is cached', async () => {
  const url = await serve((request, response) =>
    response.end(JSON.stringify([...new URL(request.url!, 'http://x').searchParams])),
  );
  const http = client();
  const get = (q: string) => http.json(url, z.unknown(), { query: { q, absent: undefined } });
  expect(await get('a&b=#é')).toEqual([['q', 'a&b=#é']]);
  expect(await get('a&b=#é')).toEqual([['q', 'a&b=#é']]);
  await get('other');
  expect(hits).toHaveLength(2);
});

test('a POST sends JSON and is not cached', async () => {
  const url = await serve((request, response) => void text(request).then((body) => response.end(body)));
  const http = client();
  for (const n of [1, 2]) expect(await http.json(url, z.unknown(), { json: { n } })).toEqual({ n });
});

test('waits as long as Retry-After says', async () => {
  const url = await serve((_, response) =>
    hits.length === 1 ? response.writeHead(429, { 'retry-after': '1' }).end() : response.end('1'),
  );
  expect(await client().json(url, z.number())).toBe(1);
  expect(hits[1]! - hits[0]!).toBeGreaterThan(950);
});

test('gives up at once when Retry-After is far off', async () => {
  const later = new Date(Date.now() + 3_600_000).toUTCString();
  const url = await serve((_, response) => response.writeHead(503, { 'retry-after': later }).end());
  await expect(client().request(url)).rejects.toMatchObject({ code: 'service_busy' });
  expect(hits).toHaveLength(1);
});

test.each([
  [500, 'service_failed', 3],
  [400, 'service_failed', 1],
  [401, 'service_denied', 1],
  [404, 'service_not_found', 1],
])('status %i is %s after %i attempts', async (status, code, attempts) => {
  const url = await serve((_, response) => response.writeHead(status).end());
  await expect(client().request(url)).rejects.toMatchObject({ code });
  expect(hits).toHaveLength(attempts);
});

test('a body that stalls times out, and an abort gives its reason', async () => {
  const url = await serve((_, response) => response.write('part'));
  await expect(client({ timeoutMs: 80 }).request(url)).rejects.toMatchObject({ code: 'service_timeout' });
  await expect(client().request(url, { signal: AbortSignal.timeout(30) })).rejects.toMatchObject({
    name: 'TimeoutError',
  });
});

test('the size cap counts unpacked bytes', async () => {
  const packed = gzipSync(Buffer.alloc(1_000_000));
  const url = await serve((_, response) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(packed),
  );
  await expect(client({ maxBytes: 50_000 }).request(url)).rejects.toMatchObject({
    code: 'response_too_large',
  });
});

test('requests keep to the rate', async () => {
  const url = await serve((_, response) => response.end());
  const http = client({ rate: { limit: 2, intervalMs: 100 }, cacheMs: 0 });
  const start = performance.now();
  await Promise.all(Array.from({ length: 5 }, () => http.request(url)));
  expect(hits[4]! - start).toBeGreaterThan(190);
});

test('a reply that fails its check is retried when busy, and is never cached', async () => {
  const replies = ['busy', '<html>', '"text"', '4'];
  const url = await serve((_, response) => response.end(replies.shift()));
  const http = client();
  const get = () =>
    http.json(url, z.number(), {
      check: ({ body }) => {
        if (Buffer.from(body).toString() === 'busy')
          throw new BatonError('service_busy', 'Busy.', { hint: '' });
      },
    });
  await expect(get()).rejects.toThrow('is not JSON');
  await expect(get()).rejects.toThrow('unexpected shape');
  expect(await get()).toBe(4);
});

test('no error holds a key', async () => {
  const url = await serve((request, response) =>
    request.url!.includes('drop') ? request.socket.destroy() : response.end(),
  );
  const http = client({ secrets: ['s3cret'] });
  const check = () => {
    throw new BatonError('service_denied', 'Bad key s3cret.', { hint: '' });
  };
  const errors = await Promise.all(
    [
      http.request(`${url}drop`, { query: { key: 's3cret' } }),
      http.request(url, { headers: { authorization: 's3cret\nx' } }),
      http.request(url, { check }),
      http.request('not an address?key=s3cret'),
    ].map((attempt) => attempt.catch((error) => error)),
  );
  expect(errors.every((error) => BatonError.is(error))).toBe(true);
  expect(inspect(errors, { depth: 9 })).not.toContain('s3cret');
});

test("a dispatcher's refusal reaches the caller and is not retried", async () => {
  const url = await serve((_, response) => response.end());
  let connections = 0;
  const dispatcher = () =>
    new Agent({
      connect: (_, done) => {
        connections++;
        done(new BatonError('address_refused', 'No.', { hint: '' }), null);
      },
    });
  await expect(client({ dispatcher }).request(url)).rejects.toMatchObject({ code: 'address_refused' });
  expect([connections, hits.length]).toEqual([1, 0]);
});
