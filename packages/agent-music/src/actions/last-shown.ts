import type { Reading } from '@baton/kit';
import { BatonError } from '@baton/state-contracts';
import { z } from 'zod';
import { artistKey, titleKey } from '../catalogue/identity.js';
import { trackAt } from '../requests/follow-up.js';

interface Named {
  readonly artist: string;
  readonly title: string;
}

const shown = z.object({ tracks: z.array(z.object({ artist: z.string(), title: z.string() })) });

/** The tracks that "Jolene", "Jolene by Dolly Parton" or "the Queen one" means. A title beats an artist. */
export function tracksCalled<T extends Named>(name: string, tracks: readonly T[]): T[] {
  const bare = name.replace(
    /^(?:all )?(?:the|that) (?:(?:song|track|one) (?:by )?)?| (?:ones?|songs?|tracks?)$/gi,
    '',
  );
  const titles = [name, bare, bare.replace(/ by .+$/i, '')].map(titleKey);
  const titled = tracks.filter(({ title }) => titles.includes(titleKey(title)));
  const key = artistKey(bare);
  const isBy = ({ artist }: Named): boolean =>
    artistKey(artist) === key ||
    (key.length > 3 && artist.split(' ').some((word) => artistKey(word) === key));
  return titled.length > 0 ? titled : tracks.filter(isBy);
}

/** Whether the agent's latest reply showed a track of this title or, unless only titles count, by this artist. */
export function isListed(name: string, { previous }: Reading, only?: 'title'): boolean {
  const found = tracksCalled(name, shown.safeParse(previous?.data).data?.tracks ?? []);
  return found.some(({ title }) => !only || titleKey(name).includes(titleKey(title)));
}

/** The number of the track that the agent has just told of or rated, which "that one" then means. */
export function justToldOf({ previous }: Reading): number | undefined {
  const position =
    previous?.action === 'about' || (previous?.action === 'rate' && !previous.input.also)
      ? previous.input.position
      : undefined;
  return typeof position === 'number' ? position : undefined;
}

/** The tracks that a removal points to or names. Throws if there are none. */
export function tracksToRemove<T extends Named>(
  { positions = [], song }: { readonly positions?: readonly number[]; readonly song?: string },
  tracks: readonly T[],
): T[] {
  const found = song ? tracksCalled(song, tracks) : positions.map((at) => trackAt(tracks, at));
  if (found.length > 0) return found;
  throw new BatonError(
    'no_such_track',
    song ? `"${song}" is not on that list.` : 'I cannot tell which track you mean.',
    {
      hint: 'Give its number or its title, as in "remove number 2".',
    },
  );
}
