import { testAgent } from '@baton/kit/testing';
import { expect, test } from 'vitest';
import { createProductivityAgent } from '../src/agent.js';

const agent = createProductivityAgent();

async function withSample() {
  const assistant = testAgent(agent, {
    timeZone: 'UTC',
    now: () => new Date('2026-02-11T07:00Z'),
    context: { 'supervisor.facts': ["my sister's email is ada@example.com", 'Priya is my boss'] },
  });
  await assistant.run('sample', {});
  return assistant;
}

test.each([
  ['inbox', 'did sam write to me?', '2 messages from sam'],
  ['inbox', 'whats the latest from priya', '1 message from priya'],
  ['agenda', 'tell me whats on today', 'Your calendar on Wed 11 Feb'],
  ['create-event', 'pencil in coffee with Jo on tues at half 4', '"Coffee with Jo" on Tue 17 Feb 2026 16:30'],
  ['add-item', "we're low on coffee and oat milk", '"coffee", "oat milk" to your shopping'],
  ['add-item', 'need to get batteries, add them to shopping', '"batteries" to your shopping'],
  ['contacts', 'whats priyas email', 'priya.nair@'],
])('%s claims and does "%s"', async (action, text, expected) => {
  const assistant = await withSample();
  const { claim } = agent.actions.find(({ name }) => name === action);
  expect(await claim(text, assistant.scope)).toBeGreaterThan(0.7);
  expect((await assistant.run(action, text)).text).toContain(expected);
});

test.each([
  ['move-event', 'bump the design review to 4', 'to Thu 12 Feb 2026 16:00'],
  ['free-time', 'when can i fit in 2 hours next wk', 'Mon 16 Feb'],
  ['inbox', 'any mail from pri', '1 message'],
])('%s reads "%s"', async (action, text, expected) => {
  expect((await (await withSample()).run(action, text)).text).toContain(expected);
});

test('news from a stranger is not taken for mail', async () => {
  const { claim } = agent.actions.find(({ name }) => name === 'inbox');
  expect(await claim('whats the latest from Brussels', (await withSample()).scope)).toBe(0);
});

test('a search that finds no event says only that', async () => {
  const { text } = await (await withSample()).run('agenda', 'when is the regatta');
  expect(text).toBe('No event in the coming year matches "regatta".');
});
