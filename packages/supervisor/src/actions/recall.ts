import { defineAction } from '@baton/kit';
import { z } from 'zod';
import { loadFacts, matching, wordsOfMeaning } from '../facts.js';

const ALL =
  /\b(?:know|remember(?:ed)?|told you|stored|saved) about (?:me|us)\b|^\s*what (?:do you remember|have i (?:told you|asked you to remember))(?: so far)?\W*$/i;
/** A question that a fact may answer, as in "what is Ella allergic to again". */
const ABOUT =
  /^\s*(?:remind me |do you remember )?(?:what|where|who|when|which)(?:['’]?s)?\s+(.{1,200}?)(?: again)?\W*$/i;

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
  read: (text) => ({ about: ABOUT.exec(text)?.[1] }),
  async claim(text, scope) {
    if (ALL.test(text)) return 1;
    const about = ABOUT.exec(text)?.[1];
    if (!about || matching(await loadFacts(scope), about).length === 0) return 0;
    // One word, such as a town's name, may as well be a question about the world.
    return wordsOfMeaning(about).length > 1 ? 0.92 : /\b(?:my|i)\b/i.test(about) ? 0.85 : 0;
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
