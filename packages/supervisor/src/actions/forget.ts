import { choose, confirm, decline, defineAction, defineRequest } from '@baton/kit';
import { rememberedFacts } from '@baton/state-contracts/supervisor';
import { z } from 'zod';
import { type Fact, keyOf, loadFacts, matching } from '../facts.js';

const whichFact = defineRequest({ name: 'which-fact', kind: 'choice' });
const forgetAll = defineRequest({
  name: 'forget-all',
  kind: 'confirmation',
  schema: z.object({ facts: z.array(z.string()) }),
});
const LEAD =
  /^\s*(?:(?:please|can you|could you|you can)\s+)*(?:forget|stop remembering)\b\s*(?:that\b|about\b)?/i;

export const forget = defineAction({
  name: 'forget',
  description: 'Forget a fact about you, or all of them.',
  examples: [
    'Forget that I am vegetarian',
    'forget everything you know about me',
    'forget what I said about myself',
    'stop remembering my diet',
    'erase your memory of me',
  ],
  input: z.object({ about: z.string().optional(), all: z.boolean().optional() }),
  output: z.object({ forgotten: z.array(z.string()) }),
  requests: [whichFact, forgetAll],
  read(text, { previous }) {
    const about = text
      .replace(LEAD, '')
      .replace(/^\s*what i (?:said|told you)/i, '')
      .trim();
    const [fact, another] = [
      previous?.isLatest ? (previous.data.fact ?? previous.data.facts ?? []) : [],
    ].flat();
    if (/^(?:it|this)?\W*$/i.test(about) && typeof fact === 'string' && !another) return { about: fact };
    return /^(?:everything|all)\b|^me\W*$|\bmemory\b/i.test(about) ? { all: true } : { about };
  },
  claim: (text) => (LEAD.test(text) ? 0.9 : 0),
  async run(step) {
    const facts = await loadFacts(step);
    const forgotten = step.input.all
      ? await everything(facts)
      : await one(facts, step.input.about ?? '', LEAD.test(step.text));
    await step.records(rememberedFacts).update(forgotten.map(keyOf), () => undefined);
    return { forgotten };
  },
  present: ({ forgotten }) => [
    {
      type: 'text',
      text:
        forgotten.length > 0 ? `Forgotten: ${forgotten.join('; ')}` : 'I do not remember anything like that.',
    },
  ],
});

async function everything(facts: readonly Fact[]): Promise<readonly string[]> {
  if (facts.length === 0) return [];
  const args = { facts: facts.map(({ text }) => text) };
  const question = [`Forget all that I remember about you?`, ...args.facts.map((text) => `- ${text}`)].join(
    '\n',
  );
  return ((await confirm(forgetAll, { question, args })) ?? decline('All right, I kept them.')).facts;
}

/** A fact goes without a question only when it is the one match and the person said "forget". */
async function one(facts: readonly Fact[], about: string, isExplicit: boolean): Promise<readonly string[]> {
  const exact = facts.filter(({ key }) => key === keyOf(about));
  const found = (exact.length > 0 ? exact : matching(facts, about)).map(({ text }) => text);
  if (found.length === 0 || (found.length === 1 && isExplicit)) return found;
  const options = found.map((text) => ({ value: text, label: text }));
  return [await choose(whichFact, { question: 'Which should I forget?', options })];
}
