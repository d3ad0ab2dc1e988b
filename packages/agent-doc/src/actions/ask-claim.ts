import type { Reading } from '@baton/kit';
import { isQuestion, leansOnEarlier, termsOf } from '@baton/kit/search';
import { library } from '@baton/state-contracts/doc';
import { loadIndex } from '../library/keyword-search.js';
import { type Retrieved, retrieve } from '../library/retrieve.js';
import { documentsNamed } from '../requests/names.js';
import { fileNameIn, mentionsLibrary, readQuestion } from '../requests/read-question.js';

/** About the present moment or the person's own affairs, which other agents know better than any manual. */
const THE_MOMENT =
  /\b(?:outside|today|tonight|tomorrow|yesterday|now|currently|latest|(?:this|next|last) (?:week|weekend|month|year|morning|afternoon|evening)|weather|forecast|news|(?:time|day|date) is it|the (?:time|date)\W*$)/i;
const OWN_AFFAIRS = /\b(?:my|mine|(?<!tell )me|our|your?|(?:am|have|did|was) i|i (?:have|own|hold|got))/i;
const ELLIPSIS = /^and (?:the|for|in|its|his|her|their)\b/i;
/** A question that people type without its question mark. */
const MAY_I = /^(?:and |so )?(?:can|may|could|should|must|do|am|are|will) (?:i|we)\b/i;
/** "Check my files, how long…" says where to look before it asks. */
const LOOK_FIRST =
  /^(?:please )?(?:check|look (?:in|at|through)|search) [^,:]{1,60}?(?:[,:]| and tell me| to see) /i;
/** Asks what the rules are, as "am I allowed to…" does. That is said in the first person, and a document still holds it. */
const RULES =
  /\b(?:allowed|entitled|permitted|supposed to|(?:i|we) (?:have|need) to|(?:may|must|can) (?:i|we))\b/i;
const PERSON = /\b(?:i|my|me|we|our)\b/gi;
const HOW_TO = /^how (?:do|can|should) i\b/i;
/** Requests for one of this agent's other actions. */
const MANAGING =
  /^(?:what|which|how many) (?:documents|docs|files|pdfs)\b|\babout\W*$|\bsummar|\b(?:main|key) points\b|\bgist\b/i;

/** In passages. */
const SMALL_LIBRARY = 500;
/** The support that is enough when the wording points to a document too. */
const NAMED_SUPPORT = 0.33;
/** The support at which the documents answer well. A larger library matches more by chance, so it needs more. */
const wellAnswered = (passages: number): number => Math.min(0.8, 0.3 + 0.12 * Math.log10(passages + 10));

/** How surely a message is a question for the person's documents. */
export async function claimQuestion(text: string, scope: Reading): Promise<number> {
  if (text.length > 500 || /https?:\/\//.test(text)) return 0;
  const [opening = '', ...rest] = text.split(/[,:]/);
  const namesPlace = /^(?:in|from|according to)\b/i.test(opening);
  if (namesPlace && (mentionsLibrary(opening) || fileNameIn(opening))) return 0.96;
  const asks =
    [text, text.replace(LOOK_FIRST, ''), namesPlace ? rest.join(',') : ''].some(isQuestion) ||
    ELLIPSIS.test(text) ||
    MAY_I.test(text);
  if (!asks || MANAGING.test(text)) return 0;
  const followsUp = Boolean(scope.previous?.isLatest) && leansOnEarlier(text);
  if (mentionsLibrary(LOOK_FIRST.exec(text)?.[0] ?? '')) return 0.92;
  if (mentionsLibrary(text) && !/\b(?:notes|library|files?)\b/i.test(text)) return 0.92;
  if ((await scope.records(library).revision()) === '') return 0;

  const { documents } = await loadIndex(scope);
  const { question, document } = readQuestion(text, (phrase) => documentsNamed(phrase, documents).length > 0);
  if (
    document &&
    (namesPlace ||
      LOOK_FIRST.test(text) ||
      fileNameIn(document) ||
      /\b(?:say|mention|according)\b/i.test(text))
  )
    return 0.95;
  // Routing must not call out to an embedding service.
  const found = await retrieve({ ...scope, embeddings: undefined }, question);
  const support = found.best?.support ?? 0;
  const asksRule = RULES.test(text);
  const isPersonal =
    THE_MOMENT.test(text) ||
    OWN_AFFAIRS.test(asksRule || HOW_TO.test(text) ? text.replace(PERSON, '') : text);
  if (followsUp && !isPersonal) return support >= NAMED_SUPPORT ? 0.9 : 0.6;
  if (document && support >= NAMED_SUPPORT) return 0.9;
  const headed = inHeading(found);
  // In a small library, a few of a question's words are seldom there by chance.
  const isLikely = found.query.total < SMALL_LIBRARY && support >= NAMED_SUPPORT;
  const matched = found.query.terms.filter(({ count }) => count > 0).length;
  if (isLikely && !isPersonal && (headed > 1 || (asksRule && matched > 1))) return 0.9;
  const tipping = isLikely && (asksRule || matched > 1) ? (THE_MOMENT.test(text) ? 0.6 : 0.85) : 0;
  if (support < (headed > 1 ? 0.5 : wellAnswered(found.query.total))) return tipping || (document ? 0.6 : 0);
  if (isPersonal) return tipping || (found.query.terms.length > 1 ? 0.6 : 0.5);
  // One or two words match somewhere in any large manual. They tell only in a small library, as a phrase, or in a heading.
  const words = found.query.terms.filter(({ forms }) => /\p{L}/u.test(forms.join(''))).length;
  const isPhrase = ` ${termsOf(found.best?.quote ?? '').join(' ')} `.includes(
    ` ${termsOf(question).join(' ')} `,
  );
  const isTelling =
    words > 2 ||
    (words === 2 && (found.query.total < SMALL_LIBRARY || isPhrase)) ||
    (words > 0 && headed >= words);
  return isTelling ? 0.9 : tipping || 0.5;
}

/** How many of the question's terms are in the best passage's heading or its document's name. */
function inHeading({ query, best }: Retrieved): number {
  const named = termsOf(`${best?.passage.title ?? ''} ${best?.passage.heading ?? ''}`);
  return query.terms.filter(({ forms }) => forms.some((form) => named.includes(form))).length;
}
