import { withSettings } from '@baton/kit';
import { z } from 'zod';
import { createMusicAgent } from './agent.js';
import { deezer } from './sources/deezer.js';
import { lastFm } from './sources/lastfm.js';

/** The music agent, made from the environment's settings. */
export const music = withSettings(
  z.object({
    LASTFM_API_KEY: z.string().optional().describe('Adds Last.fm as a source of tracks and similar artists'),
    BATON_ONLINE: z.string().optional().describe('1 adds Deezer, which needs no key'),
    BATON_MUSIC_SHOWN_HOURS: z.coerce
      .number()
      .positive()
      .default(24)
      .describe('How long a shown track is not repeated'),
  }),
  ({ LASTFM_API_KEY: apiKey, BATON_ONLINE: online, BATON_MUSIC_SHOWN_HOURS: shownHours }) =>
    createMusicAgent({
      shownHours,
      sources: [...(apiKey ? [lastFm({ apiKey })] : []), ...(online === '1' ? [deezer()] : [])],
    }),
);
