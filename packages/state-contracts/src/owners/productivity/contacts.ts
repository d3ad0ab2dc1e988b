import { z } from 'zod';
import { defineCollection } from '../../collection.js';

const contact = z.object({
  name: z.string(),
  address: z.string().optional(),
  phone: z.string().optional(),
  source: z.enum(['mail', 'added', 'sample']),
});

/** Someone the person knows. */
export type Contact = z.output<typeof contact>;

/** Keyed by address in lower case, or by name when there is none. */
export const contacts = defineCollection({
  name: 'productivity.contacts',
  owner: 'productivity',
  schema: contact,
});
