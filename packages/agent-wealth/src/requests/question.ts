import type { Reading } from '@baton/kit';
import type { JsonObject } from '@baton/state-contracts';
import { z } from 'zod';
import { isWellKnown } from '../ledger/well-known.js';
import { namesIn, todayIn } from '../portfolio/portfolio.js';
import { readCurrencies } from './money-words.js';
import { readNeighbour } from './neighbouring-period.js';
import { readPeriod } from './periods.js';
import { knownSubject, mentions, uncommonWords, unknownSubject } from './subjects.js';
import { folded } from './vocabulary.js';

export const currencyCode = z.string().regex(/^[A-Z]{3}$/);

/** What narrows a report. */
export const question = z.object({
  security: z.string().optional().describe('A ticker, ISIN or name; left out for the whole portfolio'),
  account: z.string().optional(),
  from: z.iso.date().optional(),
  to: z.iso.date().optional(),
  currency: currencyCode.optional().describe('The currency for totals'),
  unclear: z.string().optional().describe('A date that could be read in two ways'),
});
export type Question = z.output<typeof question>;

const FOLLOW_UP = /^\W*(?:and|what about|how about|vs|versus|compared?|same|now|just|only|but)\b/i;
const LINKING =
  /\{\w+\}|\b(?:and|what|whats|how|about|same|vs|versus|compared?|with|does|thing|now|just|only|but|in|for|from|to|of|on|the|my|since|as|at|end|between|that|it|is|instead|then|account|shares?|stock|so far|(?:in )?total|altogether)\b|'s|\W/gi;
const POINTS_BACK =
  /\b(?:it|its|them|they|those|that one|that stock|(?:on|for|of|from|buy|sell|is|was) that|each)\b/i;
/** Questions that stop short of naming the security. */
const UNFINISHED =
  /\bhow many (?:shares )?(?:do|have|now|left)\b|\b(?:did (?:i|we) (?:pay|sell)|what price|for how much|when did (?:i|we) (?:buy|get in))\W*$/i;
const WHOLE = /\b(?:portfolio|overall|altogether|(?:in )?total|everything|all|investments|stocks|which)\b/i;
/** The actions whose input is a question, and those of them that cover a stretch of time. */
const OVER_TIME = ['income', 'gains', 'transactions', 'performance'];
const REPORTS = [...OVER_TIME, 'holdings', 'allocation', 'cost', 'ranking', 'price'];
const asksFor = (ends: string): RegExp =>
  new RegExp(
    `^(?:(?:and|what|whats|how|about|which|who|company|stock|ones?|of|those|them|is|was|paid|the|my) ){0,8}(?:${ends})(?: one| of (?:that|those|them))?\\W*$`,
  );
/** The ends that each action's list has. */
const ENDS: Record<string, RegExp> = {
  ranking: asksFor('most|least|highest|lowest'),
  allocation: asksFor('most|least|highest|lowest'),
  income: asksFor('most|biggest|largest|highest|latest'),
  transactions: asksFor('biggest|largest|first|earliest|for how much|at what price'),
};
/** Longer messages are read only this far. */
export const MAX_TEXT = 1000;

/** What a message narrows a report by, the words that are left, and whether the security is in the ledger. */
export async function partsOf(
  whole: string,
  scope: Reading,
): Promise<{ asked: Question; left: string; isKnown: boolean; names: string[] }> {
  const { securities, accounts } = await namesIn(scope);
  const text = whole.slice(0, MAX_TEXT);
  const said = ` ${text.toLowerCase().replace(/[?!,]/g, ' ')} `;
  const account =
    accounts.length > 1
      ? accounts.find(
          (name) => said.includes(` ${name.toLowerCase()} `) && /\b(account|in|at|with)\b/.test(said),
        )
      : undefined;
  const at = account ? text.toLowerCase().indexOf(account.toLowerCase()) : 0;
  const words = text.slice(0, at) + text.slice(at + (account?.length ?? 0));
  const { period, rest } = readNeighbour(words, lastQuestion(scope)) ?? readPeriod(words, todayIn(scope));
  const { currencies, marked } = readCurrencies(rest);
  const known = knownSubject(marked, securities);
  const asked: Question = {
    ...(period && { from: period.from, to: period.to, unclear: period.unclear }),
    ...(account && { account }),
    ...(currencies[0] && { currency: currencies.at(-1) }),
  };
  const security = known ?? unknownSubject(marked);
  const { words: names, count } = mentions(marked, securities);
  // A question about several holdings is answered by the report on all.
  if (security && count < 2) asked.security = security;
  return { asked, left: marked, isKnown: known !== undefined, names };
}

const lastQuestion = ({ previous }: Reading): Question =>
  (previous && REPORTS.includes(previous.action) && question.safeParse(previous.input).data) || {};

/** Whether a message only changes the period, security or currency of the last report, as "and last year?" does. */
export async function followsUp(text: string, scope: Reading): Promise<boolean> {
  const { previous } = scope;
  if (!previous?.isLatest || !REPORTS.includes(previous.action) || text.length > 80) return false;
  const { asked, left, isKnown } = await partsOf(text, scope);
  const named = asked.security ?? '';
  const security =
    isKnown || isWellKnown(named) || /^[A-Z.]+$/.test(named) || previous.action === 'price'
      ? named || uncommonWords(left).join(' ')
      : '';
  const changes =
    Object.keys(asked).some((key) => key !== 'security') ||
    (/\b(?:total|altogether)\b/i.test(text) && FOLLOW_UP.test(text) && OVER_TIME.includes(previous.action)) ||
    (security !== '' && (isKnown || FOLLOW_UP.test(text)));
  return changes && left.replace(security, '').replace(LINKING, '') === '';
}

/** Whether a message asks for one end of the list that was just shown, as "which one is the biggest?" does. */
export const picksFromLast = (text: string, { previous }: Reading): boolean =>
  previous?.isLatest === true && (ENDS[previous.action]?.test(folded(text)) ?? false);

/** The security that the last answer was about. */
export function lastSecurity({ previous }: Reading): string | undefined {
  const named = z.object({ security: z.string() });
  const { input, data } = previous?.isLatest ? previous : { input: {}, data: {} as JsonObject };
  return (
    z.string().safeParse(data.about).data ??
    (named.safeParse(data.entry).data ?? named.safeParse(input).data)?.security
  );
}

/** Reads what narrows the report `action`, taking from the last answer what the message leans on. */
export async function readQuestion(action: string, text: string, scope: Reading): Promise<Question> {
  const { asked } = await partsOf(text, scope);
  const { previous } = scope;
  if (previous?.action === action && picksFromLast(text, scope)) return previous.input;
  if (previous?.action === action && (await followsUp(text, scope))) {
    const widened = Object.keys(asked).length === 0 && WHOLE.test(text);
    return {
      ...previous.input,
      ...(widened && { from: undefined, to: undefined, security: undefined }),
      ...asked,
    };
  }
  const carriesOn = previous?.isLatest && FOLLOW_UP.test(text) && !WHOLE.test(text);
  const { from, to, security: narrowedTo } = carriesOn ? lastQuestion(scope) : {};
  const security =
    (POINTS_BACK.test(text) || UNFINISHED.test(text)) && !WHOLE.test(text) ? lastSecurity(scope) : narrowedTo;
  const keepsPeriod = [action, previous?.action ?? ''].every((name) => OVER_TIME.includes(name));
  return {
    ...(keepsPeriod && !/\bwhen\b/i.test(text) && { from, to }),
    ...(security && { security }),
    ...asked,
  };
}
