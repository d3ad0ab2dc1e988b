import type { Reading } from '@baton/kit';
import { leansOnEarlier, questionIn, termsOf } from '@baton/kit/search';
import { library } from '@baton/state-contracts/doc';
import { loadIndex } from '../library/keyword-search.js';
import { type Retrieved, retrieveAsked } from '../library/retrieve.js';
import { documentMentioned } from '../requests/mentions.js';
import { documentsNamed } from '../requests/names.js';
import { fileNameIn, mentionsLibrary, readQuestion } from '../requests/read-question.js';
import { askedAgain } from './question.js';

/** About the present moment or the person's own affairs, which other agents know better than any manual. */
const THE_MOMENT =
  /\b(?:today|tonight|tomorrow|yesterday|now|currently|latest|(?:this|next|last) (?:week|weekend|month|year|morning|afternoon|evening)|weather|forecast|news|(?:time|day|date) is it|the (?:time|date)\W*$|(?:am i|i am|are we) (?:free|busy)|e?mails?|inbox|calendar|portfolio\W*$)/i;
const OWN_AFFAIRS = /\b(?:my|mine|(?<!tell )me|ours?|your?|(?:am|have|did|was) i|i (?:have|own|hold|got))\b/i;
/** Asks what the rules are, as "am I allowed to…" does. That is said in the first person, and a document still holds it. */
const RULES =
  /\b(?:allowed|entitled|permitted|covered|supposed to|(?:i|we) (?:have|need) (?:to|an?)|(?:may|must|can) (?:i|we)|^how (?:do|should) (?:i|we))\b/i;
/** Opens a request to do something other than find out. */
const COMMAND =
  /^(?:add|put|set|make|create|book|schedule|move|push|cancel|delete|remove|forget|clear|save|export|send|e?mail|reply|forward|write|remind|remember|play|record|log|buy|sell|order|turn|call|google|i (?:just )?(?:bought|sold)|search (?:the )?(?:web|internet|online))\b/i;
const LOOK_UP = /^(?:find|check|look|see|show|tell|give|get|read|pull|i need|i want|need)\b/i;
/** Requests for one of this agent's other actions. */
const MANAGING =
  /\babout\W*$|\bsummar|\b(?:main|key) points\b|\bgist\b|^(?:search|grep)\b|^(?:find|look|show)\b.*\b(?:mentions?|passages|references)\b/i;

/** In passages. There, a few of a question's words are seldom found together by chance. */
const SMALL_LIBRARY = 500;
/** The support that is enough when the wording points to a document too. */
const NAMED_SUPPORT = 0.33;
/** The support at which the documents answer well. A larger library matches more by chance, so it needs more. */
const wellAnswered = (passages: number): number => Math.min(0.8, 0.3 + 0.12 * Math.log10(passages + 10));

/** How surely a message is a question for the person's documents. */
export async function claimQuestion(text: string, scope: Reading): Promise<number> {
  if (text.length > 500 || /https?:\/\//.test(text) || COMMAND.test(text)) return 0;
  const [opening = ''] = text.split(/[,:]/);
  if (/^(?:in|from|according to)\b/i.test(opening) && (mentionsLibrary(opening) || fileNameIn(opening)))
    return 0.96;
  if (MANAGING.test(text)) return 0;
  const asks = questionIn(text) !== undefined;
  const seeks = asks || LOOK_UP.test(text);
  if (seeks && mentionsLibrary(text) && !/\b(?:notes|library|files?)\b/i.test(text)) return 0.92;
  if ((await scope.records(library).revision()) === '') return 0;
  if (askedAgain(text, scope)) return 0.92;

  const { documents } = await loadIndex(scope);
  const { question, document, everywhere } = readQuestion(
    text,
    (phrase) => documentsNamed(phrase, documents).length > 0,
  );
  if (everywhere && seeks) return 0.92;
  const isMentioned = document !== undefined || documentMentioned(text, documents) !== undefined;
  if (
    document &&
    (fileNameIn(document) ||
      /^(?:in|from|under|(?:as )?per|going by|check|look)\b|\b(?:says?|mentions?|according)\b/i.test(text))
  )
    return 0.92;

  // Routing must not call out to an embedding service.
  const found = await retrieveAsked({ ...scope, embeddings: undefined }, question);
  const isSupported = (found.best?.support ?? 0) >= NAMED_SUPPORT;
  const isNow = THE_MOMENT.test(text);
  if (isMentioned && !isNow) return isSupported && (seeks || document) ? 0.9 : 0.7;
  const isLatest = scope.previous?.isLatest === true;
  const leans = leansOnEarlier(text);
  if (isLatest && !isNow && (leans || (asks && found.query.total < SMALL_LIBRARY))) {
    if (isSupported) return leans ? 0.9 : Math.max(0.85, byEvidence(text, found));
    if (leans || (found.best?.support ?? 0) > 0) return 0.6;
  }
  // "And the year before?" belongs to whoever answered last, and a bare phrase may be anyone's.
  const most = /^(?:and|what about|how about)\b/i.test(text) ? 0.5 : isNow ? 0.6 : seeks ? 1 : 0.85;
  return asks || found.query.total < SMALL_LIBRARY ? Math.min(most, byEvidence(text, found)) : 0;
}

/** The claim of a message that does not point to the documents, from how well they answer it. */
function byEvidence(text: string, found: Retrieved): number {
  const { query, best } = found;
  const support = best?.support ?? 0;
  const isSmall = query.total < SMALL_LIBRARY;
  const asksRule = RULES.test(text);
  const isOwn = OWN_AFFAIRS.test(text) || /\b(?:i|we)\b/i.test(text);
  const isPersonal = OWN_AFFAIRS.test(text) && !asksRule;
  const headed = inHeading(found);
  const inQuote = termsOf(`${best?.quote} ${best?.passage.heading ?? ''} ${best?.passage.title}`);
  const matched = query.terms.filter(({ forms }) => forms.some((form) => inQuote.includes(form))).length;
  const isLikely = isSmall && support >= NAMED_SUPPORT;
  if (isLikely && !isPersonal && (headed > 1 || (asksRule && matched > 1))) return 0.9;
  // The web cannot know "my deductible", so there one word that the documents have is enough.
  const tipping =
    isLikely && isOwn && (asksRule || matched > 1 || support > 0.75)
      ? 0.85
      : isLikely && matched > 1 && support > 0.45
        ? 0.75
        : 0;
  if (support < (headed > 1 ? 0.5 : wellAnswered(query.total))) return tipping;
  if (isPersonal) return tipping || (query.terms.length > 1 ? 0.6 : 0.5);
  // One or two words match somewhere in any large manual. They tell only in a small library, as a phrase, or in a heading.
  const words = query.terms.filter(({ forms }) => /\p{L}/u.test(forms.join(''))).length;
  const isPhrase = ` ${termsOf(best?.quote ?? '').join(' ')} `.includes(` ${termsOf(query.text).join(' ')} `);
  const isTelling = words > 2 || (words === 2 && (isSmall || isPhrase)) || (words > 0 && headed >= words);
  return isTelling ? 0.9 : tipping || (isSmall && support > 0.75 ? 0.7 : 0.5);
}

/** How many of the question's terms are in the best passage's heading or its document's name. */
function inHeading({ query, best }: Retrieved): number {
  const named = termsOf(`${best?.passage.title ?? ''} ${best?.passage.heading ?? ''}`);
  return query.terms.filter(({ forms }) => forms.some((form) => named.includes(form))).length;
}
