import { defineAction } from '@baton/kit';
import { z } from 'zod';

/** People ask an assistant to pause and repeat, and deserve a plain answer instead of a list of tracks. */
export const playback = defineAction({
  name: 'playback',
  description: 'Explain that pausing, repeating and shuffling are done in the music player',
  examples: [
    'pause the music',
    'stop this song',
    'resume the track',
    'repeat this song',
    'put the current track on loop',
    'turn shuffle on',
    'go back to the previous song',
    'replay that track from the beginning',
  ],
  input: z.object({}),
  output: z.object({}),
  claim: (text, { previous }) =>
    previous?.isLatest && /^(?:pause|resume|repeat|replay|shuffle|loop)(?: (?:it|that|this))?\W*$/i.test(text)
      ? 0.97
      : 0,
  run: () => ({}),
  present: () => [
    {
      type: 'text',
      text: 'I cannot play or control audio. I find tracks and link each to YouTube Music, Spotify and Apple Music.',
    },
  ],
});
