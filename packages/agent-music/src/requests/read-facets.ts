import { GENRE_NAMES } from '../catalogue/genres.js';
import { words } from '../catalogue/identity.js';
import { MOOD_WORDS, moodOfSuperlative } from '../catalogue/moods.js';
import { GAP, type Remainder } from './remainder.js';
import { hasName } from './sentence.js';
import { isFiller, MUSIC_NOUNS, NUMBERS } from './vocabulary.js';

const DECADE_WORDS = 'twenties thirties forties fifties sixties seventies eighties nineties noughties'.split(
  ' ',
);
const DECADE = new RegExp(
  `(?:\\b(early|mid|late)[ -])?(?:'?\\b((?:19|20)?\\d0)'?s|\\b(${DECADE_WORDS.join('|')}))\\b`,
  'i',
);
const YEAR = '((?:19|20)\\d\\d)';
const PARTS: Record<string, readonly [number, number]> = { early: [0, 4], mid: [3, 6], late: [5, 9] };

/** The years asked for: decades, a span, one year, or "old". */
export function takeYears(rest: Remainder, thisYear: number): { fromYear?: number; toYear?: number } {
  const years: number[] = [];
  rest.text = rest.text.replace(/\b(?:the )?years '?(\d0)\b/i, '$1s');
  for (let match = rest.take(DECADE); match; match = rest.take(DECADE)) {
    const [, part = '', digits, word = ''] = match;
    const given = digits ? Number(digits) : 1920 + 10 * DECADE_WORDS.indexOf(word.toLowerCase());
    const start = given > 1000 ? given : 2000 + given <= thisYear ? 2000 + given : 1900 + given;
    years.push(...(PARTS[part.toLowerCase()] ?? [0, 9]).map((offset) => start + offset));
  }
  const open = rest.take(new RegExp(`\\b(before|pre|after|since)[ -]${YEAR}\\b`, 'i'));
  if (open) {
    const [word, year] = [open[1]?.toLowerCase(), Number(open[2])];
    return word === 'after'
      ? { fromYear: year + 1 }
      : word === 'since'
        ? { fromYear: year }
        : { toYear: year - 1 };
  }
  const single = new RegExp(`(?:\\bbetween |\\bthe year )?\\b${YEAR}\\b`, 'i');
  for (let match = rest.take(single); match; match = rest.take(single)) years.push(Number(match[1]));
  if (years.length > 0) return { fromYear: Math.min(...years), toYear: Math.max(...years) };
  if (rest.take(/\b(?:last|past) (?:few|couple of|(?:two|three|five|\d)) years\b/i))
    return { fromYear: thisYear - 5 };
  if (rest.take(/\b(?:oldies|golden oldies)\b/i)) return { fromYear: 1950, toYear: 1979 };
  if (rest.take(/\b(?:old[ -]?school|retro|throwbacks?|vintage|nostalgic|(?<!years?[ -])old)\b/i))
    return { toYear: 1999 };
  return {};
}

const AMOUNTS: Record<string, number> = {
  ...Object.fromEntries(NUMBERS.map((word, value) => [word, value])),
  ...{ thirty: 30, forty: 40, fifty: 50, 'a hundred': 100, 'a dozen': 12, 'a couple': 2, 'a handful': 5 },
};
const AMOUNT = `\\d{1,3}|${Object.keys(AMOUNTS).reverse().join('|')}`;
const amount = (said: string): number => AMOUNTS[said.toLowerCase()] ?? Number(said);

/** How many tracks: a number that a noun for music or "more" follows, or that "top" or "just" leads. */
export function takeCount(rest: Remainder): number | undefined {
  const alone = `(?<![\\w'-])(${AMOUNT})(?![\\w']|[ -](?:years?|min(?:ute)?s?|hours?|[ap]m|k|miles?|people|guests)\\b)`;
  const match =
    rest.take(new RegExp(`${alone}(?=-?(?: ?\\S+){0,6}? ?\\b(?:${MUSIC_NOUNS}|more|ones)\\b)`, 'i')) ??
    rest.take(
      new RegExp(`(?<=\\b(?:top|just|only|another|next|me|make it|make that|do|about|maybe) )${alone}`, 'i'),
    ) ??
    rest.take(
      new RegExp(
        `${alone}(?= (?:by|from|like|for|of (?:them|those|these)|will do|is (?:enough|plenty|fine)|¦))`,
        'i',
      ),
    );
  if (match) return amount(match[1] ?? '');
  return /\ba (?:single |(?!few|lot|bit)\S+ ){0,2}(?:song|track|tune)\b(?! list| or )/i.test(rest.text)
    ? 1
    : undefined;
}

const MINUTES_PER_TRACK = 3.5;
const DURATION = new RegExp(
  `(?<!\\bin )\\b(?:(half an)|(${AMOUNT}|an?)(?: of)?)[ -]?(hours?|min(?:ute)?s?)(?:'s?)?( and a half)?(?: worth| long)?\\b`,
  'i',
);

/** About how many tracks fill "half an hour" or "45 minutes". */
export function takeDuration(rest: Remainder): number | undefined {
  const [, half, said = '', unit, andHalf] = rest.take(DURATION) ?? [];
  if (!unit) return undefined;
  const length = (half ? 0.5 : amount(said) || 1) + (andHalf ? 0.5 : 0);
  return Math.max(1, Math.round((length * (/^h/i.test(unit) ? 60 : 1)) / MINUTES_PER_TRACK));
}

/** What a piece of text holds, apart from filler. */
export interface Words {
  readonly genres: string[];
  readonly moods: string[];
  readonly unknown: string[];
}

/** The genres and moods in a piece of text, and the runs of words that are neither those nor filler. */
export function readWords(piece: string): Words {
  const tokens = piece.split(/\s+/).filter(Boolean);
  const found = { genres: new Set<string>(), moods: new Set<string>() };
  const runs: string[][] = [[]];
  let between: string[] = [];
  const endRun = (): void => {
    runs.push([]);
    between = [];
  };
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] ?? '';
    const facet = facetAt(tokens, at);
    if (facet) {
      found[facet.kind].add(facet.name);
      at += facet.length - 1;
      endRun();
    } else if (token === GAP.trim()) endRun();
    else if (!hasName(token) && (isFiller(words(token)) || words(token) === '')) between.push(token);
    else {
      // Filler between two unknown words belongs to the name: "Florence and the Machine".
      const run = runs.at(-1) ?? [];
      run.push(...(run.length > 0 ? between : []), token);
      between = [];
    }
  }
  const unknown = runs.filter((run) => run.length > 0).map((run) => run.join(' ').replace(/'s\W*$/i, ''));
  return { genres: [...found.genres], moods: [...found.moods], unknown };
}

function facetAt(
  tokens: readonly string[],
  at: number,
): { kind: 'genres' | 'moods'; name: string; length: number } | undefined {
  for (let length = Math.min(3, tokens.length - at); length > 0; length--) {
    const run = tokens.slice(at, at + length);
    if (run.some((token) => hasName(token) || token === GAP.trim())) continue;
    const said = words(run.join(' '));
    const [mood, genre] = [MOOD_WORDS.get(said) ?? moodOfSuperlative(said), GENRE_NAMES.get(said)];
    if (mood) return { kind: 'moods', name: mood, length };
    if (genre) return { kind: 'genres', name: genre, length };
  }
  return undefined;
}
