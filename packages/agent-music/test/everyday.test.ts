import { testAgent } from '@baton/kit/testing';
import { expect, test } from 'vitest';
import { createMusicAgent } from '../src/index.js';

const agent = createMusicAgent();
const claimOf = (name, text, music) =>
  agent.actions.find((action) => action.name === name).claim(text, music.scope);

test.each([
  ['need somthing chill for the evening', 'Calm'],
  ['throw on something for the gym', 'for working out'],
  ['what should i put on while i code', 'for studying'],
  ['whats good by fleetwod mac', 'Tracks by Fleetwood Mac'],
  ['got any old bowie?', 'Tracks by David Bowie'],
])('"%s" is claimed, and gives %s', async (text, heading) => {
  const music = testAgent(agent);
  expect(await claimOf('recommend', text, music)).toBeGreaterThanOrEqual(0.5);
  expect((await music.run('recommend', text)).data?.heading).toContain(heading);
});

test.each([
  ['recommend', 'nah too intense, something calmer', 'Calmer'],
  ['recommend', 'keep em coming', 'Rock tracks'],
  ['rate', 'the 3rd one is great', 'you like'],
  ['rate', 'number 2 is not good', 'you dislike'],
  ['rate', 'not a fan of the first one', 'you dislike'],
])('after a list, %s takes "%s"', async (action, text, expected) => {
  const music = testAgent(agent);
  await music.run('recommend', 'some rock');
  expect(await claimOf(action, text, music)).toBeGreaterThanOrEqual(0.9);
  expect((await music.run(action, text)).text).toContain(expected);
});
