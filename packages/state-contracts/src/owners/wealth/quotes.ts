import { z } from 'zod';
import { defineCollection } from '../../collection.js';
import { day, decimal } from './figures.js';

const quote = z.object({
  /** For a `rate`, the symbol is a currency. */
  kind: z.enum(['price', 'rate']),
  symbol: z.string(),
  isin: z.string().optional(),
  date: day,
  price: decimal,
  /** `XXX` when the list named none. */
  currency: z.string(),
  source: z.string(),
});

/** What one unit of a security or a currency cost on one day. */
export type Quote = z.output<typeof quote>;

/** Prices and exchange rates, one for each subject and day. */
export const quotes = defineCollection({ name: 'wealth.quotes', owner: 'wealth', schema: quote });
