import fc from 'fast-check';
import { expect, test } from 'vitest';
import { artistKey } from '../catalogue/identity.js';
import { musicRequest } from './music-request.js';
import { readPlaylistRequest } from './read-playlist.js';
import { readRating } from './read-rating.js';
import { readRequest } from './read-request.js';

const KNOWN = ['Daft Punk', 'No Doubt', '50 Cent', 'The Who', 'Maroon 5', 'Drake'].map(artistKey);
const count = async (names: readonly string[]) =>
  names.map((name) => (KNOWN.includes(artistKey(name)) ? 20 : 0));

test.each([
  ['Music by Kendrick Lamar', { artist: 'Kendrick Lamar' }],
  ['More tracks by Simon and Garfunkel, please', { artist: 'Simon and Garfunkel', followUp: 'more' }],
  ['play Daft Punk', { search: 'Daft Punk' }],
  ['play No Doubt', { search: 'No Doubt' }],
  ['50 Cent songs', { search: '50 Cent' }],
  ['three songs by Maroon 5', { artist: 'Maroon 5', count: 3 }],
  ['something by The Who', { artist: 'The Who' }],
  ["Drake's deep cuts", { search: 'Drake', reach: 'deep-cuts' }],
  ['rock songs by Prince', { artist: 'Prince', genres: ['rock'] }],
  ['music like Nirvana but jazzy', { like: 'Nirvana', genres: ['jazz'] }],
  ["I'd like some jazz", { genres: ['jazz'] }],
  ['I love Adele, what else would I like?', { like: 'Adele' }],
  ['5 upbeat tracks', { count: 5, moods: ['upbeat'] }],
  ['music for studying', { moods: ['studying'] }],
  ["late 80's rap songs", { genres: ['hip hop'], fromYear: 1985, toYear: 1989 }],
  ['pop songs between 2003 and 2007', { genres: ['pop'], fromYear: 2003, toYear: 2007 }],
  ['hip hop songs, no Drake or Nas', { genres: ['hip hop'], without: ['Drake', 'Nas'] }],
  ['recomend som reggea', { genres: ['reggae'] }],
  ['underground house music', { genres: ['house'], reach: 'underground' }],
  ['surprise me', { reach: 'surprise' }],
  ['play Hello by Adele', { artist: 'Adele', song: 'Hello' }],
  ['what should I listen to', {}],
  ['More tracks', { followUp: 'more' }],
  ['5 more', { followUp: 'more', count: 5 }],
  ['more by the artist', { followUp: 'same-artist' }],
  ['more like number 3', { followUp: 'like-this', position: 3 }],
  ['the second one', { followUp: 'this-one', position: 2 }],
  ['the same but calmer', { followUp: 'adjust', shift: 'calmer' }],
  ['similar artists', { followUp: 'similar-artists' }],
  ['similar artists to Drake', { like: 'Drake' }],
  ['mix it up', { followUp: 'mix-it-up' }],
])('reads "%s"', async (text, expected) => {
  expect(await readRequest(text, count, new Date('2025-06-01'))).toEqual(expected);
});

test.each([
  ['Save these as a playlist called Road Trip', { name: 'Road Trip' }],
  ['save them as a playlist named "To My Love" as CSV', { name: 'To My Love', format: 'csv' }],
  ['save these as a JSPF playlist called Number 9', { name: 'Number 9', format: 'jspf' }],
  ['Save these as a playlist called The Best Playlist Ever', { name: 'The Best Playlist Ever' }],
  ['save these as a playlist called csv dreams', { name: 'csv dreams' }],
  ['save these as Sunday', { name: 'Sunday' }],
  ['save these as a new playlist', {}],
  ['export these as csv', { format: 'csv' }],
  ['add number 2 to my gym playlist', { name: 'gym', position: 2, from: 'both' }],
  ['export my Focus playlist as JSPF', { name: 'Focus', format: 'jspf', from: 'saved' }],
])('reads "%s"', (text, expected) => expect(readPlaylistRequest(text)).toEqual(expected));

test.each([
  ['I like number 3', { verdict: 'like', position: 3, about: 'track' }],
  ["I don't like No Doubt", { verdict: 'dislike', name: 'No Doubt' }],
  ['I love Love Me Do by the Beatles', { verdict: 'like', name: 'Love Me Do by the Beatles' }],
  ['jazz is my favourite', { verdict: 'like', genres: ['jazz'] }],
  ['never play this artist again', { verdict: 'dislike', about: 'artist' }],
  ['remove number 2 from my favourites', { verdict: 'clear', position: 2, about: 'track' }],
  ['clear my music likes and dislikes', { verdict: 'clear' }],
  ['what music do I like', {}],
])('reads "%s"', async (text, expected) => expect(await readRating(text, count)).toEqual(expected));

test('any text gives a request that fits the schema', async () => {
  const word = fc.oneof(
    fc.constantFrom(...'play by like no songs more 5 80s " , jazz album from'.split(' ')),
    fc.string(),
  );
  const fits = fc.asyncProperty(fc.array(word, { maxLength: 40 }), async (words) => {
    musicRequest.parse(await readRequest(words.join(' '), count, new Date('2025-06-01')));
  });
  await fc.assert(fits, { seed: 1, numRuns: 300 });
});
