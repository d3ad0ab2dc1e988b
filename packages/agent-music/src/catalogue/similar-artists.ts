import type { Track } from '@baton/state-contracts/music';
import type { Artist, TrackIndex } from './track-index.js';

/** An artist that resembles another, from 0 to 1, and the most telling tag that they share. */
export interface Neighbour {
  readonly artist: Artist;
  readonly likeness: number;
  readonly tag: string;
}

interface Profile {
  /** A unit vector over tags, in which a rare tag counts for more. */
  readonly tags: ReadonlyMap<string, number>;
  readonly year: number | undefined;
  readonly energy: number | undefined;
}

interface Profiles {
  readonly rarity: ReadonlyMap<string, number>;
  readonly byArtist: ReadonlyMap<Artist, Profile>;
}

const profilesOf = new WeakMap<TrackIndex, Profiles>();

/** Every artist that shares a tag with these tracks, closest first by tags, era and energy. */
export function similarArtists(seed: readonly Track[], index: TrackIndex): Neighbour[] {
  const { rarity, byArtist } = profiles(index);
  const wanted = profile(seed, rarity);
  const neighbours: Neighbour[] = [];
  for (const [artist, other] of byArtist) {
    let [overlap, top, tag] = [0, 0, ''];
    for (const [name, weight] of other.tags) {
      const shared = weight * (wanted.tags.get(name) ?? 0);
      overlap += shared;
      if (shared > top) [top, tag] = [shared, name];
    }
    if (overlap === 0) continue;
    const era = closeness(wanted.year, other.year, 30);
    const sound = closeness(wanted.energy, other.energy, 0.5);
    // The tags of one or two tracks say little about an artist.
    const evidence = artist.tracks.length / (artist.tracks.length + 2);
    neighbours.push({ artist, tag, likeness: overlap * evidence * (0.55 + 0.25 * era + 0.2 * sound) });
  }
  return neighbours.sort((a, b) => b.likeness - a.likeness);
}

function closeness(a: number | undefined, b: number | undefined, span: number): number {
  return a === undefined || b === undefined ? 0.5 : Math.max(0, 1 - Math.abs(a - b) / span);
}

function profiles(index: TrackIndex): Profiles {
  const known = profilesOf.get(index);
  if (known) return known;
  const artists = [...index.artists.values()];
  const users = new Map<string, number>();
  for (const { tracks } of artists) {
    for (const tag of countTags(tracks).keys()) users.set(tag, (users.get(tag) ?? 0) + 1);
  }
  // The constant keeps a tag that only one artist has from outweighing all that it shares with others.
  const floor = Math.sqrt(artists.length) / 2;
  const rarity = new Map([...users].map(([tag, n]) => [tag, Math.log(1 + artists.length / (n + floor))]));
  const made = { rarity, byArtist: new Map(artists.map((one) => [one, profile(one.tracks, rarity)])) };
  profilesOf.set(index, made);
  return made;
}

function countTags(tracks: readonly Track[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { tags } of tracks) for (const tag of tags) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  return counts;
}

function profile(tracks: readonly Track[], rarity: ReadonlyMap<string, number>): Profile {
  const tags = countTags(tracks);
  for (const [tag, count] of tags) tags.set(tag, count * (rarity.get(tag) ?? 0));
  const length = Math.hypot(...tags.values()) || 1;
  for (const [tag, weight] of tags) tags.set(tag, weight / length);
  return {
    tags,
    year: median(tracks.map(({ year, reissue }) => (reissue ? undefined : year))),
    energy: median(tracks.map(({ energy }) => energy)),
  };
}

/** The middle of the values that are known. */
export function median(values: readonly (number | undefined)[]): number | undefined {
  const known = values.filter((value) => value !== undefined).sort((a, b) => a - b);
  return known[known.length >> 1];
}
