import { randomUUID } from 'node:crypto';
import { defineCollection, defineSlice, defineState } from '@baton/state-contracts';
import { Annotation, START, StateGraph } from '@langchain/langgraph';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { confirm, defineAction, defineAgent, defineEffect, defineRequest, effect } from '../index.js';
import { checkConformance } from './index.js';

const sure = defineRequest({ name: 'sure', kind: 'confirmation', schema: z.object({}) });
const ring = defineEffect({ name: 'ring', schema: z.null() });
const rings = defineCollection({ name: 'bell.rings', owner: 'bell', schema: z.int() });
const theirs = defineSlice({
  name: 'door.open',
  owner: 'door',
  scope: 'thread',
  schema: z.boolean(),
  initial: false,
});
const count = (step) =>
  step
    .records(rings)
    .update('all', (n = 0) => n + 1)
    .then(() => null);
const action = (more) =>
  defineAction({
    ...{
      name: 'ring',
      description: '',
      examples: ['ring the bell'],
      input: z.object({}),
      output: z.object({}),
      requests: [sure],
      effects: [ring],
    },
    async run(step) {
      await more.before?.(step);
      await confirm(sure, { question: 'Ring?', args: {} });
      await effect(ring, { description: 'ring', key: more.key?.(), run: () => count(step) });
      return {};
    },
    ...more,
  });
const bell = (...actions) =>
  defineAgent({ name: 'bell', description: '', collections: [rings], actions: actions.map(action) });
const dated = new StateGraph(Annotation.Root({ at: Annotation }))
  .addNode('now', () => ({ at: new Date() }))
  .addEdge(START, 'now')
  .compile();

it('passes a sound agent', () => expect(checkConformance(bell({}))).resolves.toBeUndefined());

it.each([
  [bell({}, { name: 'other', examples: ['knock'], claim: () => 1 }), /"ring the bell" goes to other/],
  [bell({ examples: [] }), /nothing reaches it/],
  [bell({ key: randomUUID }), /would ring twice/],
  [bell({ before: count }), /changes a collection again/],
  [
    bell({
      state: defineState('bell', { theirs }),
      before: ({ state }) => Object.assign(state, { theirs: true }),
    }),
    /belongs to door/,
  ],
  [bell({ graph: dated, run: undefined }), /instance of Date/],
])('finds a fault (%#)', (agent, fault) => expect(checkConformance(agent)).rejects.toThrow(fault));
