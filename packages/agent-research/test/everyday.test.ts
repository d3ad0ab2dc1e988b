import { testAgent } from '@baton/kit/testing';
import { expect, test } from 'vitest';
import { createResearchAgent } from '../src/index.js';
import { readRequest } from '../src/requests/read-request.js';

const agent = createResearchAgent();
const claim = (text, previous?) =>
  agent.actions.find(({ name }) => name === 'answer').claim(text, { previous } as any);

test.each([
  ['180 pounds in kg', '81.64663'],
  ['350f in celcius', '176.6667'],
  ['whats 84 split 3 ways', '= 28'],
  ['split $90 between 4 people', '= 22.5'],
])('"%s" is claimed and worked out', async (text, expected) => {
  expect(await claim(text)).toBe(0.95);
  expect((await testAgent(agent).run('answer', text)).text).toContain(expected);
});

test('money is no measure', async () => {
  expect(await claim('180 pounds in euros')).toBe(0);
});

test('a question about "it" follows the last answer, unless it is about the person or the moment', async () => {
  const previous = { isLatest: true, data: { question: 'how tall is the lighthouse' } };
  expect(await claim('when was it finished?', previous)).toBe(0.9);
  expect(await claim('when is it in my calendar?', previous)).toBeLessThan(0.6);
  expect(await claim('what time is it', previous)).toBeLessThan(0.6);
});

test("the past is the world's, unless it is the person's", async () => {
  expect(await claim('when did the ferry start')).toBeGreaterThan(await claim('when did i take the ferry'));
});

test.each([
  ['explain tides real quick', 'tides'],
  ['any idea how many ppl live in Skarra', 'What is the population of Skarra'],
  ['who built the pier, please?', 'who built the pier?'],
])('"%s" is searched for as "%s"', (text, question) => {
  expect(readRequest(text).question).toBe(question);
});
