import type { MusicPlan, Rating, Track } from '@baton/state-contracts/music';
import { genreMatcher } from '../catalogue/genres.js';
import { artistKey, leadKey } from '../catalogue/identity.js';

/** What a user's likes and dislikes mean for one request. */
export interface Taste {
  /** Whether a dislike rules the track out. What a request names is never ruled out. */
  rejects(track: Track): boolean;
  /** What to add to the track's score, and why. */
  leaning(track: Track): { bonus: number; why?: string };
  readonly likedTracks: readonly Track[];
  readonly likedArtists: readonly string[];
  readonly likedGenres: readonly string[];
}

const BONUS = { track: 0.2, artist: 0.2, artistOfTrack: 0.1, genre: 0.08, artistOfDisliked: -0.15 };

/** The key under which a rating is stored, so that a later one replaces it. */
export function ratingKey({ about, name, track }: Omit<Rating, 'liked' | 'at'>): string {
  return `${about}:${track?.id ?? artistKey(name)}`;
}

export function readTaste(ratings: readonly Rating[], plan: MusicPlan): Taste {
  const of = (about: Rating['about'], liked: boolean): Rating[] =>
    ratings.filter((rating) => rating.about === about && rating.liked === liked);
  const ids = (liked: boolean): Set<string | undefined> =>
    new Set(of('track', liked).map((r) => r.track?.id));
  const leads = (about: Rating['about'], liked: boolean): ((track: Track) => boolean) =>
    byAnyOf(of(about, liked).map(({ name }) => name));

  const [likedIds, dislikedIds] = [ids(true), ids(false)];
  const [liked, disliked] = [leads('artist', true), leads('artist', false)];
  const [likedOnce, dislikedOnce] = [leads('track', true), leads('track', false)];
  const likedGenres = of('genre', true).map(({ name }) => ({ name, fit: genreMatcher(name) }));
  const dislikedGenres = of('genre', false)
    .filter(({ name }) => !plan.genres.includes(name))
    .map(({ name }) => genreMatcher(name));
  const named = ['artist', 'deep-cuts', 'song'].includes(plan.kind);

  return {
    likedTracks: of('track', true).flatMap(({ track }) => track ?? []),
    likedArtists: [...new Set([...of('artist', true), ...of('track', true)].map(({ name }) => name))],
    likedGenres: likedGenres.map(({ name }) => name),
    rejects: (track) =>
      (dislikedIds.has(track.id) && plan.trackId !== track.id) ||
      (!named && (disliked(track) || dislikedGenres.some((fit) => fit(track.tags) > 0))),
    leaning(track) {
      if (likedIds.has(track.id)) return { bonus: BONUS.track, why: 'you liked it' };
      if (named) return { bonus: 0 };
      if (liked(track)) return { bonus: BONUS.artist, why: `you like ${track.artist}` };
      if (likedOnce(track)) return { bonus: BONUS.artistOfTrack, why: 'you liked a track of theirs' };
      if (dislikedOnce(track)) return { bonus: BONUS.artistOfDisliked };
      const genre = likedGenres.find(({ fit }) => fit(track.tags) > 0);
      return genre ? { bonus: BONUS.genre, why: `you like ${genre.name}` } : { bonus: 0 };
    },
  };
}

/** A test for tracks led by any of these artists, which works out each credit once. */
function byAnyOf(artists: readonly string[]): (track: Track) => boolean {
  if (artists.length === 0) return () => false;
  const keys = new Set(artists.map(leadKey));
  const seen = new Map<string, boolean>();
  return ({ artist }) => {
    if (!seen.has(artist)) seen.set(artist, keys.has(leadKey(artist)));
    return seen.get(artist) === true;
  };
}
