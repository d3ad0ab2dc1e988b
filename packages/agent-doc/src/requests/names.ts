import { termsOf } from '@baton/kit/search';
import { titleOf } from '../library/store.js';

/** Words that say what kind of thing a document is, and so need not be in its name. */
const GENERIC = new Set(
  termsOf('document doc file pdf docx word markdown md html txt text paper manual called named imported'),
);

/** Kinds of paper. People call one by any word of its group. */
const KINDS = [
  'lease tenancy rental',
  'contract agreement terms',
  'insurance policy plan',
  'manual instructions guide handbook booklet',
  'booking reservation itinerary confirmation',
  'letter notice newsletter',
  'notes minutes memo',
  'receipt invoice',
  'rules policy regulations',
  'report summary syllabus runbook recipe warranty form sheet',
].map(termsOf);
/** The last group's words are kinds, but no names for one another. */
const SAME_KINDS = KINDS.slice(0, -1);

export function isKindOfDocument(word: string): boolean {
  return termsOf(word).some((term) => GENERIC.has(term) || KINDS.some((kinds) => kinds.includes(term)));
}

const POINTING = /^(?:an?|the|my|our|their|it|this|that|one)$/;

const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .split(/[\s_-]+/)
    .filter(Boolean);
const withoutPointing = (text: string): string =>
  wordsOf(text)
    .filter((word) => !POINTING.test(word))
    .join(' ');

/** Whether two words are the same, or long and a slip of the keyboard apart. */
function isSlipOf(a: string, b: string): boolean {
  if (Math.min(a.length, b.length) < 6 || a[0] !== b[0] || /\d/.test(a + b)) return a === b;
  const shortened = (word: string): string[] => [
    word,
    ...Array.from(word, (_, at) => word.slice(0, at) + word.slice(at + 1)),
  ];
  return shortened(a).some((form) => shortened(b).includes(form));
}

const isSameKind = (a: string, b: string): boolean =>
  SAME_KINDS.some((kinds) => kinds.includes(a) && kinds.includes(b));

/** Whether a phrase such as "it" or "this document" names no document in particular. */
export const namesNothing = (phrase: string): boolean =>
  wordsOf(phrase).every(
    (word) => POINTING.test(word) || (!word.includes('.') && GENERIC.has(termsOf(word).join())),
  );

/** The documents that a phrase could mean: those with exactly that name, or else all whose names have its words. */
export function documentsNamed<D extends { name: string; origin: string }>(
  phrase: string,
  documents: readonly D[],
): D[] {
  const said = phrase
    .trim()
    .replace(/^["'“‘]|["'”’]$/g, '')
    .toLowerCase();
  const words = withoutPointing(said);
  // "lease.pdf" means that file and no other.
  const isFileName = /\.[a-z]{2,8}$/.test(said);
  const terms = termsOf(said);
  const telling = terms.filter((term) => !GENERIC.has(term));
  const has = (wanted: readonly string[], name: string): boolean =>
    wanted.length > 0 && wanted.every((term) => termsOf(name).includes(term));
  const tests: ((document: D) => boolean)[] = [
    ({ name, origin }) =>
      `/${name.toLowerCase()}`.endsWith(`/${said}`) ||
      `/${origin.toLowerCase()}`.endsWith(`/${said.replace(/^\//, '')}`),
    ({ name }) => isFileName && name.toLowerCase().endsWith(` ${said}`),
    ({ name }) => isFileName && said.endsWith(` ${name.toLowerCase()}`),
    ({ name }) => words !== '' && withoutPointing(titleOf(name)) === words,
    ({ name }) => !isFileName && has(terms, name),
    ({ name }) => !isFileName && has(telling, name),
    // "The staff handbook" is handbook.md.
    ({ name }) => !isFileName && words.endsWith(` ${withoutPointing(titleOf(name))}`),
    ({ name }) =>
      !isFileName &&
      telling.length > 0 &&
      telling.every((term) => termsOf(name).some((own) => isSlipOf(own, term))),
  ];
  const named = tests.map((test) => documents.filter(test)).find(({ length }) => length > 0);
  return named ?? (isFileName ? [] : nearestOfKind(said, documents));
}

/** For a phrase that ends in a kind of paper, the documents nearest to it: "my lease" is tenancy-agreement.md. */
function nearestOfKind<D extends { name: string }>(said: string, documents: readonly D[]): D[] {
  if (!isKindOfDocument(wordsOf(said).at(-1) ?? '') || / (?:of|in|on|for|to) /.test(said)) return [];
  const terms = termsOf(said).filter((term) => !GENERIC.has(term) || SAME_KINDS.flat().includes(term));
  const scores = documents.map(({ name }) => {
    const own = termsOf(titleOf(name));
    const fit = (term: string, at: number): number => {
      // The kind itself says the most: "the house insurance" is not house-notes.txt.
      if (own.some((word) => isSlipOf(word, term))) return at === terms.length - 1 ? 1.2 : 1;
      return own.some((word) => isSameKind(word, term)) ? 0.8 : 0;
    };
    return terms.reduce((sum, term, at) => sum + fit(term, at), 0);
  });
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  return documents.filter((_, at) => best > 0 && scores[at] === best);
}
