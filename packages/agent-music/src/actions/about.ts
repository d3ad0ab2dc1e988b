import { type Action, type Block, defineAction, type Reading } from '@baton/kit';
import type { Track } from '@baton/state-contracts/music';
import { z } from 'zod';
import type { Library } from '../catalogue/track-index.js';
import { readQuestion } from '../requests/read-question.js';
import { openLibrary } from '../sources/library.js';
import type { MusicSource } from '../sources/music-source.js';
import { isListed, justToldOf } from './last-shown.js';
import { ambiguousArtist, openLookup } from './lookup.js';
import { namedSubject, pointedTrack, whichTrack } from './pointed-track.js';
import { trackItem } from './recommend-reply.js';
import { ThreadState } from './state.js';

const topic = z.enum(['year', 'album', 'genre']);
const ASKS = /^(?:and )?(?:who|whos|whose|what|whats|which|when|how old|tell me)\b/i;
const WHAT_IS_THERE =
  /^(?:what|which) (?:(?:kinds?|sorts?|types?) of music|(?:music )?genres|music) (?:do you (?:have|know)|have you got|is there|are there)\W*$/i;
const GENRES_SHOWN = 15;

/** The tags that most of the library's artists have. */
async function commonGenres(library: Library): Promise<string[]> {
  const counts = new Map<string, number>();
  for (const { tracks } of (await library.index()).artists.values()) {
    for (const tag of tracks[0]?.tags ?? []) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  }
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, GENRES_SHOWN)
    .map(([tag]) => tag);
}

async function claimQuestion(text: string, scope: Reading): Promise<number> {
  if (WHAT_IS_THERE.test(text)) return 0.96;
  if (/^who (?:sings|sang|sing)\b(?! like)/i.test(text)) return 0.96;
  if (
    !ASKS.test(text) ||
    /^(?!wh\w+ (?:album|year) (?:is|was|did)).*\b(?:like|similar|else|play ?list)\b|^(?:and )?what(?: about|'?s on| is on)/i.test(
      text,
    )
  )
    return 0;
  const { name, position, asks } = readQuestion(text);
  const follows = scope.previous?.isLatest === true;
  if (!name)
    return follows &&
      (position !== undefined ||
        (asks && /\b(?:it|that|this)\b/i.test(text)) ||
        /\b(?:it|that|this) by\b/i.test(text))
      ? 0.96
      : 0;
  if (follows && isListed(name, scope, 'title')) return 0.96;
  // "When was Thriller released" is ours; "when did Elvis die" and "tell me about Yesterday's meeting" are not.
  const isOfSong =
    /\b(?:released|c[oa]me out|album|by|song|track|recorded|performed|genre|of music|artist|singer)\b|^who (?:did|does)|^what year is/i.test(
      text,
    );
  const known = isOfSong ? await openLibrary(scope).recognise(name.replace(/ by .+/i, '')) : undefined;
  return known === 'song' || (known === 'artist' && asks === 'genre') ? 0.96 : 0;
}

export function about(sources: readonly MusicSource[]): Action {
  return defineAction({
    name: 'about',
    description: 'Say what the catalogue knows of a song: its artist, album, year and genre',
    examples: [
      'who sings Jolene',
      'who sang this song',
      'what song is this',
      'what is the name of the track that is playing',
      'which artist is that',
      'what album is number 2 from',
      'what year did that song come out',
      'what genre is this music',
      'tell me about the third track',
      'who is the singer of this tune',
    ],
    input: z.object({ name: z.string().optional(), position: z.int().optional(), asks: topic.optional() }),
    output: z.object({
      asks: topic.optional(),
      genres: z
        .array(z.string())
        .optional()
        .describe('The commonest in the catalogue, when those were asked for'),
      tracks: z.array(
        z.object({
          artist: z.string(),
          title: z.string(),
          album: z.string().optional(),
          year: z.int().optional(),
          tags: z.array(z.string()),
        }),
      ),
    }),
    state: ThreadState,
    requests: [ambiguousArtist, whichTrack],
    read(text, scope) {
      const question = readQuestion(text);
      return question.name ? question : { ...question, position: question.position ?? justToldOf(scope) };
    },
    claim: claimQuestion,

    async run(step) {
      const { name, position, asks } = step.input;
      const { last } = step.state;
      const lookup = openLookup(step, sources);
      if (WHAT_IS_THERE.test(step.text)) return { genres: await commonGenres(lookup.library), tracks: [] };
      const subject = name
        ? await namedSubject(name, last, lookup)
        : { track: await pointedTrack(last, position) };
      const byFame = (a: Track, b: Track): number => (b.popularity ?? 0) - (a.popularity ?? 0);
      const tracks =
        'track' in subject
          ? [subject.track]
          : 'artists' in subject
            ? (await lookup.library.tracksBy(subject.artists[0] ?? '')).toSorted(byFame).slice(0, 3)
            : [];
      return {
        asks,
        tracks: tracks.map(({ artist, title, album, year, reissue, tags }) => ({
          ...{ artist, title, album, tags: tags.slice(0, 4) },
          year: reissue ? undefined : year,
        })),
      };
    },

    present({ tracks, asks, genres }): Block[] {
      if (genres) return [{ type: 'text', text: `I have ${genres.join(', ')} and more.` }];
      const [first] = tracks;
      if (!first) return [{ type: 'text', text: 'The catalogue has no details of that.' }];
      const items = tracks.map((track) => ({
        ...trackItem(track),
        detail: [track.year, track.album && `on ${track.album}`, track.tags.join(', ')]
          .filter(Boolean)
          .join('; '),
      }));
      const { title, artist, year, album, tags } = first;
      const what = tracks.length > 1 ? artist : `${title} by ${artist}`;
      const answer = {
        artist: `${title} is by ${artist}.`,
        year: year ? `${what} is from ${year}.` : `I don't know the year of ${what}.`,
        album: album ? `${what} is on ${album}.` : `I don't know which album ${what} is on.`,
        genre:
          tags.length > 0 ? `${what} is tagged ${tags.join(', ')}.` : `I don't know the genre of ${what}.`,
      }[asks ?? 'artist'];
      const text =
        tracks.length > 1 && asks !== 'genre'
          ? `These are the best-known tracks that I have by ${artist}.`
          : answer;
      return [
        { type: 'text', text },
        { type: 'list', items },
      ];
    },
  });
}
