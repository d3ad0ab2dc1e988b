import { track } from '@baton/state-contracts/music';
import { expect, test } from 'vitest';
import { makeTrack } from '../../catalogue/track.js';
import { recogniseStarter, STARTER_LEADS, starterTracksBy } from './starter-catalogue.js';

test('every starter track is valid and has the id that an import of it would have', () => {
  const tracks = STARTER_LEADS.flatMap(starterTracksBy).map((one) => track.parse(one));
  expect(tracks.map(({ id }) => id)).toEqual(tracks.map((one) => makeTrack(one).id));
});

test.each([
  ['beyonse', 'artist'],
  ['bohemian rapsody', 'song'],
  ['the winner takes it all', 'song'],
  ['bowie', 'surname'],
  ['cheap flights', undefined],
])('"%s" is recognised as %s', (name, kind) => expect(recogniseStarter(name)).toBe(kind));
