import { decline, defineAction } from '@baton/kit';
import { z } from 'zod';
import { hideSample, showSample } from '../portfolio/portfolio.js';
import { text } from '../replies/wording.js';

const TRY = [
  'Show my holdings',
  "What's my allocation?",
  'How did my portfolio perform this year?',
  'How should I rebalance?',
];

export const sampleAction = defineAction({
  name: 'sample',
  description: 'Show or put away a made-up sample portfolio.',
  examples: [
    'Load the sample portfolio',
    'Remove the sample portfolio',
    'try it with demo investments',
    'give me an example portfolio to play with',
    'delete the sample stocks',
    'hide the demo portfolio',
  ],
  input: z.object({ remove: z.boolean().optional() }),
  output: z.object({ shown: z.boolean() }),
  read: (message) => ({ remove: /\b(remove|delete|clear|hide|rid|unload|drop|away|stop)\b/i.test(message) }),
  async run(step) {
    if (step.input.remove) await hideSample(step);
    else if (!(await showSample(step)))
      decline(
        'You have a ledger of your own, and I do not mix sample data with it. "baton demo" shows the sample in a throwaway home.',
      );
    return { shown: !step.input.remove };
  },
  present: ({ shown }) => [
    shown
      ? {
          type: 'text',
          text: 'The sample portfolio is on: four made-up holdings. It goes away when you import or record your own, or say "Remove the sample portfolio".',
          buttons: TRY.map((message) => ({ label: message, message })),
        }
      : text('The sample portfolio is gone.'),
  ],
});
