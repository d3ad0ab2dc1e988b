import type { Finds, Track } from '@baton/state-contracts/music';
import { artistKey, leadKey } from '../catalogue/identity.js';
import { similarArtists } from '../catalogue/similar-artists.js';
import { performers } from '../catalogue/track.js';
import { CandidatePool, type Search } from './candidate-pool.js';

/** Each costs a request, and 12 at two tracks each fill a list twice over. */
const MAX_ONLINE_NEIGHBOURS = 12;

/** Finds candidates by way of artists: those named, those like them, or those that the user likes. */
export async function discover(search: Search): Promise<Finds> {
  const pool = new CandidatePool(search);
  const { kind, artists } = search.plan;
  if (kind === 'similar') await addSimilar(search, pool);
  else if (kind === 'liked') await addLiked(search, pool);
  else for (const artist of artists) await addArtist(artist, search, pool);
  return pool.finds();
}

async function addArtist(artist: string, search: Search, pool: CandidatePool): Promise<void> {
  const { plan, library, services } = search;
  const key = artistKey(artist);
  const own = await library.tracksBy(artist);
  const hits = new Set(plan.kind === 'deep-cuts' ? bestKnown(own) : []);
  const rate = (track: Track, fit: number): number => fit * (artistKey(track.artist) === key ? 1 : 0.75);
  const why = plan.kind === 'deep-cuts' ? `a deep cut by ${artist}` : `by ${artist}`;
  const offer = (tracks: readonly Track[]): void => {
    const wanted = tracks.filter(({ id }) => !hits.has(id) && id === (plan.trackId ?? id));
    pool.offer(wanted, rate, { why });
  };
  offer(own);

  let pages = 0;
  await services.page(
    (source, page) => source.tracksBy(artist, page, services.signal),
    (tracks) => {
      if (plan.kind === 'deep-cuts' && pages === 0) for (const id of bestKnown(tracks)) hits.add(id);
      pages++;
      offer(tracks.filter((track) => leadKey(track.artist) === leadKey(artist)));
    },
    // Each named artist gets a page. Past that, paging is futile for conditions that a service has no fields for.
    () => pages > 0 && (pool.isFull || plan.trackId !== undefined || pool.filter.isConditional),
  );
}

/** The ids of the better-known third. */
function bestKnown(tracks: readonly Track[]): string[] {
  const rated = tracks.filter(({ popularity }) => popularity !== undefined);
  rated.sort((a, b) => (b.popularity ?? 0) - (a.popularity ?? 0));
  return rated.slice(0, Math.floor(rated.length / 3)).map(({ id }) => id);
}

async function addSimilar({ plan, library, services }: Search, pool: CandidatePool): Promise<void> {
  const seeds = new Set(plan.artists.map(leadKey));
  const others = (tracks: readonly Track[]): Track[] =>
    tracks.filter((track) => !track.featuring || !performers(track).some((key) => seeds.has(key)));
  const like = plan.near?.title ?? (plan.artists.length > 2 ? 'the last list' : plan.artists.join(' and '));

  const named = (await services.similarArtists(plan.artists[0] ?? '')).slice(0, MAX_ONLINE_NEIGHBOURS);
  for (const [rank, name] of named.entries()) {
    if (seeds.has(leadKey(name))) continue;
    const own = await library.tracksBy(name);
    const isEnough = own.length >= 3 || pool.filter.isConditional;
    const top = isEnough ? [] : await services.topTracks(name);
    const tracks = [...own, ...top.filter((track) => leadKey(track.artist) === leadKey(name))];
    const why = `listeners of ${plan.artists[0]} also play ${name}`;
    pool.offer(others(tracks), (_, fit) => (1 - rank / 50) * (0.7 + 0.3 * fit), {
      why,
      oneArtist: true,
    });
  }

  const seedTracks = (await Promise.all(plan.artists.map((name) => library.tracksBy(name)))).flat();
  const neighbours = similarArtists(seedTracks, await library.index()).filter(
    ({ artist }) => !seeds.has(artist.key),
  );
  const closest = neighbours[0]?.likeness ?? 1;
  for (const { artist, likeness, tag } of neighbours) {
    if (pool.isFull || likeness < 0.1 * closest) break;
    const rate = (_: Track, fit: number): number => 0.7 * (likeness / closest) + 0.3 * fit;
    pool.offer(others(artist.tracks), rate, { why: `like ${like} (${tag})`, oneArtist: true });
  }
}

async function addLiked({ taste, library }: Search, pool: CandidatePool): Promise<void> {
  pool.offer(taste.likedTracks, () => 1);
  for (const { tracks } of (await library.index()).artists.values()) {
    const played = tracks.filter(({ plays = 0 }) => plays > 0);
    const rate = ({ plays = 0 }: Track): number => 0.5 + (0.5 * plays) / (plays + 10);
    pool.offer(played, rate, { why: 'you have played it', oneArtist: true });
  }
  for (const artist of taste.likedArtists) {
    pool.offer(await library.tracksBy(artist), () => 0.5, { oneArtist: true });
  }
}
