import type { Reading } from '@baton/kit';
import { leansOnEarlier, questionIn } from '@baton/kit/search';
import { isPlainSum } from '../local/calculate.js';
import { asksOfDate } from '../local/dates.js';
import { changedSum, readSum } from '../requests/read-sum.js';

const NAMES_THE_WEB =
  /^(?:read|summari[sz]e|what does|according to) https?:\/\/|^https?:\/\/\S+$|^(?:search|look|check) (?:on |in )?(?:the )?(?:web|internet|online|wikipedia)\b|^google (?!(?:stock|share|price|calendar))\S+ \S/i;
/** Asks for knowledge without being a question. */
const LOOKS_UP =
  /^(?:tell me (?:more )?about|look(?:ing)? up|find out|research|define|info(?:rmation)? (?:on|about))\b/i;
/** Asks what a thing is, even one that another agent deals in. */
const EXPLAINS =
  /^(?:how (?:do|does) .+ work|what(?:['’]?s| is) an? (?:\S+ ){0,2}\S+?|what(?:['’]?s| is) the difference between .+)\??$/i;
/** "Side effects of metformin". */
const TOPIC = /^(?:the )?(?:[a-z]+ ){1,2}(?:of|for|in) \S/i;
/** "When was it finished?" asks more about what was just looked up. */
const ABOUT_THE_SUBJECT = /^(?:and |so )?(?:wh\w+|how)\b.*\b(?:it|its|he|his|him|she|her|they|their)\b/i;
const HISTORY =
  /^(?:when|where|why|what year) (?:did|was|were)\b(?!.*\b(?:e?mail|meeting|appointment|song|album))/i;
const OWN_AFFAIRS =
  /\b(?:i|me|my|we|our|today|tonight|tomorrow|weather|rain\w*|(?:time|day|date) is it|it (?:like|going))\b/i;

/** How surely a message is a question for the web, or a sum. Any question that nothing else wants comes here. */
export function claimAnswer(text: string, { previous }: Reading): number {
  if (NAMES_THE_WEB.test(text) || isPlainSum(readSum(text)) || asksOfDate(text)) return 0.95;
  if (previous?.isLatest && changedSum(text, String(previous.input.question))) return 0.95;
  const isOwn = OWN_AFFAIRS.test(text.replace(LOOKS_UP, ''));
  if ((LOOKS_UP.test(text) || EXPLAINS.test(text)) && !isOwn) return 0.8;
  if (!questionIn(text)) return TOPIC.test(text) && !isOwn ? 0.3 : 0;
  if (!previous?.isLatest || !previous.data.question || !leansOnEarlier(text))
    return HISTORY.test(text) && !isOwn ? 0.6 : 0.3;
  return ABOUT_THE_SUBJECT.test(text) && !isOwn ? 0.9 : 0.55;
}
