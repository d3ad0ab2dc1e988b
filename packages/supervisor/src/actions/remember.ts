import { ask, defineAction, defineRequest } from '@baton/kit';
import { BatonError } from '@baton/state-contracts';
import { rememberedFacts } from '@baton/state-contracts/supervisor';
import { z } from 'zod';
import { keyOf, loadFacts, MAX_FACT_LENGTH, MAX_FACTS } from '../facts.js';

const whatFact = defineRequest({ name: 'what-fact', kind: 'clarification' });
const LEAD =
  /^\s*(?:(?:please|can you|could you)\s+)*(?:remember|keep in mind|bear in mind|don'?t forget|for future reference|note(?= that))\b[,:]?\s*(?:that\b|this\b:?)?/i;
const AFTER = /[,.]? (?:so |please )?(?:remember (?:that|this)|keep that in mind)\W*$|,? btw\W*$/i;

export const remember = defineAction({
  name: 'remember',
  description: 'Remember a fact about you.',
  examples: [
    'Remember that I am vegetarian',
    'remember I prefer mornings',
    'keep in mind that I prefer short answers',
    'please remember this about me',
    'for future reference, I work from home',
    'bear in mind that I am allergic to nuts',
  ],
  input: z.object({ fact: z.string().optional() }),
  output: z.object({ fact: z.string() }),
  requests: [whatFact],
  read: (text) => ({
    fact:
      text
        .replace(LEAD, '')
        .replace(AFTER, '')
        .replace(/^fyi,? /i, '')
        .replace(/[.\s]+$/, '')
        .trim() || undefined,
  }),
  // "Remember to …" is a task, and "remember when …" a question.
  claim(text) {
    if (/^\s*remember that\b|\S,? remember (?:that|this)\W*$/i.test(text)) return 1;
    const isFact =
      /^\s*(?:i|i'?m|my|we|our|(?!to |me |wh)(?:\S+ ){1,3}(?:is|are|has|lives|likes|hates|prefers))\b|^$/i;
    return LEAD.test(text) && isFact.test(text.replace(LEAD, '')) ? 1 : 0;
  },
  async run(step) {
    const fact = step.input.fact ?? (await ask(whatFact, { question: 'What should I remember?' }));
    if (fact.length > MAX_FACT_LENGTH || (await loadFacts(step)).length >= MAX_FACTS) {
      throw new BatonError(
        'too_large',
        `I keep up to ${MAX_FACTS} facts of ${MAX_FACT_LENGTH} characters each.`,
        {
          hint: 'Shorten it, or have me forget something.',
        },
      );
    }
    await step
      .records(rememberedFacts)
      .update(keyOf(fact), (known) => known ?? { text: fact, at: step.now() });
    return { fact };
  },
  present: ({ fact }) => [{ type: 'text', text: `I will remember: ${fact}` }],
});
