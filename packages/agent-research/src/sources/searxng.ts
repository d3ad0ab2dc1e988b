import { createHttpClient, type HttpResponse } from '@baton/kit/http';
import { BatonError } from '@baton/state-contracts';
import { z } from 'zod';
import type { SearchHit, SearchSource } from './search-source.js';

const reply = z.object({
  results: z.array(
    z.object({ url: z.string().nullish(), title: z.string().nullish(), content: z.string().nullish() }),
  ),
  unresponsive_engines: z.array(z.unknown()).default([]),
});

function check({ status }: HttpResponse): void {
  if (status !== 403) return;
  throw new BatonError('service_denied', 'SearXNG refused to answer in JSON (HTTP 403).', {
    hint: 'Add json to search.formats in its settings.yml.',
  });
}

/** A SearXNG server. It may be on a private address, because whoever runs Baton chose it. */
export function searxng({ baseUrl }: { baseUrl: string }): SearchSource {
  const client = createHttpClient({ service: 'SearXNG', rate: { limit: 8, intervalMs: 1000 } });
  const url = `${baseUrl.replace(/(?:\/search)?\/*$/, '')}/search`;

  async function search(
    text: string,
    more: Record<string, string | number>,
    signal: AbortSignal,
  ): Promise<SearchHit[]> {
    // A word that starts with one of these marks would pick an engine, a language or a time-out, or redirect.
    const q = text.replace(/(?<=^|\s)[!:<]+/g, '');
    const query = { q, format: 'json', ...more };
    const { results, unresponsive_engines } = await client.json(url, reply, {
      query,
      signal,
      allowStatus: [403],
      check,
    });
    if (results.length === 0 && unresponsive_engines.length > 0) {
      throw new BatonError(
        'service_failed',
        'SearXNG found nothing, and some of its engines did not answer.',
        {
          hint: 'Try again later.',
        },
      );
    }
    return results.flatMap(({ url, title, content }) =>
      url ? [{ url, title: title ?? url, snippet: content ?? '' }] : [],
    );
  }

  return {
    name: 'SearXNG',
    search: (query, { page, signal }) => search(query, { pageno: page }, signal),
    news: (topic, signal) => search(topic, { categories: 'news' }, signal),
  };
}
