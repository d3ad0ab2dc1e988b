import { z } from 'zod';
import { defineSlice } from '../../slice.js';

/** The key of the document that the thread last drew on, which a follow-up keeps to. */
export const documentInHand = defineSlice({
  name: 'doc.in-hand',
  owner: 'doc',
  scope: 'thread',
  schema: z.string().nullable(),
  initial: null,
});
