import { z } from 'zod';
import { MOOD_NAMES } from '../catalogue/moods.js';

const name = z.string().min(1).max(200);
const names = z.array(name).max(20);

/** What a person asked for, before any name is looked up. Every field may be left out. */
export const musicRequest = z.object({
  artist: name.optional().describe('Whose tracks to find. Several may be joined with "and".'),
  like: name.optional().describe('An artist or a song that the tracks should resemble'),
  song: name.optional().describe('The title of one song'),
  album: name.optional().describe('The title of an album'),
  search: name.optional().describe('A name that could be an artist, a song, an album or a genre'),
  occasion: name.optional().describe('What the music is for, when no mood fits it'),
  genres: names.optional(),
  moods: z.array(z.enum(MOOD_NAMES)).optional().describe('Moods and activities'),
  fromYear: z.int().optional(),
  toYear: z.int().optional(),
  count: z.int().optional().describe('How many tracks; 10 when left out'),
  without: names.optional().describe('Artists or genres to leave out'),
  reach: z.enum(['deep-cuts', 'underground', 'surprise', 'liked', 'latest']).optional(),
  followUp: z
    .enum(['more', 'same-artist', 'like-this', 'similar-artists', 'adjust', 'mix-it-up', 'this-one'])
    .optional()
    .describe('How the request builds on the last list'),
  position: z.int().optional().describe('The track of the last list that is meant, from 1; -1 for the last'),
  shift: z.enum(['calmer', 'livelier', 'happier', 'sadder', 'older', 'newer']).optional(),
});

export type MusicRequest = { -readonly [K in keyof Fields]: Readonly<Fields[K]> };
type Fields = z.output<typeof musicRequest>;

/** Whether a request says what kind of music it wants, apart from any name. */
export function isStyled({ genres, moods, fromYear, toYear, reach }: MusicRequest): boolean {
  return Boolean(genres?.length || moods?.length || fromYear || toYear || reach);
}
