import type { Track } from '@baton/state-contracts/music';
import { typos } from '../../catalogue/artist-search.js';
import { artistKey, leadKey, titleKey, trackIdUnder } from '../../catalogue/identity.js';
import type { Recognised } from '../../catalogue/track-index.js';
import { ALTERNATIVE_AND_FOLK } from './alternative-and-folk.js';
import { FAMOUS_SINGLES } from './famous-singles.js';
import { HIP_HOP_AND_SOUL } from './hip-hop-and-soul.js';
import { JAZZ_AND_ROOTS } from './jazz-and-roots.js';
import { OCCASIONS } from './occasions.js';
import { POP_AND_DANCE } from './pop-and-dance.js';
import { ROCK } from './rock.js';
import { WELL_KNOWN_POP } from './well-known-pop.js';
import { WELL_KNOWN_ROCK } from './well-known-rock.js';
import { WELL_KNOWN_ROOTS } from './well-known-roots.js';

// A section is a line `# Artist: tag, tag`, then a line per year: `1975 Title=EVP|Title=EVP`. The digits are energy,
// valence and popularity, from 1 to 9. Years, tags and digits are model-labelled. An artist has a second section
// for tracks with other tags.
const SHELVES = [
  HIP_HOP_AND_SOUL,
  ROCK,
  ALTERNATIVE_AND_FOLK,
  POP_AND_DANCE,
  JAZZ_AND_ROOTS,
  WELL_KNOWN_ROCK,
  WELL_KNOWN_POP,
  WELL_KNOWN_ROOTS,
  FAMOUS_SINGLES,
  OCCASIONS,
];

const artistOf = (section: string): string => section.slice(0, section.indexOf(':'));
const sections = new Map<string, string[]>();
for (const section of SHELVES.flatMap((text) => text.split('\n# ').slice(1))) {
  const lead = leadKey(artistOf(section));
  sections.set(lead, [...(sections.get(lead) ?? []), section]);
}
const parsed = new Map<string, readonly Track[]>();

/** The starter tracks under one lead artist's key. Only that artist's lines are parsed. */
export function starterTracksBy(lead: string): readonly Track[] {
  const own = parsed.has(lead) ? undefined : sections.get(lead);
  if (own)
    parsed.set(
      lead,
      own.flatMap((section) => parseSection(section, lead)),
    );
  return parsed.get(lead) ?? [];
}

/** The key of every starter artist. */
export const STARTER_LEADS: readonly string[] = [...sections.keys()];

/** Whether a name is a starter artist's or song's, give or take a slip. No track is parsed. */
export function recogniseStarter(name: string): Recognised {
  const isNear = (said: string, known: string, from: number): boolean =>
    said === known || (known.length >= from && said[0] === known[0] && typos(said, known) === 1);
  const [artist, title] = [artistKey(name), titleKey(name)];
  if (STARTER_LEADS.some((lead) => isNear(artist, lead, 7))) return 'artist';
  const start = title.replace(/[^a-z].*/, '').slice(0, 2);
  const titles = new RegExp(`(?<=\\d{4} |\\|)(?:the )?${[...start].join('\\W{0,2}')}[^=\\n]*`, 'gi');
  const known = start ? SHELVES.flatMap((text) => text.match(titles) ?? []) : [];
  if (known.some((one) => isNear(title, titleKey(one), 10))) return 'song';
  const isSurname = ([first = '']: string[]): boolean => artistOf(first).toLowerCase().endsWith(` ${artist}`);
  return artist.length > 3 && [...sections.values()].some(isSurname) ? 'surname' : undefined;
}

// The entries are clean, so they skip `makeTrack`: a request by style parses them all.
function parseSection(section: string, lead: string): Track[] {
  const [heading = '', ...years] = section.trim().split('\n');
  const artist = artistOf(heading);
  const tags = heading.slice(artist.length + 2).split(', ');
  return years.flatMap((line) =>
    line
      .slice(5)
      .split('|')
      .map((entry) => ({
        id: trackIdUnder(lead, entry.slice(0, -4)),
        artist,
        title: entry.slice(0, -4),
        year: Number(line.slice(0, 4)),
        tags,
        energy: Number(entry.at(-3)) / 10,
        valence: Number(entry.at(-2)) / 10,
        popularity: Number(entry.at(-1)) * 10,
        source: 'starter',
      })),
  );
}
