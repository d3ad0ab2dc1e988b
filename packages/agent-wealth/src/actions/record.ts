import { ask, choose, confirm, decline, defineAction, defineEffect, defineRequest, effect } from '@baton/kit';
import { transactions } from '@baton/state-contracts/wealth';
import { z } from 'zod';
import { type Position, unitsOf } from '../ledger/book.js';
import { NO_CURRENCY } from '../ledger/currencies.js';
import { plain, ZERO } from '../ledger/decimal.js';
import { DEFAULT_ACCOUNT, entryKeys } from '../ledger/entry-keys.js';
import { findSecurities } from '../ledger/securities.js';
import { hideSample, namesIn, openPortfolio, todayIn } from '../portfolio.js';
import { type Entry, entry, positive, readEntry } from '../reading/entry.js';
import { firstNumber } from '../reading/money-words.js';
import { report } from '../wording.js';
import { nameOf, positionNamed, whichSecurity } from './report.js';
import { describe, transactionOf } from './told-transaction.js';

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

function missing({ type, ...said }: Partial<Entry>): Field | undefined {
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

const detail = defineRequest({ name: 'detail', kind: 'clarification' });
const whichAccount = defineRequest({ name: 'which-account', kind: 'choice' });
const recordEntry = defineRequest({
  name: 'record',
  kind: 'confirmation',
  schema: entry.refine(
    (args) => !missing(args),
    'a trade needs a security, a quantity and a price or an amount; other entries need an amount',
  ),
  revise(message, args, scope) {
    if (
      !/^\W*((no|wait|sorry|oops|oh)\W+)*(make|change|actually|i meant|it should be|it was|that was|the (price|fee|date)|with|add a|price|fee|on|yesterday|at|in)\b/i.test(
        message,
      )
    )
      return undefined;
    const {
      security: _,
      type: __,
      unclear,
      ...change
    } = readEntry(message.replace(/\badd a\b/i, ''), todayIn(scope), []);
    if (unclear || Object.keys(change).length === 0) return undefined;
    if (!args.quantity && !args.price && change.quantity)
      return { ...args, ...change, amount: change.quantity, quantity: undefined };
    return {
      ...args,
      ...(change.price && { amount: undefined }),
      ...(change.amount && { price: undefined }),
      ...change,
    };
  },
});
const write = defineEffect({ name: 'write', schema: z.string() });

export const recordAction = defineAction({
  name: 'record',
  description:
    'Record a trade, dividend, interest, fee, tax, deposit, withdrawal, split or transfer in the ledger. It never places an order.',
  examples: [
    'I bought 10 AAPL at 180',
    'record a purchase of 5 shares of Microsoft for 2000 dollars',
    'sold 3 Tesla shares yesterday at $250 each',
    'buy 20 VT at 105.50 with a 1 dollar fee',
    'sell 15 shares of NVDA',
    'log a trade',
    'add 0.1 BTC to my portfolio at 60000 EUR',
    'I received a 12.50 dividend from KO',
    'I deposited 1000 euros into my brokerage account',
    'note a withdrawal of 500 from my broker',
    'NVDA had a 10 for 1 stock split',
    'my broker charged a 5 pound custody fee',
    'I just picked up some more shares',
    'enter a transaction in my investment ledger',
  ],
  input: entry.partial().extend({ unclear: z.string().optional() }),
  output: z.object({ sample: z.boolean(), notes: z.array(z.string()), key: z.string(), entry }),
  requests: [detail, whichSecurity, whichAccount, recordEntry],
  effects: [write],
  claim: (message) =>
    /^(?:[\w ]{0,20} )?(?:bought|sold|buy|sell|grabbed|(?:picked|snapped) up|dumped|offloaded) [\d.,]+ (?:shares\b|[A-Z]{2,5}\b.*(?:\bat\b|@|\bfor\b))/.test(
      message.replace(/^./, (letter) => letter.toLowerCase()),
    ) && !/^(when|what|have|did|should|remind)/i.test(message)
      ? 0.9
      : 0,
  read: async (message, scope) => readEntry(message, todayIn(scope), (await namesIn(scope)).securities),
  async run(step) {
    const portfolio = await openPortfolio(step, { own: true });
    const { today, book } = portfolio;
    const known = [...book.positions.values()].map(({ security }) => security);
    const { unclear, ...first } = step.input;
    let said: Partial<Entry> = first;
    const askFor = async (field: Field): Promise<void> => {
      const answer = await ask(detail, { key: field, question: QUESTIONS[field] });
      const { unclear: _, ...read } = readEntry(answer, today, known);
      const bare =
        field === 'price' || field === 'amount' || field === 'quantity'
          ? positive.safeParse(firstNumber(answer)).data
          : undefined;
      const isBare =
        bare &&
        [read.quantity, read.price, read.amount].filter(Boolean).length < 2 &&
        !/\b(total|for|in all)\b/i.test(answer);
      said = {
        ...(isBare ? { currency: read.currency, [field]: bare } : read),
        ...Object.fromEntries(Object.entries(said).filter(([, value]) => value)),
      };
      if (field === 'security') said.security ??= answer.trim().slice(0, 100);
      if (!said[field] && missing(said) === field)
        decline(`I could not read "${answer.slice(0, 60)}" as the ${field}, so nothing was recorded.`);
      if (!said[field] && (field === 'date' || field === 'currency'))
        decline(`I could not read that ${field}, so nothing was recorded.`);
    };
    for (let field = missing(said); field; field = missing(said)) await askFor(field);
    if (unclear && !said.date) await askFor('date');

    const position: Position | undefined = said.security
      ? await positionNamed(portfolio, said.security)
      : undefined;
    said.currency ??= [position?.currency, portfolio.currency].find((code) => code && code !== NO_CURRENCY);
    if (!said.currency) await askFor('currency');
    const accounts = [...new Set(position?.accounts.keys() ?? book.entries.map((each) => each.account))];
    const options = accounts.slice(0, 12).map((name) => ({ value: name, label: name }));
    const named =
      book.entries.find((each) => each.account.toLowerCase() === said.account?.toLowerCase())?.account ??
      said.account;
    const account =
      named ??
      (accounts.length > 1
        ? await choose(whichAccount, { question: 'In which account?', options })
        : (accounts[0] ?? DEFAULT_ACCOUNT));
    const security =
      position &&
      (findSecurities(known, nameOf(position)).length === 1 ? nameOf(position) : position.security.id);
    const args = entry.parse({ date: today, ...said, account, security: security ?? said.security });

    const question = (shown: Entry): string => {
      const held = position ? unitsOf(position) : ZERO;
      const short =
        shown.type === 'sell' && held.lt(shown.quantity ?? 0)
          ? ` The ledger shows only ${plain(held)} held.`
          : '';
      return `Record ${describe(shown)}?${short}${shown.date > today ? ' That day is in the future, so it will count from then.' : ''} I only record it; no order is placed.`;
    };
    const approved = (await confirm(recordEntry, { args, question })) ?? decline('Nothing was recorded.');
    const key = await effect(write, {
      description: `record ${describe(approved)}`,
      async run(id) {
        // The key follows from the effect's id, so a second attempt writes the same record.
        const transaction = { ...transactionOf(approved, known), reference: id };
        const at = entryKeys()(transaction);
        await step.records(transactions).update(at, (current) => current ?? transaction);
        return at;
      },
      check: async () => 'absent',
    });
    return {
      sample: false,
      notes: (await hideSample(step))
        ? ['The sample portfolio was put away, now that you have your own.']
        : [],
      key,
      entry: approved,
    };
  },
  present: (output) =>
    report(output, {
      type: 'text',
      text: `Recorded ${describe(output.entry)}.`,
      buttons: [{ label: 'Undo', message: 'Undo my last trade' }],
    }),
});
