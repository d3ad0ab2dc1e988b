import { titleOf } from '../library/store.js';
import { documentsNamed, isKindOfDocument } from './names.js';

/** Words such as "my car insurance" that speak of a document, and the documents whose names fit them. */
export interface Mention<D> {
  readonly phrase: string;
  readonly documents: readonly D[];
}

const POINTER = /\b(?:the|my|our|this|that|their) (?=((?:[\p{L}\p{N}'’-]+ ?){1,4}))/giu;
const MAX_LENGTH = 500;

/**
 * The first place where a message speaks of a document. Its words end in a kind of paper, as "the Porto booking"
 * does, or are the whole of a document's name. "The shop" alone is a topic, even beside shop-lease.md.
 */
export function documentMentioned<D extends { name: string; origin: string }>(
  text: string,
  all: readonly D[],
): Mention<D> | undefined {
  const phrases = [...text.slice(0, MAX_LENGTH).matchAll(POINTER)].flatMap(
    ({ 0: pointer, 1: after = '' }) => {
      const words = after.trim().split(' ');
      return words.map((_, dropped) => ({ pointer, words: words.slice(0, words.length - dropped) }));
    },
  );
  for (const { pointer, words } of phrases) {
    const phrase = pointer + words.join(' ');
    const documents = documentsNamed(phrase, all);
    const isWhole = documents.some(({ name }) => titleOf(name).split(' ').length <= words.length);
    if (documents.length > 0 && (isWhole || isKindOfDocument(words.at(-1) ?? '')))
      return { phrase, documents };
  }
  return undefined;
}
