import type { Action, Reading } from '@baton/kit';
import { isWellKnown } from '../ledger/well-known.js';
import { readCurrencies } from './money-words.js';
import { followsUp, partsOf, picksFromLast } from './question.js';
import { uncommonWords } from './subjects.js';
import { TOPICS, type Topic } from './topics.js';
import { ELSEWHERE, folded, GENERAL, INVESTING, MONEY } from './vocabulary.js';

interface Intent {
  action: string;
  claim: number;
}

const BEYOND_DOUBT = 0.97;
const CERTAIN = 0.92;
const LIKELY = 0.6;
const MAX_LENGTH = 300;
const MINE = /\b(?:i|im|ive|id|my|mine|we|weve|our)\b|\bpa(?:ys?|id) (?:me|us)\b/;
const QUESTION =
  /(?:^|[,.] )(?:(?:and|so|but|also) )?(?:wh\w+|hows?|did|do|does|is|are|am|was|were|have (?:i|we)|has|should|show|list|any|anything|everything|all)\b|\b(?:wh(?:at|en|ich)|how) |^\D*\?$/;
const WHAT_NEXT = /\b(?:what|how)\b.{0,30}\b(?:buy|sell|trades?|get there)\W*$/;
const TICKER = /\b(?!USD|EUR|GBP)[A-Z]{2,5}\b/;
const TICKER_TRADE = /\d [A-Z]{2,5}\b|\d ?% (?:in )?[A-Z]{2,5}\b/;

/** How far a message that has a topic's words is about the person's investments. */
async function claimOf({ action, needs }: Topic, message: string, scope: Reading): Promise<number> {
  if (needs === 'nothing') return CERTAIN;
  const text = folded(message);
  const { asked, left, isKnown, names } = await partsOf(message, scope);
  const subject = asked.security ?? '';
  // "Apples" are fruit.
  const isNamed = (isKnown || isWellKnown(subject)) && !isWellKnown(/(.*)s$/.exec(subject)?.[1] ?? '');
  const foreign = uncommonWords(left).filter(
    (word) =>
      !(isNamed && (subject.includes(word) || names.includes(word))) &&
      !INVESTING.test(word.toLowerCase()) &&
      !isTopical(word),
  );
  const isInvesting = INVESTING.test(text);
  const isTrade = ['record', 'limits', 'targets'].includes(action);
  // "What do I have today" is about the calendar, whatever came before.
  const leans = scope.previous?.isLatest && !(action === 'holdings' && asked.from);
  // An apple can be removed from a list, and a designer has a portfolio too.
  const isVague = action === 'remove' ? !MONEY.test(text) : action === 'holdings' && foreign.length > 1;
  const isCertain =
    foreign.length === 0
      ? needs === 'plain' || (isNamed && !isVague) || isInvesting || leans
      : (isInvesting && (isNamed || isTrade || (MINE.test(text) && !isVague))) ||
        (isTrade && (isNamed ? /\d/.test(text) && foreign.length < 3 : TICKER_TRADE.test(message)));
  // "How is Acme doing" about what is not held asks for its price.
  if (action === 'gains' && !isKnown && /doing\W*$/.test(text)) return 0;
  if (isCertain) return isInvesting && foreign.length === 0 ? BEYOND_DOUBT : CERTAIN;
  return MINE.test(text) && (isNamed || (foreign.length === 0 && MONEY.test(text))) ? LIKELY : 0;
}

const isTopical = (word: string): boolean => TOPICS.some(({ words }) => words.test(word.toLowerCase()));

async function findIntent(message: string, scope: Reading): Promise<Intent | undefined> {
  const text = folded(message);
  if (text.length > MAX_LENGTH || ELSEWHERE.test(text) || GENERAL.test(text)) return undefined;
  if (scope.previous && (picksFromLast(message, scope) || (await followsUp(message, scope))))
    return { action: scope.previous.action, claim: BEYOND_DOUBT };
  if (scope.previous?.isLatest && scope.previous.action === 'targets' && WHAT_NEXT.test(text))
    return { action: 'rebalance', claim: BEYOND_DOUBT };
  for (const topic of TOPICS) {
    if (!topic.words.test(text) || (topic.only === 'statement' && QUESTION.test(text))) continue;
    if (topic.only === 'period' && !(await partsOf(message, scope)).asked.from) continue;
    return { action: topic.action, claim: await claimOf(topic, message, scope) };
  }
  return undefined;
}

// Every action asks about the same message with the same scope.
const lastAsked = new WeakMap<Reading, { message: string; intent: Promise<Intent | undefined> }>();

function intentOf(message: string, scope: Reading): Promise<Intent | undefined> {
  const last = lastAsked.get(scope);
  const intent = last?.message === message ? last.intent : weighIntent(message, scope);
  lastAsked.set(scope, { message, intent });
  return intent;
}

async function weighIntent(message: string, scope: Reading): Promise<Intent | undefined> {
  const intent = await findIntent(message, scope);
  return !intent?.claim && (await isUnrelated(message, scope)) ? { action: '', claim: -1 } : intent;
}

async function isUnrelated(message: string, scope: Reading): Promise<boolean> {
  const text = folded(message);
  if (message.length > MAX_LENGTH) return false;
  if (GENERAL.test(text)) return true;
  if (ELSEWHERE.test(text)) return !INVESTING.test(text) && !MONEY.test(text);
  const { asked, isKnown } = await partsOf(message, scope);
  const { currencies } = readCurrencies(message);
  return !(
    INVESTING.test(text) ||
    MONEY.test(text) ||
    TICKER.test(message) ||
    isKnown ||
    isWellKnown(asked.security ?? '') ||
    currencies.length > 1 ||
    (currencies.length > 0 && /\d|\b(?:dollar|euro|pound|yen|franc|peso|rupee)/.test(text))
  );
}

/**
 * An action that claims the messages whose topic it is. It disowns one that has no word about money, since a report
 * would read as the answer to it.
 */
export const understanding = (action: Action): Action => ({
  ...action,
  async claim(message, scope) {
    // "What have I paid" tells of no payment.
    if (action.name === 'record' && /^(?:wh|how\b)/i.test(message)) return -1;
    const intent = await intentOf(message, scope);
    const claim = Math.max(
      intent?.action === action.name ? intent.claim : 0,
      (await action.claim?.(message, scope)) ?? 0,
    );
    return claim || Math.min(0, intent?.claim ?? 0);
  },
});
