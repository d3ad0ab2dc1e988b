import { z } from 'zod';
import { instant } from '../../codecs.js';
import { defineCollection } from '../../collection.js';
import type { Frozen } from '../../frozen.js';

const document = z.object({
  kind: z.literal('document'),
  key: z.string(),
  name: z.string(),
  /** Where it was imported from. The same origin again replaces it. */
  origin: z.string(),
  /** SHA-256 of the file. */
  hash: z.string(),
  pages: z.int().nullable(),
  passages: z.int(),
  importedAt: instant,
});

const passage = z.object({ text: z.string(), page: z.int().optional(), heading: z.string().optional() });

/** One imported file. */
export type LibraryDocument = Frozen<z.output<typeof document>>;

/**
 * A user's documents: `document/KEY`, its text in `text/KEY/N`, and `content/HASH`, by which a copy is recognised.
 * They share a collection so that one write replaces or removes a document whole.
 */
export const library = defineCollection({
  name: 'doc.library',
  owner: 'doc',
  schema: z.discriminatedUnion('kind', [
    document,
    z.object({ kind: z.literal('text'), passages: z.array(passage) }),
    z.object({ kind: z.literal('content'), key: z.string() }),
  ]),
});
