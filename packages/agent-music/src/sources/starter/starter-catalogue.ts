import type { Track } from '@baton/state-contracts/music';
import { leadKey } from '../../catalogue/identity.js';
import { makeTrack } from '../../catalogue/track.js';
import { ALTERNATIVE_AND_FOLK } from './alternative-and-folk.js';
import { HIP_HOP_AND_SOUL } from './hip-hop-and-soul.js';
import { JAZZ_AND_ROOTS } from './jazz-and-roots.js';
import { POP_AND_DANCE } from './pop-and-dance.js';
import { ROCK } from './rock.js';

// Each artist is a line `# Name: tag, tag`, then a line per year: `1975 Title=EVP|Title=EVP`. The digits are
// energy, valence and popularity, from 1 to 9. Years, tags and digits are model-labelled.
const sections = new Map(
  [HIP_HOP_AND_SOUL, ROCK, ALTERNATIVE_AND_FOLK, POP_AND_DANCE, JAZZ_AND_ROOTS]
    .flatMap((text) => text.split('\n# ').slice(1))
    .map((section) => [leadKey(section.slice(0, section.indexOf(':'))), section]),
);
const parsed = new Map<string, readonly Track[]>();

/** The starter tracks under one lead artist's key. Only that artist's lines are parsed. */
export function starterTracksBy(lead: string): readonly Track[] {
  const section = sections.get(lead);
  if (section && !parsed.has(lead)) parsed.set(lead, parseSection(section));
  return parsed.get(lead) ?? [];
}

/** The key of every starter artist. */
export const STARTER_LEADS: readonly string[] = [...sections.keys()];

function parseSection(section: string): Track[] {
  const [heading = '', ...years] = section.trim().split('\n');
  const [artist = '', tags = ''] = heading.split(': ');
  return years.flatMap((line) =>
    line
      .slice(5)
      .split('|')
      .map((entry) => {
        const [energy = 0, valence = 0, popularity = 0] = [...entry.slice(-3)].map(Number);
        return makeTrack({
          artist,
          title: entry.slice(0, -4),
          year: Number(line.slice(0, 4)),
          tags: tags.split(', '),
          energy: energy / 10,
          valence: valence / 10,
          popularity: popularity * 10,
          source: 'starter',
        });
      }),
  );
}
