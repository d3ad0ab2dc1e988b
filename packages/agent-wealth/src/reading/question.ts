import type { Reading } from '@baton/kit';
import { z } from 'zod';
import { namesIn, todayIn } from '../portfolio.js';
import { readCurrencies } from './money-words.js';
import { readPeriod } from './periods.js';
import { knownSubject, uncommonWords, unknownSubject } from './subjects.js';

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

const FOLLOW_UP = /^\W*(?:ok(?:ay)?,? )?(?:and|what about|how about|same for|now|just|only|but)\b/i;
/** Longer messages are read only this far. */
export const MAX_TEXT = 1000;

async function parts(
  whole: string,
  scope: Reading,
): Promise<{ asked: Question; left: string; isKnown: boolean }> {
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
  const { period, rest } = readPeriod(
    text.slice(0, at) + text.slice(at + (account?.length ?? 0)),
    todayIn(scope),
  );
  const { currencies, marked } = readCurrencies(rest);
  const known = knownSubject(marked, securities);
  const asked: Question = {
    ...(period && { from: period.from, to: period.to, unclear: period.unclear }),
    ...(account && { account }),
    ...(currencies[0] && { currency: currencies.at(-1) }),
  };
  const security = known ?? unknownSubject(marked);
  if (security) asked.security = security;
  return { asked, left: marked, isKnown: known !== undefined };
}

/** Whether a message only changes the period, security or currency of the last answer, as "and last year?" does. */
async function followsUp(action: string, text: string, scope: Reading): Promise<boolean> {
  if (!scope.previous?.isLatest || scope.previous.action !== action || text.length > 80) return false;
  const { asked, left, isKnown } = await parts(text, scope);
  const security =
    isKnown || /^[A-Z.]+$/.test(asked.security ?? '') || action === 'price'
      ? (asked.security ?? uncommonWords(left).join(' '))
      : '';
  const remainder = left
    .replace(security, '')
    .replace(FOLLOW_UP, '')
    .replace(
      /\{\w+\}|\b(in|for|from|to|of|on|the|my|since|as|at|end|between|and|that|it|what|is|please|instead|then|account|shares?|stock)\b|\W/gi,
      '',
    );
  const changes =
    Object.keys(asked).some((key) => key !== 'security') ||
    (security !== '' && (isKnown || FOLLOW_UP.test(text)));
  return changes && remainder === '';
}

/** The reader and the claim of a report. `topic` is the words that, with a security on file, make the message certain. */
export function questionReader(
  action: string,
  topic: RegExp,
): {
  read(this: void, text: string, scope: Reading): Promise<Question>;
  claim(this: void, text: string, scope: Reading): Promise<number>;
} {
  return {
    async read(text, scope) {
      const { asked } = await parts(text, scope);
      if (await followsUp(action, text, scope)) return { ...question.parse(scope.previous?.input), ...asked };
      const refersBack =
        scope.previous?.isLatest && /\b(it|its|them|those)\b/i.test(text) && !/portfolio/i.test(text);
      const { security } = question.safeParse(refersBack ? scope.previous?.input : {}).data ?? {};
      return { ...(security && { security }), ...asked };
    },
    async claim(text, scope) {
      if (await followsUp(action, text, scope)) return 0.95;
      return text.length < 200 && topic.test(text) && (await parts(text, scope)).isKnown ? 0.6 : 0;
    },
  };
}
