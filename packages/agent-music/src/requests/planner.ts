import type { MusicPlan, Track } from '@baton/state-contracts/music';
import { guessArtists } from '../catalogue/artist-search.js';
import { GENRE_NAMES, genreMatcher, isQualifier } from '../catalogue/genres.js';
import { artistKey, words } from '../catalogue/identity.js';
import type { Library } from '../catalogue/track-index.js';
import { namesArtist } from '../ranking/judge.js';
import { followPlan, type LastList, OPEN_PLAN, shiftPlan } from './follow-up.js';
import { isStyled, type MusicRequest } from './music-request.js';
import { findTag, knownArtists, type Lookup } from './resolve-names.js';
import { findSubjectPlan } from './subject-plan.js';

const MAX_COUNT = 100;
const MAX_EXCLUSIONS = 60;

/** Whether a request only makes sense after a list. */
export function needsList(request: MusicRequest): boolean {
  const { followUp, count: _count, position: _position, ...subject } = request;
  return followUp !== undefined && Object.keys(subject).length === 0;
}

/** Turns a request into a plan. There is none when a name is unknown, and then the lookup's notes say so. */
export async function planRequest(
  request: MusicRequest,
  last: LastList | null,
  lookup: Lookup,
): Promise<MusicPlan | undefined> {
  const subject = await findSubjectPlan(request, lookup);
  const base = subject === 'none' ? continuedPlan(request, last) : subject;
  if (!base || base.kind === 'song') return base;
  const {
    genres = [],
    moods = [],
    fromYear,
    toYear,
    shift,
    count = base.count > 1 ? base.count : OPEN_PLAN.count,
  } = request;
  const left = await resolveExclusions(request.without ?? [], lookup);
  if (count > MAX_COUNT) lookup.notes.push(`A list holds at most ${MAX_COUNT} tracks.`);
  // A tag found in the library, such as "yacht rock", is narrower than the genre that the reader saw in it.
  const keepsGenres = genres.length === 0 || (subject !== 'none' && base.genres.length > 0);
  const named = genres.map((said) => GENRE_NAMES.get(words(said)) ?? said.toLowerCase());
  if (request.occasion && !isStyled(request))
    lookup.notes.push(
      `I don't know what suits "${request.occasion}". Name a mood or a genre to narrow these.`,
    );
  const from = fromYear ?? (request.reach === 'latest' ? await recentYear(base, lookup.library) : undefined);

  const plan: MusicPlan = {
    ...base,
    kind: reachedKind(base, request.reach),
    repeats: (request.reach === 'liked' && !request.followUp) || undefined,
    count: count < 1 ? OPEN_PLAN.count : Math.min(count, MAX_COUNT),
    genres: keepsGenres
      ? base.genres
      : [...new Set([...(named.every(isQualifier) ? base.genres : []), ...named])],
    moods: moods.length > 0 ? moods : base.moods,
    years: from || toYear ? { min: from ?? 0, max: toYear ?? 9999 } : base.years,
    withoutArtists: [...new Set([...base.withoutArtists, ...left.artists])].slice(-MAX_EXCLUSIONS),
    withoutGenres: [...new Set([...base.withoutGenres, ...left.genres])].slice(-MAX_EXCLUSIONS),
  };
  return shift ? shiftPlan(plan, shift, (request.followUp && last?.tracks) || []) : plan;
}

/** Where a request that names nobody starts from: the last list if it follows that, or else no conditions. */
function continuedPlan(request: MusicRequest, last: LastList | null): MusicPlan {
  if (!last) return OPEN_PLAN;
  if (request.reach === 'deep-cuts' && namesArtist(last.plan))
    return followPlan({ followUp: 'same-artist' }, last);
  // After Adele, "what about jazz" is not jazz by Adele.
  const fits = (request.genres ?? []).map(genreMatcher);
  const leavesArtist =
    namesArtist(last.plan) &&
    fits.length > 0 &&
    !last.tracks.some(({ tags }) => fits.some((fit) => fit(tags) > 0));
  if (leavesArtist && request.followUp === 'adjust') return OPEN_PLAN;
  if (request.followUp !== 'more' || !isStyled(request))
    return request.followUp ? followPlan(request, last) : OPEN_PLAN;
  const { withoutArtists, withoutGenres } = last.plan;
  return { ...OPEN_PLAN, withoutArtists, withoutGenres };
}

function reachedKind(base: MusicPlan, reach: MusicRequest['reach']): MusicPlan['kind'] {
  if (!reach || reach === 'latest' || base.kind === 'similar') return base.kind;
  const obscure = reach === 'deep-cuts' || reach === 'underground';
  if (namesArtist(base)) return obscure ? 'deep-cuts' : base.kind;
  return obscure ? 'underground' : reach;
}

/** "The latest" is measured by what the library holds: an artist's ten newest tracks, or its newest fifth. */
async function recentYear(plan: MusicPlan, library: Library): Promise<number | undefined> {
  const named = namesArtist(plan);
  const tracks = named
    ? await library.tracksBy(plan.artists[0] ?? '')
    : [...(await library.index()).artists.values()].flatMap((artist) => artist.tracks);
  const years = tracks.flatMap(({ year, reissue }) => (year && !reissue ? year : [])).sort((a, b) => b - a);
  return years[named ? Math.min(9, years.length - 1) : Math.floor(years.length / 5)];
}

async function resolveExclusions(
  names: readonly string[],
  { library, notes, services }: Lookup,
): Promise<{ artists: string[]; genres: string[] }> {
  const left = { artists: [] as string[], genres: [] as string[] };
  for (const name of names) {
    const genre = GENRE_NAMES.get(words(name));
    const known = genre ? [] : await knownArtists(name, library);
    if (genre) left.genres.push(genre);
    else if (known.length > 0)
      left.artists.push(known.find((one) => artistKey(one) === artistKey(name)) ?? name);
    else {
      const index = await library.index();
      const guesses = guessArtists(name, index).map((artist) => artist.name);
      const isTag = (await findTag(name, library)) !== undefined;
      const isGuest = ({ featuring }: Track): boolean =>
        featuring?.toLowerCase().includes(name.toLowerCase()) === true;
      if (isTag) left.genres.push(name.toLowerCase());
      if (guesses.length > 0) {
        notes.push(`I took "${name}" to mean ${guesses.join(' and ')}.`);
        left.artists.push(...guesses);
      } else if (
        /\p{Lu}/u.test(name) ||
        [...index.artists.values()].some(({ tracks }) => tracks.some(isGuest)) ||
        (await services.first((source) => source.findArtist(name, services.signal)))
      ) {
        left.artists.push(name);
      } else if (!isTag) notes.push(`I don't know "${name}", so I could not leave it out.`);
    }
  }
  return left;
}
