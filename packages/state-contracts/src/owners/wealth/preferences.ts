import { z } from 'zod';
import { defineCollection } from '../../collection.js';
import { decimal } from './figures.js';

const record = z.object({
  /** The currency that totals are given in. */
  currency: z.string().optional(),
  /** Target weights in per cent, which add up to 100. */
  targets: z.array(z.object({ security: z.string(), percent: decimal })).optional(),
});

/** How a person wants their portfolio reported and balanced. */
export type Preferences = z.output<typeof record>;

/** The key `own` holds the person's. The key `sample` exists while the sample portfolio is shown, and holds its own. */
export const preferences = defineCollection({ name: 'wealth.preferences', owner: 'wealth', schema: record });
