import type { Reading } from '@baton/kit';
import { isQuestion, leansOnEarlier, termsOf } from '@baton/kit/search';
import { library } from '@baton/state-contracts/doc';
import { loadIndex } from '../library/keyword-search.js';
import { type Retrieved, retrieve } from '../library/retrieve.js';
import { documentsNamed } from '../requests/names.js';
import { fileNameIn, mentionsLibrary, readQuestion } from '../requests/read-question.js';

/** About the person's own affairs or the present moment, which other agents know better than any manual. */
const HERE_AND_NOW =
  /\b(?:my|mine|(?<!tell )me|our|outside|your?|(?:am|have|did|was) i|i (?:have|own|hold|got)|today|tonight|tomorrow|yesterday|now|currently|latest|(?:this|next|last) (?:week|weekend|month|year|morning|afternoon|evening)|weather|forecast|news|(?:time|day|date) is it|the (?:time|date)\W*$)/i;
const ELLIPSIS = /^and (?:the|for|in|its|his|her|their)\b/i;
const HOW_TO = /^how (?:do|can|should) i\b/i;
/** Requests for one of this agent's other actions. */
const MANAGING =
  /^(?:what|which|how many) (?:documents|docs|files|pdfs)\b|\babout\W*$|\bsummar|\b(?:main|key) points\b|\bgist\b/i;

/** The support at which the documents answer well. A larger library matches more by chance, so it needs more. */
const wellAnswered = (passages: number): number => Math.min(0.8, 0.3 + 0.12 * Math.log10(passages + 10));

/** How surely a message is a question for the person's documents. */
export async function claimQuestion(text: string, scope: Reading): Promise<number> {
  if (text.length > 500 || /https?:\/\//.test(text)) return 0;
  const [opening = '', ...rest] = text.split(/[,:]/);
  const namesPlace = /^(?:in|from|according to)\b/i.test(opening);
  if (namesPlace && (mentionsLibrary(opening) || fileNameIn(opening))) return 0.96;
  const asks = isQuestion(text) || (namesPlace && isQuestion(rest.join(','))) || ELLIPSIS.test(text);
  if (!asks || MANAGING.test(text)) return 0;
  const followsUp = Boolean(scope.previous?.isLatest) && leansOnEarlier(text);
  if (mentionsLibrary(text) && !/\b(?:notes|library|files?)\b/i.test(text)) return 0.92;
  if ((await scope.records(library).revision()) === '') return 0;

  const { documents } = await loadIndex(scope);
  const { question, document } = readQuestion(text, (phrase) => documentsNamed(phrase, documents).length > 0);
  if (document && (namesPlace || fileNameIn(document) || /\b(?:say|mention|according)\b/i.test(text)))
    return 0.95;
  // Routing must not call out to an embedding service.
  const found = await retrieve({ ...scope, embeddings: undefined }, question);
  const support = found.best?.support ?? 0;
  const isPersonal = HERE_AND_NOW.test(HOW_TO.test(text) ? text.replace(/\bmy\b/gi, '') : text);
  if (followsUp && !isPersonal) return support >= 0.5 ? 0.9 : 0.6;
  const headed = inHeading(found);
  if (support < (headed > 1 ? 0.5 : wellAnswered(found.query.total))) return document ? 0.6 : 0;
  if (isPersonal) return found.query.terms.length > 1 ? 0.6 : 0.5;
  // One or two words match somewhere in any large manual. They tell only in a small library, as a phrase, or in a heading.
  const words = found.query.terms.filter(({ forms }) => /\p{L}/u.test(forms.join(''))).length;
  const isPhrase = ` ${termsOf(found.best?.quote ?? '').join(' ')} `.includes(
    ` ${termsOf(question).join(' ')} `,
  );
  const isTelling =
    words > 2 || (words === 2 && (found.query.total < 500 || isPhrase)) || (words > 0 && headed >= words);
  return isTelling ? 0.9 : 0.5;
}

/** How many of the question's terms are in the best passage's heading or its document's name. */
function inHeading({ query, best }: Retrieved): number {
  const named = termsOf(`${best?.passage.title ?? ''} ${best?.passage.heading ?? ''}`);
  return query.terms.filter(({ forms }) => forms.some((form) => named.includes(form))).length;
}
