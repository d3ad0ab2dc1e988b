import { anyOf, Remainder } from './remainder.js';
import { NUMBERS, ORDINALS } from './vocabulary.js';

const NUMBER = `(?:\\d{1,3}|${NUMBERS.slice(1).reverse().join('|')})\\b`;
const ORDINAL = `(?:${ORDINALS.join('|')}|\\d{1,3}(?:st|nd|rd|th)|last|final)\\b`;
const LABEL = '(?:\\b(?:numbers?|nos?\\.?|nr|num|tracks?|songs?) ?#?|#)';
const AND = '(?:, and |, ?| and | & | or | ?- ?| to | through )';
const THING = '(?: (?:ones?|tracks?|songs?|tunes?|artist|suggestion|pick)\\b)';
const ENDS = `(?=\\W*$|[,.!]| ${anyOf(`is|was|are|were|from|off|out|to|on|in|into|onto|as|by|but|a lot|too|again|sounds?|sucks?|slaps?|rocks?|isn'?t`)}\\b)`;

const NUMBERED = new RegExp(`(?:\\bthe )?${LABEL}${NUMBER}(?:${AND}${LABEL}?${NUMBER}){0,20}`, 'i');
const ORDERED = new RegExp(
  `\\b(?:the )?(?:${ORDINAL}${THING}?${AND}(?:the )?){0,9}(?:${ORDINAL}(?:${THING}|${ENDS})|(?<=the )(?:top|bottom) (?:one|track|song)\\b)`,
  'i',
);
const RUN = new RegExp(`\\b(?:the )?(first|top|last|bottom) (?!one|1\\b)(${NUMBER})${THING}?`, 'i');
const BARE = new RegExp(
  `(?<![\\w'.:$£€/-])(?<!\\b(?:at|until|by|after|before) )(?!one\\b(?! and))${NUMBER}(?:${AND}${NUMBER}){0,20}(?:'s\\b|${ENDS})`,
  'i',
);
const ITEM = new RegExp(`${ORDINAL}|top|bottom|${NUMBER}|-|\\bto\\b|through`, 'gi');
const ENDS_OF_LIST: Record<string, number> = { top: 1, last: -1, final: -1, bottom: -1 };
const MAX_POSITIONS = 100;

function numberOf(said: string): number {
  const word = said.toLowerCase();
  const spelt = Math.max(ORDINALS.indexOf(word) + 1, NUMBERS.indexOf(word));
  return ENDS_OF_LIST[word] ?? (spelt > 0 ? spelt : Number.parseInt(word, 10));
}

const span = (from: number, to: number): number[] =>
  Array.from({ length: Math.min(MAX_POSITIONS, Math.max(0, to - from + 1)) }, (_, at) => from + at);

function listed(said: string): number[] {
  // The "one" of "the third one" is no number.
  const items = said.replace(/(?<=st|nd|rd|th|final|top|bottom) one\b/gi, '').match(ITEM) ?? [];
  const numbers = items.map(numberOf);
  return numbers.flatMap((number, at) =>
    Number.isNaN(number) ? span((numbers[at - 1] ?? 0) + 1, (numbers[at + 1] ?? 0) - 1) : number,
  );
}

/** The track that "number 3", "the third one" or "the last one" points to; -1 for the last. */
export function takePosition(rest: Remainder): number | undefined {
  const found = rest.take(NUMBERED) ?? rest.take(ORDERED);
  return found ? listed(found[0])[0] : undefined;
}

/** Every track pointed to, where a number can be nothing else: "2 and 4", "1-3", "the last two". */
export function takePositions(rest: Remainder): number[] {
  const [, end = '', length] = rest.take(RUN) ?? [];
  const count = length ? numberOf(length) : 0;
  const found = /first|top/i.test(end) ? span(1, count) : span(-count, -1);
  for (const pattern of [NUMBERED, ORDERED, BARE]) {
    for (let match = rest.take(pattern); match; match = rest.take(pattern)) found.push(...listed(match[0]));
  }
  return [...new Set(found)].slice(0, MAX_POSITIONS);
}

/** Every track that a text points to. */
export function positionsIn(text: string): number[] {
  return takePositions(new Remainder(text));
}
