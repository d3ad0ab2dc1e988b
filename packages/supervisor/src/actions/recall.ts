import { defineAction } from '@baton/kit';
import { z } from 'zod';
import { loadFacts, matching } from '../facts.js';

const ALL = /\b(?:know|remember(?:ed)?|told you|stored|saved) about me\b|^\s*what do you remember\W*$/i;
const ABOUT_ME = /^\s*(?:what|where|who|when|which)(?:'?s| is| are| do| am)\s+((?:my|i)\b.*?)\W*$/i;

export const recall = defineAction({
  name: 'recall',
  description: 'Say what I remember about you.',
  examples: [
    'What do you know about me?',
    'what do you remember',
    'what have I told you about myself',
    'list the facts you remember about me',
    'what did I ask you to remember',
  ],
  input: z.object({ about: z.string().optional() }),
  output: z.object({ facts: z.array(z.string()) }),
  read: (text) => ({ about: ABOUT_ME.exec(text)?.[1] }),
  async claim(text, scope) {
    if (ALL.test(text)) return 1;
    const about = ABOUT_ME.exec(text)?.[1];
    return about && matching(await loadFacts(scope), about).length > 0 ? 0.85 : 0;
  },
  async run(step) {
    const facts = await loadFacts(step);
    const found = matching(facts, step.input.about ?? '');
    return { facts: (found.length > 0 ? found : facts).map(({ text }) => text) };
  },
  present: ({ facts }) =>
    facts.length === 0
      ? [{ type: 'text', text: 'Nothing yet. Say "Remember that …" and I will keep it.' }]
      : [
          {
            type: 'list',
            title: 'You told me',
            items: facts.map((title) => ({
              title,
              buttons: [{ label: 'Forget', message: `Forget that ${title}` }],
            })),
          },
        ],
});
