import { z } from 'zod';
import type { Frozen } from '../../frozen.js';
import { defineSlice } from '../../slice.js';

const schema = z.object({
  title: z.string(),
  /** What left the window, folded into a bounded text. */
  summary: z.string(),
  /** The latest messages, shortened. The full transcript is kept beside the checkpoints. */
  window: z.array(z.object({ type: z.enum(['human', 'ai']), content: z.string() })),
});

export type Conversation = Frozen<z.output<typeof schema>>;

/** What the supervisor remembers of the thread. It is bounded, so that a turn's cost does not grow. */
export const conversation = defineSlice({
  name: 'supervisor.conversation',
  owner: 'supervisor',
  scope: 'thread',
  schema,
  initial: { title: '', summary: '', window: [] },
});
