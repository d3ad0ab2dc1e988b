import { distance } from 'fastest-levenshtein';
import { artistKey, words } from './identity.js';
import type { Artist, TrackIndex } from './track-index.js';

const MAX_CHOICES = 5;

/**
 * The artists that a misspelt or partial name may mean, likeliest first. One alone is a safe correction; several
 * are a choice.
 */
export function guessArtists(name: string, index: TrackIndex): Artist[] {
  const key = artistKey(name);
  const parts = words(name)
    .split(' ')
    .filter((word) => word !== 'the' && word !== 'and');
  const allowed = key.length < 4 ? 0 : key.length < 8 ? 1 : key.length < 14 ? 2 : 3;
  const guesses: { artist: Artist; slips: number }[] = [];
  for (const artist of index.artists.values()) {
    const plain = /^[\w ]+$/.test(artist.name) && !/ (?:and|with|x|vs) /i.test(artist.name);
    const spelt = ` ${plain ? artist.name.toLowerCase() : words(artist.name)} `;
    const slips =
      key.length > 2 &&
      artist.tracks.length > 2 &&
      parts.length > 0 &&
      parts.every((part) => spelt.includes(` ${part} `))
        ? 0
        : Math.min(typos(key, artist.key), plain ? Infinity : typos(key, artistKey(artist.name)));
    if (slips <= allowed) guesses.push({ artist, slips });
    else if (
      key.length > 5 &&
      artist.tracks.length > 2 &&
      typos(key, spelt.trim().split(' ').at(-1) ?? '') === 1
    )
      guesses.push({ artist, slips: 2 });
  }
  // A slip of the finger on a big name is likelier than an exact part of a tiny one.
  const weight = ({ artist, slips }: (typeof guesses)[number]): number =>
    (artist.tracks.length * (20 + artist.fame) ** 2) / 4 ** slips;
  guesses.sort((a, b) => weight(b) - weight(a));
  const best = guesses[0] ? weight(guesses[0]) : 0;
  return guesses
    .filter((guess) => weight(guess) * 4 > best)
    .slice(0, MAX_CHOICES)
    .map(({ artist }) => artist);
}

/** Edit distance, with two swapped neighbours counted as one slip. */
export function typos(a: string, b: string): number {
  if (Math.abs(a.length - b.length) > 3) return Infinity;
  const edits = distance(a, b);
  if (edits < 2 || edits > 4) return edits;
  let least = edits;
  for (let at = 0; at + 1 < a.length; at++) {
    least = Math.min(least, 1 + distance(a.slice(0, at) + a[at + 1] + a[at] + a.slice(at + 2), b));
  }
  return least;
}
