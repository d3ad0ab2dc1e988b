import { createHttpClient } from '@baton/kit/http';
import { BatonError } from '@baton/state-contracts';
import { z } from 'zod';
import { makeTrack } from '../catalogue/track.js';
import type { MusicSource, TrackPage } from './music-source.js';

const NAME = 'Last.fm';
const PAGE_SIZE = 100;
const NOT_FOUND = 6;
const ERROR_CODES: Record<number, string> = {
  4: 'service_denied',
  8: 'service_busy',
  10: 'service_denied',
  11: 'service_busy',
  16: 'service_busy',
  26: 'service_denied',
  29: 'service_busy',
};

/** Last.fm, which needs an API key. */
export function lastFm(options: { apiKey: string; baseUrl?: string }): MusicSource {
  const { apiKey, baseUrl = 'https://ws.audioscrobbler.com/2.0/' } = options;
  const http = createHttpClient({ service: NAME, rate: { limit: 4, intervalMs: 1000 }, secrets: [apiKey] });
  const named = z.object({ name: z.string() });
  const trackList = z.object({
    track: listOf(named.extend({ artist: named, listeners: z.coerce.number().optional() })),
    '@attr': z.object({ totalPages: z.coerce.number() }),
  });
  // Errors come in the body, under a 200 as often as under a 4xx.
  const failure = z.object({ error: z.number(), message: z.string().default('') }).transform((reply) => {
    if (reply.error === NOT_FOUND) return undefined;
    const code = ERROR_CODES[reply.error] ?? 'service_failed';
    throw new BatonError(code, `${NAME} answered: ${reply.message.slice(0, 200)} (error ${reply.error}).`, {
      hint: code === 'service_denied' ? 'Check LASTFM_API_KEY.' : 'Try again later.',
    });
  });

  function call<T>(
    query: Record<string, string | number>,
    schema: z.ZodType<T>,
    signal?: AbortSignal,
  ): Promise<T | undefined> {
    return http.json(baseUrl, z.union([failure, schema]), {
      query: { ...query, api_key: apiKey, format: 'json' },
      allowStatus: [400, 403, 404],
      signal,
    });
  }

  function toPage(list: z.output<typeof trackList> | undefined, page: number, tags: string[]): TrackPage {
    const tracks = (list?.track ?? []).map(({ name, artist, listeners }) =>
      makeTrack({
        artist: artist.name,
        title: name,
        tags,
        source: NAME,
        popularity: listeners === undefined ? undefined : popularityOf(listeners),
      }),
    );
    return { tracks, more: page < (list?.['@attr'].totalPages ?? 0) };
  }

  return {
    name: NAME,
    async findArtist(artist, signal) {
      const query = { method: 'artist.getInfo', artist, autocorrect: 1 };
      return (await call(query, z.object({ artist: named }), signal))?.artist.name;
    },
    async tracksBy(artist, page, signal) {
      const query = { method: 'artist.getTopTracks', artist, autocorrect: 1, limit: PAGE_SIZE, page };
      return toPage((await call(query, z.object({ toptracks: trackList }), signal))?.toptracks, page, []);
    },
    async tracksTagged(tag, page, signal) {
      const query = { method: 'tag.getTopTracks', tag, limit: PAGE_SIZE, page };
      return toPage((await call(query, z.object({ tracks: trackList }), signal))?.tracks, page, [tag]);
    },
    async similarArtists(artist, signal) {
      const query = { method: 'artist.getSimilar', artist, autocorrect: 1, limit: 30 };
      const reply = await call(
        query,
        z.object({ similarartists: z.object({ artist: listOf(named) }) }),
        signal,
      );
      return reply?.similarartists.artist.map(({ name }) => name) ?? [];
    },
  };
}

/** Last.fm's JSON is made from XML, so a list of one may come as the item alone. */
function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.union([z.array(item), item.transform((one) => [one])]).default([]);
}

/** From 100 listeners (0) to about three million (100), on a log scale. */
function popularityOf(listeners: number): number {
  return Math.round(Math.max(0, Math.min(100, ((Math.log10(listeners + 1) - 2) / 4.5) * 100)));
}
