import { words } from '../catalogue/identity.js';
import { isFacet, isVocabulary } from './vocabulary.js';

/** For each name, how many tracks the catalogue has by it. */
export type CountTracks = (names: readonly string[]) => Promise<readonly number[]>;

const MAX_LENGTH = 400;
const MAX_NAME_WORDS = 6;
const MAX_LOOKUPS = 80;
/** No name has "songs by" in it or starts with "by". */
const SPANS_CUE = /^by |\b(?:music|songs?|tracks?) (?:by|like|from)\b/i;
/** Private-use characters stand for the names that are held back from the reader's patterns. */
const FIRST_MARK = 0xe000;
const MARKS = /[\uE000-\uE0FF]/g;

/** A request's text, with quoted titles and known artists set aside so that their words are not read as cues. */
export interface Sentence {
  readonly text: string;
  /** A piece of `text`, with the names put back and loose punctuation trimmed. */
  restore(piece: string): string;
}

export const hasName = (piece: string): boolean => piece.search(MARKS) >= 0;

/** Sets aside names such as "Daft Punk", "No Doubt" and "50 Cent". */
export async function prepareSentence(message: string, countTracks: CountTracks): Promise<Sentence> {
  const held: string[] = [];
  const hold = (name: string): string => String.fromCharCode(FIRST_MARK + held.push(name) - 1);
  let text = message
    .slice(0, MAX_LENGTH)
    .replace(MARKS, '')
    .replace(/[’‘]/g, "'")
    .replace(/\s+/g, ' ')
    .replace(/["“]([^"”]+)["”]/g, (_, quoted: string) => hold(quoted))
    .trim();

  const spans = possibleNames(text).slice(0, MAX_LOOKUPS);
  const counts = spans.length > 0 ? await countTracks(spans.map(({ name }) => name)) : [];
  const chosen: Span[] = [];
  for (const [at, span] of spans.entries()) {
    const overlaps = chosen.some(({ start, end }) => span.start < end && start < span.end);
    if ((counts[at] ?? 0) >= span.needs && !overlaps) chosen.push(span);
  }
  for (const { start, end, name } of chosen.sort((a, b) => b.start - a.start)) {
    text = text.slice(0, start) + hold(name) + text.slice(end);
  }
  return {
    text,
    restore: (piece) =>
      piece
        .replace(/^[\s,.:;?-]+|[\s,.:;?-]+$|(?<=\S[^!])!+\s*$|^\s*!$/g, '')
        .replace(/\s+/g, ' ')
        .replace(MARKS, (mark) => held[mark.charCodeAt(0) - FIRST_MARK] ?? '')
        .slice(0, 200),
  };
}

interface Span {
  readonly start: number;
  readonly end: number;
  readonly name: string;
  /** How many tracks the catalogue must have before the words count as a name. */
  readonly needs: number;
}

/** The runs of words that could be a name and that the reader might otherwise take apart, longest first. */
function possibleNames(text: string): Span[] {
  const tokens = [...text.matchAll(/\S+/g)].map(({ 0: token, index }) => {
    const bare = token.replace(/(?:'s)?[,.?!:;]*$/i, '');
    return { start: index, end: index + bare.length, spelt: words(bare), held: hasName(token) };
  });
  const spans: Span[] = [];
  for (let length = MAX_NAME_WORDS; length > 0; length--) {
    for (let at = 0; at + length <= tokens.length; at++) {
      const run = tokens.slice(at, at + length);
      const [start = 0, end = 0] = [run[0]?.start, run.at(-1)?.end];
      const name = text.slice(start, end);
      const parts = run.flatMap(({ spelt }) => spelt.split(' '));
      const known = parts.filter(isVocabulary).length;
      if (known === 0 || SPANS_CUE.test(name) || run.some(({ held }) => held) || isFacet(name)) continue;
      const before = tokens[at - 1]?.spelt ?? '';
      const last = at + length === tokens.length;
      if (known < parts.length) spans.push({ start, end, name, needs: 1 });
      else if (
        before === 'by' &&
        last &&
        !/^(?:them|her|him|this|that|the (?:artist|singer|same))\b/i.test(name)
      ) {
        spans.push({ start, end, name, needs: 1 });
      } else if (/^(?:play|like|to)$/.test(before) && last && length > 1 && /^(?:the|take) /i.test(name)) {
        spans.push({ start, end, name, needs: 8 });
      }
    }
  }
  return spans;
}
