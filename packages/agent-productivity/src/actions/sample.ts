import { type Action, decline, defineAction } from '@baton/kit';
import { z } from 'zod';
import { loadSample, removeSample } from '../sources/sample.js';
import type { ServicesOf } from '../sources/services.js';
import { say } from '../wording.js';

const TRY = ['Give me my daily briefing', "What's on my calendar tomorrow?", 'Any unread mail?'];

export const sampleAction = (servicesOf: ServicesOf): Action =>
  defineAction({
    name: 'sample',
    description: 'Load or remove made-up sample mail, events and tasks.',
    examples: [
      'Load the sample mail and calendar',
      'Remove the sample mail and calendar',
      'try it with demo emails',
      'delete the sample events',
      'get rid of the sample tasks',
    ],
    input: z.object({ remove: z.boolean().optional() }),
    output: z.object({ shown: z.boolean() }),
    claim: (text) =>
      text.length < 60 &&
      /\b(?:load|add|remove|delete|clear|rid of)\b.*\b(?:sample|demo) (?:e?mails?|calendar|events|tasks|inbox|contacts)\b/i.test(
        text,
      )
        ? 0.93
        : 0,
    read: (text) => ({ remove: /\b(?:remove|delete|clear|hide|rid|unload|drop)\b/i.test(text) }),
    async run(step) {
      await removeSample(step);
      if (!step.input.remove && !(await loadSample(step, servicesOf(step)))) {
        decline(
          'You have mail, events or a server of your own, and I do not mix sample data with them. "baton demo" shows the sample in a throwaway home.',
        );
      }
      return { shown: !step.input.remove };
    },
    present: ({ shown }) => [
      shown
        ? {
            type: 'text',
            text: 'Sample mail, events and tasks are loaded, each marked [Sample]. They go when you import your own or add an event, or say "Remove the sample mail and calendar".',
            buttons: TRY.map((message) => ({ label: message, message })),
          }
        : say('The sample mail, events and tasks are gone.'),
    ],
  });
