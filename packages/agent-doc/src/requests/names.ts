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
    // "My lease" is tenancy-agreement.md.
    ({ name }) =>
      !isFileName &&
      telling.length > 0 &&
      telling.every((term) => termsOf(name).some((own) => isSlipOf(own, term) || isSameKind(own, term))),
    // "The dishwasher instructions" is dishwasher.txt.
    ({ name }) =>
      !isFileName &&
      isKindOfDocument(wordsOf(said).at(-1) ?? '') &&
      !/ (?:of|in|on|for) /.test(said) &&
      has(terms.slice(0, -1), name),
  ];
  return tests.map((test) => documents.filter(test)).find(({ length }) => length > 0) ?? [];
}
