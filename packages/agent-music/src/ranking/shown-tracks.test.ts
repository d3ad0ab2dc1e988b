import { expect, test } from 'vitest';
import { candidateTarget, recordShowing, type Showing, unpackIds } from './shown-tracks.js';

test.each([
  [0, true, 100],
  [0, false, 100],
  [10, true, 300],
  [50, true, 350],
  [10, false, 200],
  [50, false, 500],
  [300, true, 2000],
  [300, false, 2000],
])('with %i shown (artist follow-up: %s) the target is %i', (shown, follows, target) => {
  expect(candidateTarget(shown, follows)).toBe(target);
});

test('the history keeps the latest 2,000 tracks', () => {
  const ids = Array.from({ length: 2100 }, (_, n) => String(n).padStart(8, '0'));
  let history: Showing[] = [];
  for (let at = 0; at < ids.length; at += 70)
    history = recordShowing(history, ids.slice(at, at + 70), new Date());
  expect([...unpackIds(history.map((showing) => showing.ids).join(''))]).toEqual(ids.slice(100));
});
