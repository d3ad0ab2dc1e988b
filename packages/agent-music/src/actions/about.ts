import { type Action, type Block, defineAction } from '@baton/kit';
import type { Track } from '@baton/state-contracts/music';
import { z } from 'zod';
import { Remainder, readWords, takePosition } from '../requests/read-facets.js';
import type { MusicSource } from '../sources/music-source.js';
import { ambiguousArtist, openLookup } from './lookup.js';
import { namedSubject, pointedTrack, whichTrack } from './pointed-track.js';
import { trackItem } from './recommend-reply.js';
import { ThreadState } from './state.js';

const QUESTION =
  /^.*?\b(?:who (?:sings|sang|sung|performs|performed|recorded|made|did|is the (?:singer|artist) (?:of|behind))|what (?:year|album|genre) (?:is|was|did|does)|which (?:album|artist|band) (?:is|was|has|sings)|when (?:was|did)|(?:me|info|information|details|more) (?:about|on))\b(?: the (?:song|track|band|artist))?/i;
const ENDING = /(?: (?:released|come out|from|on|in|recorded|play))*[\s.?!]*$/i;
const ASKS = /^(?:who|what|which|when|tell me)\b/i;

function readQuestion(message: string): { name?: string; position?: number } {
  const text = message.slice(0, 300).trim();
  const position = takePosition(new Remainder(text));
  if (position !== undefined) return { position };
  const name = QUESTION.test(text)
    ? text.replace(QUESTION, '').replace(ENDING, '').replace(/["“”]/g, '').trim()
    : '';
  const points =
    /^(?:th(?:is|at|e current)|it)\b/i.test(name) &&
    readWords(name.replace(/current\w*/, '')).unknown.length === 0;
  return name && !points ? { name } : {};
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
    input: z.object({ name: z.string().optional(), position: z.int().optional() }),
    output: z.object({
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
    read: readQuestion,
    claim(text, { previous }) {
      if (/^who (?:sings|sang)\b/i.test(text)) return 0.9;
      return previous?.isLatest &&
        ASKS.test(text) &&
        /\b(?:number \d|#\d|\w+ one\b)/i.test(text) &&
        !/\blike\b|\babout the\b/i.test(text)
        ? 0.96
        : 0;
    },

    async run(step) {
      const { name, position } = step.input;
      const { last } = step.state;
      const lookup = openLookup(step, sources);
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
        tracks: tracks.map(({ artist, title, album, year, reissue, tags }) => ({
          ...{ artist, title, album, tags: tags.slice(0, 4) },
          year: reissue ? undefined : year,
        })),
      };
    },

    present({ tracks }): Block[] {
      if (tracks.length === 0) return [{ type: 'text', text: 'The catalogue has no details of that.' }];
      const items = tracks.map((track) => ({
        ...trackItem(track),
        detail: [track.year, track.album && `on ${track.album}`, track.tags.join(', ')]
          .filter(Boolean)
          .join('; '),
      }));
      return [{ type: 'list', items }];
    },
  });
}
