import { z } from 'zod';
import { dec, plain, sum } from '../ledger/decimal.js';
import { positive } from './entry.js';
import { MAX_TEXT } from './question.js';

export const weights = z
  .array(z.object({ security: z.string().min(1).max(100), percent: positive }))
  .max(100);
export type Weights = Readonly<z.output<typeof weights>>;
export const totalOf = (targets: Weights): string => plain(sum(targets.map(({ percent }) => dec(percent))));

const FILLER =
  /\b(?:(?<=^| )a(?= $)|i|we|id|want|would|like|lets|go|do|say|try|make|it|be|have|keep|aim|ideal|should|is|are|as|with|on|then|ok|actually|no|change|update|new|rebalance|portfolio|allocation|weights?|mix|split|in|of|to|for|at|into|the|my|our|please|set|targets?|shares?|stocks? of|each|apiece|how about|between|across|among)\b|[:=?!]|\.$/gi;
const EVENLY = /\b(?:a (?:third|quarter)|equal(?:ly| parts)?|evenly)\b/i;
const SEPARATOR = /[,;/]|\band\b|&(?= )/;

const namesIn = (piece: string): string[] =>
  piece
    .split(SEPARATOR)
    .map((name) => name.replace(FILLER, ' ').trim())
    .filter(Boolean);

/** The last takes what rounding leaves. */
function evenly(names: readonly string[]): z.output<typeof weights> {
  const each = dec(100)
    .div(names.length || 1)
    .toDecimalPlaces(2);
  const last = dec(100).minus(each.times(names.length - 1));
  const parts = names.map((security, index) => ({
    security,
    percent: plain(index === names.length - 1 ? last : each),
  }));
  return weights.safeParse(parts).data ?? [];
}

/** Reads "60% VT, 40% BND", "VT 60 and BND 40", "60/40 VT/BND", "20% each for A and B" and "the rest in C". */
export function readWeights(message: string): z.output<typeof weights> {
  const body = message
    .slice(0, MAX_TEXT)
    .replace(/['’]/g, '')
    .replace(/ ?(per ?cent|pct)\b/gi, '%')
    .replace(/\bhalf\b/gi, '50%')
    .replace(/(\d),(\d\d?%)/g, '$1.$2');
  if (!/\d/.test(body) && EVENLY.test(body)) return evenly(namesIn(body.replace(EVENLY, ' ')));
  const number = body.includes('%')
    ? /(\d+(?:\.\d+)?) ?%|\b(?:rest|remainder)\b/
    : /(?<![\w.])(\d+(?:\.\d+)?)(?![\w.])/;
  const pieces: (string | undefined)[] = body.split(number);
  const texts = pieces.filter((_, index) => index % 2 === 0).map((piece = '') => piece);
  const percents = pieces
    .filter((_, index) => index % 2 === 1)
    .flatMap((percent, index) => {
      const [before = '', after = ''] = texts.slice(index);
      if (!/\b(each|apiece)\b/i.test(after)) return [percent];
      return namesIn(namesIn(texts[0] ?? '').length > 0 ? before : after).map(() => percent);
    });
  const rest = plain(dec(100).minus(sum(percents.map((percent) => dec(percent ?? 0)))));
  const all = texts.flatMap(namesIn);
  // Words before the first figure are chatter when the others name enough.
  const later = texts.slice(1).flatMap(namesIn);
  const names = later.length === percents.length ? later : all;
  return names.length === percents.length
    ? (weights.safeParse(names.map((security, index) => ({ security, percent: percents[index] ?? rest })))
        .data ?? [])
    : [];
}
