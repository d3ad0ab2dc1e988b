import { z } from 'zod';
import { instant } from '../../codecs.js';
import { defineSlice } from '../../slice.js';
import { musicPlan } from './music-plan.js';
import { finds, scores, track } from './track.js';

// Eight-character ids, end to end. One string is validated and stored far faster than 2,000 are.
const packedIds = z.string().refine((ids) => ids.length % 8 === 0, 'must be whole track ids');

/** Each list of tracks that the thread has shown, oldest first. */
export const shownHistory = defineSlice({
  name: 'music.history',
  owner: 'music',
  scope: 'thread',
  schema: z.array(z.object({ at: instant, ids: packedIds })),
  initial: [],
});

/** The tracks shown on the thread that have not expired. Discovery cannot start without it. */
export const recentlyShown = defineSlice({
  name: 'music.recently-shown',
  owner: 'music',
  scope: 'context',
  schema: z.object({ ids: packedIds }),
});

/** The latest list and the plan behind it: what "more", "number 3" and "these" refer to. */
export const lastList = defineSlice({
  name: 'music.last-list',
  owner: 'music',
  scope: 'thread',
  schema: z.object({ plan: musicPlan, tracks: z.array(track) }).nullable(),
  initial: null,
});

/** The planner's work in the current step. There is no plan when the notes say why nothing can be searched. */
export const planned = defineSlice({
  name: 'music.planned',
  owner: 'music',
  scope: 'turn',
  schema: z.object({ plan: musicPlan.nullable(), target: z.int(), notes: z.array(z.string()) }),
  initial: { plan: null, target: 0, notes: [] },
});

const nothing = { found: 0, shortlist: [], failures: [] };

/** What the search by artist found in the current step. */
export const discoveryFinds = defineSlice({
  name: 'music.discovery',
  owner: 'music',
  scope: 'turn',
  schema: finds,
  initial: nothing,
});

/** What the search by genre and mood found in the current step. */
export const genreMoodFinds = defineSlice({
  name: 'music.genre-mood',
  owner: 'music',
  scope: 'turn',
  schema: finds,
  initial: nothing,
});

/** The judge's choice in the current step, best first. */
export const judged = defineSlice({
  name: 'music.judged',
  owner: 'music',
  scope: 'turn',
  schema: z.array(z.object({ track, reason: z.string(), scores })),
  initial: [],
});
