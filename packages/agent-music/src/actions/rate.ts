import { type Action, type Block, defineAction } from '@baton/kit';
import { type Rating, type Track, taste } from '@baton/state-contracts/music';
import { z } from 'zod';
import { ratingKey } from '../ranking/taste.js';
import { type LastList, trackAt } from '../requests/follow-up.js';
import { type RatingRequest, readRating } from '../requests/read-rating.js';
import type { Lookup } from '../requests/resolve-names.js';
import { openLibrary } from '../sources/library.js';
import type { MusicSource } from '../sources/music-source.js';
import { justToldOf } from './last-shown.js';
import { ambiguousArtist, loadRatings, openLookup } from './lookup.js';
import { namedSubject, pointedTrack, whichTrack } from './pointed-track.js';
import { claimRating } from './rate-claim.js';
import { ThreadState } from './state.js';

type Rated = Omit<Rating, 'liked' | 'at'>;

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
      'I am fond of that tune',
      'stop suggesting this singer',
      'which tracks have I liked or disliked',
    ],
    input: z.object({
      verdict: verdict.optional().describe('Left out to list what is kept'),
      name: z.string().optional().describe('An artist, a song, or "SONG by ARTIST"'),
      genres: z.array(z.string()).optional(),
      position: z.int().optional().describe('A track of the last list, from 1'),
      also: z.array(z.int()).optional().describe('Further tracks with the same verdict'),
      opposite: z.array(z.int()).optional().describe('Tracks with the opposite verdict'),
      about: z.enum(['track', 'artist', 'list']).optional().describe('What is meant in the last list'),
    }),
    output: z.object({
      verdict: verdict.optional(),
      ratings: z.array(z.object({ about: z.string(), name: z.string(), liked: z.boolean() })),
    }),
    state: ThreadState,
    requests: [ambiguousArtist, whichTrack],
    async read(text, scope) {
      const request = await readRating(text, openLibrary(scope).countTracks);
      return request.about ? { ...request, position: request.position ?? justToldOf(scope) } : request;
    },
    claim: claimRating,

    async run(step) {
      const { verdict, name, genres, about, position, opposite = [] } = step.input;
      if (!verdict) return { ratings: (await loadRatings(step)).map(describe) };
      const clearsAll = verdict === 'clear' && !name && !genres && !about && position === undefined;
      const subjects = clearsAll
        ? await loadRatings(step)
        : await findRated(step.input, step.state.last, openLookup(step, sources));
      const [liked, at] = [verdict === 'like', step.now()];
      const ratings = new Map(subjects.map((subject) => [ratingKey(subject), { ...subject, liked, at }]));
      for (const other of opposite) {
        const subject = rateTrack(await pointedTrack(step.state.last, other));
        ratings.set(ratingKey(subject), { ...subject, liked: !liked, at });
      }
      await step
        .records(taste)
        .update(ratings.keys(), (_, key) => (verdict === 'clear' ? undefined : ratings.get(key)));
      if (verdict !== 'clear')
        for (const one of ratings.values()) step.count(one.liked ? 'likes' : 'dislikes');
      return { verdict, ratings: [...ratings.values()].map(describe) };
    },

    present({ verdict, ratings }): Block[] {
      if (ratings.length === 0) {
        return [{ type: 'text', text: 'No likes or dislikes are kept. Say "I like number 2" after a list.' }];
      }
      const [liked, disliked] = [true, false].map((side) => {
        const names = ratings.filter(({ liked }) => liked === side).map(({ name }) => name);
        return verdict && names.length > 2 ? `these ${names.length}` : names.join(verdict ? ' and ' : '; ');
      });
      const lines = {
        list: [
          liked ? `You like: ${liked}.` : 'You have liked nothing yet.',
          disliked && `You dislike: ${disliked}.`,
        ],
        clear: [`I no longer keep an opinion of ${[liked, disliked].filter(Boolean).join(' and ')}.`],
        noted: [
          liked && `Noted: you like ${liked}. That will count in later lists.`,
          disliked && `Noted: you dislike ${disliked}. I will leave that out unless you ask for it.`,
        ],
      }[verdict === 'clear' ? verdict : verdict ? 'noted' : 'list'];
      return [{ type: 'text', text: lines.filter(Boolean).join('\n') }];
    },
  });
}

function describe({ about, name, track, liked }: Rating): { about: string; name: string; liked: boolean } {
  return { about, name: track ? `${track.title} by ${name}` : name, liked };
}

function rateTrack(track: Track): Rated {
  return { about: 'track', name: track.artist, track };
}

async function findRated(request: RatingRequest, last: LastList | null, lookup: Lookup): Promise<Rated[]> {
  const { name, genres, about, position, also = [] } = request;
  if (genres?.length) return genres.map((genre) => ({ about: 'genre', name: genre.toLowerCase() }));
  if (about === 'list' && last) return last.tracks.map(rateTrack);
  const oneArtist = about === 'artist' && new Set(last?.tracks.map(({ artist }) => artist)).size === 1;
  const subject = name
    ? await namedSubject(name, last, lookup)
    : { track: await pointedTrack(last, oneArtist ? 1 : position) };
  if ('genre' in subject) return [{ about: 'genre', name: subject.genre }];
  if ('artists' in subject) return subject.artists.map((artist) => ({ about: 'artist', name: artist }));
  const tracks = [subject.track, ...also.map((at) => trackAt(last?.tracks ?? [], at))];
  return tracks.map((track) => (about === 'artist' ? { about, name: track.artist } : rateTrack(track)));
}
