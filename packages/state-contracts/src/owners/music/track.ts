import { z } from 'zod';
import type { Frozen } from '../../frozen.js';

const share = z.number().min(0).max(1);

/** One song, however many ways its sources spell it. */
export const track = z.object({
  /** Eight characters, derived from the lead artist and the title. */
  id: z.string().length(8),
  artist: z.string(),
  title: z.string(),
  featuring: z.string().optional(),
  album: z.string().optional(),
  year: z.int().optional(),
  /** The year is that of a compilation, remaster or remix, so the song may be older. */
  reissue: z.boolean().optional(),
  tags: z.array(z.string()),
  popularity: z.number().min(0).max(100).optional(),
  energy: share.optional(),
  valence: share.optional(),
  /** How often this user has played it. */
  plays: z.int().nonnegative().optional(),
  /** `starter` or a service's name. Absent for the user's own imports. */
  source: z.string().optional(),
  /** Some of an imported track's fields were filled in from the starter catalogue. */
  estimated: z.boolean().optional(),
});

/** One song. */
export type Track = Frozen<z.output<typeof track>>;

const candidate = z.object({ track, relevance: share, why: z.array(z.string()) });

/** A track that fits a request, with how well and why. */
export type Candidate = Frozen<z.output<typeof candidate>>;

/** Only the shortlist is stored, so a checkpoint stays small whatever the candidate target. */
export const finds = z.object({
  found: z.int(),
  shortlist: z.array(candidate),
  failures: z.array(z.string()),
});

/** What one search gave: how many candidates, the best few, and the sources that failed. */
export type Finds = Frozen<z.output<typeof finds>>;

/** What the judge measures for a track, each from 0 to 1. */
export const scores = z.object({ relevance: share, popularity: share, novelty: share, diversity: share });
