import type { Finds, MusicPlan, Track } from '@baton/state-contracts/music';
import { leadKey } from '../catalogue/identity.js';
import { CandidatePool, type Search } from './candidate-pool.js';

/** Underground means that even the artist's best-known track stays at or below this. Under 10, little is known. */
const UNDERGROUND_FAME = 50;

/** Whether a plan is served by genre, mood and years. "Like X, but jazz" is served by both searches. */
export function isByStyle({ kind, genres }: MusicPlan): boolean {
  return ['style', 'underground', 'surprise'].includes(kind) || (kind === 'similar' && genres.length > 0);
}

/** Finds candidates by genre, mood and years, whoever they are by. */
export async function searchByStyle(search: Search): Promise<Finds> {
  const { plan, library, services, seed } = search;
  const pool = new CandidatePool(search);
  if (!isByStyle(plan)) return pool.finds();
  const seeds = new Set(plan.artists.map(leadKey));
  const why = { similar: `near the sound of ${plan.artists[0]}`, surprise: 'a wild card' }[
    plan.kind as string
  ];

  for (const { key, tracks, fame } of (await library.index()).artists.values()) {
    if (seeds.has(key) || !tracks.some(pool.filter.meets)) continue;
    if (plan.kind === 'underground' && (fame > UNDERGROUND_FAME || fame < 10)) continue;
    // Tags often come from playlists, so a genre is believed as far as the artist's other tracks share it.
    const loyalty =
      plan.genres.length > 0 ? tracks.filter(pool.filter.inGenre).length / (tracks.length + 1) : 1;
    const rate = (track: Track, fit: number): number =>
      plan.kind === 'surprise'
        ? fit * chance(track.id, seed)
        : fit * (0.3 + 0.7 * loyalty) * (plan.kind === 'similar' ? 0.7 : 1);
    pool.offer(tracks, rate, { why, oneArtist: true });
  }

  // A service lists tracks under one tag at a time, with no year and no figures for sound.
  const [tag, ...more] = [...plan.genres, ...plan.moods];
  if (tag && more.length === 0 && plan.kind === 'style' && !plan.years && !plan.energy && !plan.valence) {
    await services.page(
      (source, page) => source.tracksTagged?.(tag, page, services.signal),
      (tracks) => pool.offer(tracks, (track, fit) => fit * (1 - tracks.indexOf(track) / (4 * tracks.length))),
      () => pool.isFull,
    );
  }
  return pool.finds();
}

/** A number from 0 to 1 that is fixed for one track and one seed. */
function chance(id: string, seed: number): number {
  let mixed = seed | 0;
  for (let at = 0; at < id.length; at++) {
    mixed = Math.imul(mixed ^ id.charCodeAt(at), 0x9e3779b1);
    mixed ^= mixed >>> 15;
  }
  return (mixed >>> 0) / 2 ** 32;
}
