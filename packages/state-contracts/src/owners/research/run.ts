import { z } from 'zod';
import { defineContract } from '../../contract.js';
import type { Frozen } from '../../frozen.js';

const job = z.object({
  /** The questions to answer, one for each part of the request. */
  parts: z.array(z.string()),
  /** Pages that the person named. With any, nothing is searched. */
  urls: z.array(z.string()),
  rounds: z.int(),
  pagesPerRound: z.int(),
  /** How many different pages should answer each part before the search stops. */
  sourcesWanted: z.int(),
});

const search = z.object({
  service: z.string(),
  query: z.string(),
  urls: z.array(z.string()),
  failure: z.string().optional(),
});

const page = z.object({
  url: z.string(),
  title: z.string(),
  /** Only those that bear on the job, so that a checkpoint never holds a whole page. */
  passages: z.array(
    z.object({
      text: z.string(),
      page: z.int().optional(),
      heading: z.string().optional(),
      anchor: z.string().optional(),
    }),
  ),
  /** How many passages the whole page has and, for each part, how many of them hold each of its terms. */
  total: z.int(),
  terms: z.array(z.array(z.object({ forms: z.array(z.string()), count: z.int() }))),
  failure: z.string().optional(),
});

/** What a research run is to find out, and its budget. */
export const researchJob = defineContract({ name: 'research.job', schema: job });
/** One search of one service, kept so that a resumed run does not repeat it. */
export const searchMade = defineContract({ name: 'research.search', schema: search });
/** What one page gave, kept so that a resumed run does not fetch it again. */
export const pageRead = defineContract({ name: 'research.page', schema: page });

export type ResearchJob = Frozen<z.output<typeof job>>;
export type SearchMade = Frozen<z.output<typeof search>>;
export type PageRead = Frozen<z.output<typeof page>>;
