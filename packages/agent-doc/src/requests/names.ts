import { keywordsOf, termsOf } from '@baton/kit/search';
import { titleOf } from '../library/store.js';

/** Words that say what kind of thing a document is, and so need not be in its name. */
const GENERIC = new Set(
  termsOf('document doc file pdf docx word markdown md html txt text paper manual called named imported'),
);

/** Whether a phrase such as "it" or "this document" names no document in particular. */
export const namesNothing = (phrase: string): boolean => termsOf(phrase).every((term) => GENERIC.has(term));

/** The documents that a phrase could mean: those with exactly that name, or else all whose names have its words. */
export function documentsNamed<D extends { name: string; origin: string }>(
  phrase: string,
  documents: readonly D[],
): D[] {
  const said = phrase
    .trim()
    .replace(/^["'“‘]|["'”’]$/g, '')
    .toLowerCase();
  const words = keywordsOf(said).join(' ');
  const terms = termsOf(said);
  const telling = terms.filter((term) => !GENERIC.has(term));
  const has = (wanted: readonly string[], name: string): boolean =>
    wanted.length > 0 && wanted.every((term) => termsOf(name).includes(term));
  const tests: ((document: D) => boolean)[] = [
    ({ name, origin }) =>
      name.toLowerCase() === said || `/${origin.toLowerCase()}`.endsWith(`/${said.replace(/^\//, '')}`),
    ({ name }) => words !== '' && keywordsOf(titleOf(name)).join(' ') === words,
    ({ name }) => has(terms, name),
    // "lease.pdf" never means lease.md.
    ({ name }) => !/\.[a-z]{2,4}$/.test(said) && has(telling, name),
  ];
  return tests.map((test) => documents.filter(test)).find(({ length }) => length > 0) ?? [];
}
