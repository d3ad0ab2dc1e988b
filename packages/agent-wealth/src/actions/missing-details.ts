import { ask, decline, defineRequest } from '@baton/kit';
import type { Security } from '../ledger/securities.js';
import { type Entry, positive, readEntry } from '../requests/entry.js';
import { firstNumber } from '../requests/money-words.js';

const QUESTIONS = {
  type: 'What kind of transaction is it: a purchase, sale, dividend, interest, fee, tax, deposit, withdrawal or split?',
  security: 'Which security? A ticker, an ISIN or a name will do.',
  quantity: 'How many units?',
  price: 'At what price for each?',
  amount: 'How much?',
  ratio: 'What is the ratio, new for old, as in "4 for 1"?',
  currency: 'In which currency, such as USD or EUR?',
  date: 'On which day? Please write it as YYYY-MM-DD.',
};
type Field = keyof typeof QUESTIONS;

/** The first detail that a transaction still lacks. */
export function missing({ type, ...said }: Partial<Entry>): Field | undefined {
  if (!type) return 'type';
  const trade: Field[] =
    said.amount && said.quantity
      ? ['security']
      : said.amount
        ? ['security', 'price']
        : ['security', 'quantity', 'price'];
  const needs: Partial<Record<Entry['type'], Field[]>> = {
    buy: trade,
    sell: trade,
    dividend: ['security', 'amount'],
    split: ['security', 'ratio'],
    'transfer-in': ['security', 'quantity'],
    'transfer-out': ['security', 'quantity'],
  };
  return (needs[type] ?? ['amount']).find((field) => field !== 'type' && !said[field]);
}

export const detail = defineRequest({ name: 'detail', kind: 'clarification' });

/** Asks for one detail, and adds whatever else the answer says. */
export async function withDetail(
  field: Field,
  before: Partial<Entry>,
  today: string,
  known: readonly Security[],
): Promise<Partial<Entry>> {
  const answer = await ask(detail, { key: field, question: QUESTIONS[field] });
  const { unclear: _, part: __, ...read } = readEntry(answer, today, known);
  const bare =
    field === 'price' || field === 'amount' || field === 'quantity'
      ? positive.safeParse(firstNumber(answer)).data
      : undefined;
  const isBare =
    bare &&
    [read.quantity, read.price, read.amount].filter(Boolean).length < 2 &&
    !/\b(total|for|in all)\b/i.test(answer);
  const said: Partial<Entry> = {
    ...(isBare ? { currency: read.currency, [field]: bare } : read),
    ...Object.fromEntries(Object.entries(before).filter(([, value]) => value)),
  };
  if (field === 'security') said.security ??= answer.trim().slice(0, 100);
  if (!said[field] && missing(said) === field)
    decline(`I could not read "${answer.slice(0, 60)}" as the ${field}, so nothing was recorded.`);
  if (!said[field] && (field === 'date' || field === 'currency'))
    decline(`I could not read that ${field}, so nothing was recorded.`);
  return said;
}
