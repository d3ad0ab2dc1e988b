import { type Action, type Block, defineAction } from '@baton/kit';
import { type Rating, taste } from '@baton/state-contracts/music';
import { z } from 'zod';
import { ratingKey } from '../ranking/taste.js';
import type { LastList } from '../requests/follow-up.js';
import { type RatingRequest, readRating } from '../requests/read-rating.js';
import type { Lookup } from '../requests/resolve-names.js';
import { openLibrary } from '../sources/library.js';
import type { MusicSource } from '../sources/music-source.js';
import { ambiguousArtist, loadRatings, openLookup } from './lookup.js';
import { namedSubject, pointedTrack, whichTrack } from './pointed-track.js';
import { ThreadState } from './state.js';

type Rated = Omit<Rating, 'liked' | 'at'>;

const OPINION =
  /^(?:i(?:'m| am)? (?:really |just |absolutely )?(?:liked?|loved?|hate|dislike|enjoy|do ?n'?o?t (?:like|love|enjoy)|can'?t stand|(?:not )?a (?:big |huge )?fan)|(?:not a (?:big |huge )?fan of|not (?:into|keen on)|can'?t stand|do ?n'?o?t like)|love|hate|dislike|unlike|thumbs? (?:up|down)|never play|like(?= (?:number|#|the \w+ one)))\b(?! to\b)/i;
/** "The 3rd one is great", "number 2 sucks". */
const REMARK =
  /^(?:(?:the )?\w+ (?:one|track|song)|(?:number |track |song |no\.? ?|#)\w+)(?:(?:'s| is| was) (?:(?:really|so|pretty|very|not|just) )*(?:great|good|nice|awesome|amazing|brilliant|fantastic|beautiful|perfect|lovely|a banger|awful|terrible|boring|bad|rubbish)| sucks| slaps)\W*$/i;
const verdict = z.enum(['like', 'dislike', 'clear']);

export function rate(sources: readonly MusicSource[]): Action {
  return defineAction({
    name: 'rate',
    description:
      'Keep, clear or list likes and dislikes of tracks, artists and genres, which change later rankings',
    examples: [
      'I like number 3',
      'I love this song',
      'this track is amazing',
      'thumbs up for the second one',
      "I don't like that song",
      'I hate country music',
      'never play this artist again',
      'jazz is my favourite kind of music',
      "I'm a big fan of this band",
      'add this track to my favourites',
      'rate this song five stars',
      'save my opinion of this tune',
      'what music do I like',
      'who are my favourite artists',
      'clear my music likes and dislikes',
    ],
    input: z.object({
      verdict: verdict.optional().describe('Left out to list what is kept'),
      name: z.string().optional().describe('An artist, a song, or "SONG by ARTIST"'),
      genres: z.array(z.string()).optional(),
      position: z.int().optional().describe('A track of the last list, from 1'),
      about: z.enum(['track', 'artist', 'list']).optional().describe('What is meant in the last list'),
    }),
    output: z.object({
      verdict: verdict.optional(),
      ratings: z.array(z.object({ about: z.string(), name: z.string(), liked: z.boolean() })),
    }),
    state: ThreadState,
    requests: [ambiguousArtist, whichTrack],
    read: (text, scope) => readRating(text, openLibrary(scope).countTracks),

    async claim(text, scope) {
      if (scope.previous?.isLatest && REMARK.test(text.trim())) return 0.96;
      if (
        text.length > 120 ||
        !OPINION.test(text.trim()) ||
        /\b(?:more|similar|recommend|else)\b/i.test(text)
      )
        return 0;
      const { countTracks } = openLibrary(scope);
      const { name, genres } = await readRating(text, countTracks);
      if (genres) return 0.96;
      if (!name) return scope.previous?.isLatest ? 0.96 : 0;
      const [tracks = 0] = await countTracks([name.replace(/^.+ by /i, '')]);
      return tracks >= 5 ? 0.96 : scope.previous?.isLatest ? 0.5 : 0;
    },

    async run(step) {
      const { verdict, name, genres, about, position } = step.input;
      if (!verdict) return { ratings: (await loadRatings(step)).map(describe) };
      const clearsAll = verdict === 'clear' && !name && !genres && !about && position === undefined;
      const subjects = clearsAll
        ? await loadRatings(step)
        : await findRated(step.input, step.state.last, openLookup(step, sources));
      const [liked, at] = [verdict === 'like', step.now()];
      const ratings = new Map(subjects.map((subject) => [ratingKey(subject), { ...subject, liked, at }]));
      await step
        .records(taste)
        .update(ratings.keys(), (_, key) => (verdict === 'clear' ? undefined : ratings.get(key)));
      if (verdict !== 'clear') step.count(liked ? 'likes' : 'dislikes', ratings.size);
      return { verdict, ratings: [...ratings.values()].map(describe) };
    },

    present({ verdict, ratings }): Block[] {
      if (ratings.length === 0) {
        return [{ type: 'text', text: 'No likes or dislikes are kept. Say "I like number 2" after a list.' }];
      }
      if (!verdict) {
        const rows = ratings.map(({ about, name, liked }) => [liked ? 'like' : 'dislike', about, name]);
        return [{ type: 'table', columns: [{ label: 'You' }, { label: 'Kind' }, { label: 'Name' }], rows }];
      }
      const what =
        ratings.length > 3 ? `these ${ratings.length}` : ratings.map(({ name }) => name).join(' and ');
      const text = {
        like: `Noted: you like ${what}. That will count in later lists.`,
        dislike: `Noted: you dislike ${what}. I will leave that out unless you ask for it.`,
        clear: `I no longer keep an opinion of ${what}.`,
      }[verdict];
      return [{ type: 'text', text }];
    },
  });
}

function describe({ about, name, track, liked }: Rating): { about: string; name: string; liked: boolean } {
  return { about, name: track ? `${track.title} by ${name}` : name, liked };
}

async function findRated(request: RatingRequest, last: LastList | null, lookup: Lookup): Promise<Rated[]> {
  const { name, genres, about, position } = request;
  if (genres?.length) return genres.map((genre) => ({ about: 'genre', name: genre.toLowerCase() }));
  if (about === 'list' && last)
    return last.tracks.map((track) => ({ about: 'track', name: track.artist, track }));
  const oneArtist = about === 'artist' && new Set(last?.tracks.map(({ artist }) => artist)).size === 1;
  const subject = name
    ? await namedSubject(name, last, lookup)
    : { track: await pointedTrack(last, oneArtist ? 1 : position) };
  if ('genre' in subject) return [{ about: 'genre', name: subject.genre }];
  if ('artists' in subject) return subject.artists.map((artist) => ({ about: 'artist', name: artist }));
  const { track } = subject;
  return [about === 'artist' ? { about, name: track.artist } : { about: 'track', name: track.artist, track }];
}
