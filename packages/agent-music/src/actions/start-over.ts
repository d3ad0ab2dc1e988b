import { defineAction } from '@baton/kit';
import { z } from 'zod';
import { ThreadState } from './state.js';

export const startOver = defineAction({
  name: 'start-over',
  description: 'Forget which tracks this conversation has shown, so that they can come up again',
  examples: [
    'start over',
    'start over with the music',
    'reset the songs you have shown me',
    'clear my music history',
  ],
  input: z.object({}),
  output: z.object({ cleared: z.int() }),
  state: ThreadState,
  claim: (text, { previous }) =>
    previous &&
    /^(?:(?:let'?s|please|ok|can we),? )*(?:start (?:over|again|afresh|fresh|from scratch)|reset)(?:,? please)?\W*$/i.test(
      text,
    )
      ? 0.97
      : 0,
  run({ state }) {
    const cleared = state.history.reduce((sum, { ids }) => sum + ids.length / 8, 0);
    state.history = [];
    state.last = null;
    return { cleared };
  },
  present: () => [{ type: 'text', text: 'Starting over: tracks that I have shown can come up again.' }],
});
