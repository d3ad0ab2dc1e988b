import type { MusicPlan } from '@baton/state-contracts/music';
import { guessArtists } from '../catalogue/artist-search.js';
import { GENRE_NAMES } from '../catalogue/genres.js';
import { words } from '../catalogue/identity.js';
import { namesArtist } from '../ranking/judge.js';
import { followPlan, type LastList, likePlan, OPEN_PLAN, shiftPlan, songPlan } from './follow-up.js';
import type { MusicRequest } from './music-request.js';
import {
  findAlbum,
  findSong,
  findTag,
  knownArtists,
  type Lookup,
  resolveArtists,
  resolveSubject,
  type Subject,
} from './resolve-names.js';

export const MAX_COUNT = 100;

/** Whether a request only makes sense after a list. */
export function needsList(request: MusicRequest): boolean {
  const { followUp, count: _count, position: _position, without: _without, ...subject } = request;
  return followUp !== undefined && Object.keys(subject).length === 0;
}

/** Turns a request into a plan. There is none when a name is unknown, and then the lookup's notes say so. */
export async function planRequest(
  request: MusicRequest,
  last: LastList | null,
  lookup: Lookup,
): Promise<MusicPlan | undefined> {
  const base = await basePlan(request, last, lookup);
  if (!base || base.kind === 'song') return base;
  const { genres = [], moods = [], fromYear, toYear, shift, count = base.count } = request;
  const left = await resolveExclusions(request.without ?? [], lookup);
  if (count > MAX_COUNT) lookup.notes.push(`A list holds at most ${MAX_COUNT} tracks.`);

  const plan: MusicPlan = {
    ...base,
    kind: reachedKind(base, request.reach),
    count: count < 1 ? OPEN_PLAN.count : Math.min(count, MAX_COUNT),
    genres: genres.length > 0 && !base.fromTag ? genres.map(genreName) : base.genres,
    moods: moods.length > 0 ? moods : base.moods,
    years: fromYear || toYear ? { min: fromYear ?? 0, max: toYear ?? 9999 } : base.years,
    withoutArtists: [...new Set([...base.withoutArtists, ...left.artists])].slice(-60),
    withoutGenres: [...new Set([...base.withoutGenres, ...left.genres])],
  };
  const { fromTag: _fromTag, ...clean } = plan as Base;
  return shift ? shiftPlan(clean, shift, last?.tracks ?? []) : clean;
}

/** `fromTag` marks a genre found among the library's tags, which is narrower than the one that the reader saw. */
type Base = MusicPlan & { readonly fromTag?: true };

const genreName = (said: string): string => GENRE_NAMES.get(words(said)) ?? said.toLowerCase();

function reachedKind(base: MusicPlan, reach: MusicRequest['reach']): MusicPlan['kind'] {
  if (!reach) return base.kind;
  const obscure = reach === 'deep-cuts' || reach === 'underground';
  if (namesArtist(base)) return obscure ? 'deep-cuts' : base.kind;
  if (base.kind === 'similar') return 'similar';
  return obscure ? 'underground' : reach;
}

async function basePlan(
  request: MusicRequest,
  last: LastList | null,
  lookup: Lookup,
): Promise<Base | undefined> {
  const { artist, like, song, album, search, followUp, genres = [], moods = [] } = request;
  const { library, notes } = lookup;
  const unknown = (what: string): undefined => void notes.push(`I don't know ${what}.`);

  if (artist) {
    const artists = await resolveArtists(artist, lookup);
    // "Stand by Me" is a title.
    const [titled] = artists[0] || !song ? [] : (await library.index()).titled(`${song} by ${artist}`);
    if (!artists[0]) return titled ? songPlan(titled) : unknown(`an artist called "${artist}"`);
    const title = like ?? song;
    const track = title ? await findSong(title, artists[0], lookup) : undefined;
    if (track) return like ? likePlan([track], track.title) : songPlan(track);
    if (like) return { ...OPEN_PLAN, kind: 'similar', artists };
    const named = album ?? (search && song);
    const onAlbum = (await library.tracksBy(artists[0])).some(
      (one) => named && words(one.album ?? '').startsWith(words(named)),
    );
    if (named && !onAlbum) notes.push(`I don't have "${named}" by ${artists[0]}, so here are other tracks.`);
    return { ...OPEN_PLAN, kind: 'artist', artists, album: onAlbum ? named : undefined };
  }
  if (like) {
    const subject = await resolveSubject(like, lookup);
    if (!subject) return unknown(`an artist or a song called "${like}"`);
    if ('genre' in subject) return subjectPlan(subject);
    if ('track' in subject) return likePlan([subject.track], subject.track.title);
    const seed = likePlan(await library.tracksBy(subject.artists[0] ?? ''), subject.artists.join(' and '));
    return { ...seed, artists: subject.artists, near: genres.length > 0 ? seed.near : undefined };
  }
  if (album) {
    const subject = await findAlbum(album, library);
    if (subject) return subjectPlan(subject);
    const artists = await knownArtists(album.replace(/^(?:from|of) /i, ''), library);
    return artists.length > 0 ? subjectPlan({ artists }) : unknown(`an album called "${album}"`);
  }
  const [track] = song ? (await library.index()).titled(song) : [];
  if (track && (search || (track.popularity ?? 0) >= 50)) return songPlan(track);

  const styled =
    genres.length + moods.length > 0 || Boolean(request.fromYear || request.toYear || request.reach);
  if (search) {
    const subject = await (styled || followUp
      ? resolveAside(search, request, lookup)
      : resolveSubject(search, lookup));
    if (subject) return subjectPlan(subject);
    const isName = /^\p{Lu}/u.test(search) && request.reach === 'deep-cuts';
    if (isName || (!styled && followUp !== 'adjust' && !request.position)) {
      return unknown(`an artist, a song or a genre called "${song ?? search}"`);
    }
    notes.push(`I don't know "${search}", so I left it out.`);
  } else if (song && !styled) return unknown(`a song called "${song}"`);

  const continues = followUp === 'more' ? !styled : followUp !== undefined;
  const digsDeeper = request.reach === 'deep-cuts' && last && namesArtist(last.plan);
  if (last && digsDeeper) return followPlan({ followUp: 'same-artist' }, last);
  return last && continues ? followPlan(request, last) : OPEN_PLAN;
}

/** Stray words beside a genre or a mood count only when they are clearly a tag or an artist. */
async function resolveAside(
  name: string,
  request: MusicRequest,
  lookup: Lookup,
): Promise<Subject | undefined> {
  const { library } = lookup;
  const { genres = [], moods = [] } = request;
  const artists = await knownArtists(name, library);
  const [size = 0] = await library.countTracks(artists);
  for (const phrase of [...genres.map((genre) => `${name} ${genre}`), ...(size < 5 ? [name] : [])]) {
    const genre = await findTag(phrase, library);
    if (genre) return { genre };
  }
  const isProper = /\p{Lu}|\S \S/u.test(name) || genres.length + moods.length === 0;
  if (artists.length > 0) return size >= 5 || isProper ? { artists } : undefined;
  const [guess] = guessArtists(name, await library.index());
  const isStar = (guess?.tracks.length ?? 0) >= 25 && name.length > 5;
  const corrected = isProper || isStar ? await resolveArtists(name, lookup) : [];
  return corrected.length > 0 ? { artists: corrected } : undefined;
}

function subjectPlan(subject: Subject): Base {
  if ('track' in subject) return songPlan(subject.track);
  if ('genre' in subject) return { ...OPEN_PLAN, genres: [subject.genre], fromTag: true };
  return { ...OPEN_PLAN, kind: 'artist', ...subject };
}

async function resolveExclusions(
  names: readonly string[],
  { library, notes }: Lookup,
): Promise<{ artists: string[]; genres: string[] }> {
  const left = { artists: [] as string[], genres: [] as string[] };
  for (const name of names) {
    const genre = GENRE_NAMES.get(words(name));
    if (genre) left.genres.push(genre);
    else if ((await knownArtists(name, library)).length > 0) left.artists.push(name);
    else {
      const guesses = guessArtists(name, await library.index()).map((artist) => artist.name);
      if (guesses.length > 0) notes.push(`I took "${name}" to mean ${guesses.join(' and ')}.`);
      // It may still be a guest on a track, a service's artist, or a tag.
      left.artists.push(...(guesses.length > 0 ? guesses : [name]));
      if (await findTag(name, library)) left.genres.push(name.toLowerCase());
    }
  }
  return left;
}
