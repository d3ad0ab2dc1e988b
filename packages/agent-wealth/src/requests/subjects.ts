import { findSecurities, isNear, type Security } from '../ledger/securities.js';
import { isWellKnown } from '../ledger/well-known.js';
import { COMMON } from './vocabulary.js';

/** Stands where a name could, without being one security. */
const KIND_OF_ASSET = /^(?:bonds?|crypto\w*|equit\w+|index|tech|foreign)$/i;
const BEFORE_NAME =
  /\b(?:(?:i|we) (?:still )?(?:own|hold|buy|sell)(?: any)?|(?:have|got) any|(?:ma[dk]e|los[et]|up|down) on|(?:pay|paid) for|(?:have|got|invested) in)(?: my)? $/i;
const LONG = [...COMMON].filter((word) => word.length > 4);

const isCommon = (word: string): boolean => {
  const lower = word.toLowerCase();
  // In capitals, a word such as NOW or ALL may be a ticker; that is for the ledger to say.
  return (
    COMMON.has(lower) ||
    (word !== word.toUpperCase() &&
      lower.length > 3 &&
      LONG.some((known) => isNear(known, lower) && (lower.length > 5 || known.length === lower.length + 1)))
  );
};

const wordsOf = (message: string): string[] =>
  message
    .replace(/\{\w+\}/g, ' ')
    .replace(/['’](s|m|ve|re|d|ll)\b/gi, '')
    .match(/[\p{L}\p{N}^][\p{L}\p{N}&.=-]*[\p{L}\p{N}]|\p{L}/gu)
    ?.slice(0, 60) ?? [];

/** The words that may name a security. */
export const uncommonWords = (message: string): string[] =>
  wordsOf(message).filter((word) => !isCommon(word) && !/^[\d.]+$/.test(word));

/** The words of a message that name one of `securities`. */
export function knownSubject(message: string, securities: readonly Security[]): string | undefined {
  const shouting = message === message.toUpperCase();
  const ticker = wordsOf(message).find(
    (word) =>
      word !== 'I' &&
      !(isCommon(word) && (shouting || word.length < 2)) &&
      securities.some(({ symbol, isin }) => word === symbol || word === isin),
  );
  if (ticker) return ticker;
  const words = uncommonWords(message);
  // Among other words, one counts only as a ticker or as the start of a name: "global" alone picks no fund.
  const leads = securities.map((security) => ({ ...security, name: security.name?.split(/[ ,]/)[0] }));
  const named = words.filter((word) => word.length > 1 && findSecurities(leads, word).length > 0);
  return [words.join(' '), named.join(' '), named[0]].find(
    (query) => query && findSecurities(securities, query).length > 0,
  );
}

/** The words of a message that each name just one of `securities`, and how many different ones they name. */
export function mentions(
  message: string,
  securities: readonly Security[],
): { words: string[]; count: number } {
  const found = uncommonWords(message).flatMap((word) => {
    const [one, other] =
      word.length > 1 && knownSubject(word, securities) ? findSecurities(securities, word) : [];
    return one && !other ? [{ word, id: one.id }] : [];
  });
  return { words: found.map(({ word }) => word), count: new Set(found.map(({ id }) => id)).size };
}

/** A security that a question is plainly about, even though the ledger does not have it. */
export function unknownSubject(message: string): string | undefined {
  const words = uncommonWords(message);
  const famous = words.find(isWellKnown);
  if (famous) return famous;
  const [first = ''] = words;
  const before = message.slice(0, message.indexOf(first));
  const isTicker = /^[A-Z][A-Z0-9.]{1,11}$/.test(first) && message !== message.toUpperCase();
  const isPointedAt =
    /\b(from|how many|shares? of|price of) $/i.test(before) ||
    BEFORE_NAME.test(before) ||
    (/^\p{Lu}/u.test(first) &&
      / \p{Ll}/u.test(message) &&
      /\b(on|my|is|has|did|in|for|of|about|any|own|hold|buy|sell) $/i.test(before));
  return first && !KIND_OF_ASSET.test(first) && words.length <= 3 && (isTicker || isPointedAt)
    ? words.join(' ')
    : undefined;
}
