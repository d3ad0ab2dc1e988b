import { createHttpClient, type HttpResponse } from '@baton/kit/http';
import { BatonError } from '@baton/state-contracts';
import { z } from 'zod';
import type { SearchHit, SearchSource } from './search-source.js';

const MAX_QUERY = 400;
/** Tavily's own statuses for a used-up plan and a used-up spending limit. */
const OVER_LIMIT = [432, 433];

const reply = z.object({
  results: z.array(z.object({ url: z.string(), title: z.string(), content: z.string() })),
});

function check({ status }: HttpResponse): void {
  if (!OVER_LIMIT.includes(status)) return;
  throw new BatonError('service_denied', `Tavily says that the plan's limit is reached (HTTP ${status}).`, {
    hint: 'Raise it in your Tavily account.',
  });
}

/** Tavily's search. It has no further pages of results. */
export function tavily({
  apiKey,
  baseUrl = 'https://api.tavily.com',
}: {
  apiKey: string;
  baseUrl?: string;
}): SearchSource {
  const client = createHttpClient({
    service: 'Tavily',
    headers: { authorization: `Bearer ${apiKey}` },
    secrets: [apiKey],
    rate: { limit: 100, intervalMs: 60_000 },
  });

  async function search(query: string, topic: string, signal: AbortSignal): Promise<SearchHit[]> {
    const json = { query: query.slice(0, MAX_QUERY), topic, max_results: 10 };
    const { results } = await client.json(`${baseUrl}/search`, reply, {
      json,
      signal,
      allowStatus: OVER_LIMIT,
      check,
    });
    return results.map(({ url, title, content }) => ({ url, title, snippet: content }));
  }

  return {
    name: 'Tavily',
    search: async (query, { page, signal }) => (page > 1 ? [] : search(query, 'general', signal)),
    news: (topic, signal) => search(topic, 'news', signal),
  };
}
