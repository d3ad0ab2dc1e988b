import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { createResearchAgent, type ResearchOptions, searxng } from '../src/index.js';

export interface Seen {
  readonly url: URL;
  readonly headers: IncomingMessage['headers'];
  readonly body: string;
}

/** HTML, an object to send as JSON, or a function that returns either or answers by itself. */
type Route = string | object | ((seen: Seen, response: ServerResponse) => unknown);

/** A server on loopback for the length of one test. */
export async function serve(routes: Record<string, Route>) {
  const seen: Seen[] = [];
  async function respond(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url!, `http://${request.headers.host}`);
    const asked = { url, headers: request.headers, body: await text(request) };
    seen.push(asked);
    const route = routes[url.pathname];
    const reply = typeof route === 'function' ? route(asked, response) : route;
    if (route === undefined) response.writeHead(404).end();
    else if (typeof reply === 'string') response.writeHead(200, { 'content-type': 'text/html' }).end(reply);
    else if (reply && reply !== response) response.end(JSON.stringify(reply));
  }
  const server = createServer((request, response) => void respond(request, response)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const url = `http://${host}`;
  return {
    host,
    url,
    seen,
    paths: () => seen.map((request) => request.url.pathname),
    queries: () => seen.flatMap((request) => request.url.searchParams.get('q') ?? []),
    agent: (options?: ResearchOptions) =>
      createResearchAgent({ sources: [searxng({ baseUrl: url })], allowHosts: [host], ...options }),
  };
}

/** A SearXNG reply that lists paths of the same server. */
export const results =
  (...paths: string[]) =>
  ({ url }: Seen) => ({
    results: paths.map((path) => ({ url: url.origin + path, title: path, content: `On ${path}` })),
  });

export const page = (title: string, body: string) =>
  `<html><head><title>${title}</title></head><body><nav>Lighthouse built menu</nav><article><h2 id="main">${title}</h2><p>${body}</p></article><div class="sidebar"><p>Buy socks now.</p></div></body></html>`;

export const LIGHT = page(
  'Skarra lighthouse',
  'The Skarra lighthouse was built in 1871. Its keeper was Ines Moor.',
);
export const FERRY = page('Ferries', 'The ferry to Skarra leaves at dawn from the old harbour.');
export const BUILT = 'When was the Skarra lighthouse built?';
