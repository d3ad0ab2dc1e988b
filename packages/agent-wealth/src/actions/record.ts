import { choose, confirm, decline, defineAction, defineEffect, defineRequest, effect } from '@baton/kit';
import { transactions } from '@baton/state-contracts/wealth';
import { z } from 'zod';
import { type Position, unitsOf } from '../ledger/book.js';
import { NO_CURRENCY } from '../ledger/currencies.js';
import { plain, ZERO } from '../ledger/decimal.js';
import { DEFAULT_ACCOUNT, entryKeys } from '../ledger/entry-keys.js';
import { findSecurities } from '../ledger/securities.js';
import { tickersOf } from '../ledger/well-known.js';
import { hideSample, namesIn, openPortfolio, todayIn } from '../portfolio/portfolio.js';
import { report } from '../replies/wording.js';
import { readCorrection } from '../requests/correction.js';
import { type Entry, entry, readEntry } from '../requests/entry.js';
import { lastSecurity } from '../requests/question.js';
import { detail, missing, withDetail } from './missing-details.js';
import { nameOf, positionNamed, whichSecurity } from './report.js';
import { describe, transactionOf } from './told-transaction.js';

const whichAccount = defineRequest({ name: 'which-account', kind: 'choice' });
const recordEntry = defineRequest({
  name: 'record',
  kind: 'confirmation',
  schema: entry.refine(
    (args) => !missing(args),
    'a trade needs a security, a quantity and a price or an amount; other entries need an amount',
  ),
  revise: async (message, args, scope) =>
    readCorrection(message, args, todayIn(scope), (await namesIn(scope)).securities),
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
    'I sold 15 shares of NVDA',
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
  input: entry.partial().extend({
    unclear: z.string().optional(),
    part: z
      .enum(['all', 'half'])
      .optional()
      .describe('How much of the holding was sold, where there is no quantity'),
  }),
  output: z.object({ sample: z.boolean(), notes: z.array(z.string()), key: z.string(), entry }),
  requests: [detail, whichSecurity, whichAccount, recordEntry],
  effects: [write],
  async read(message, scope) {
    const said = readEntry(message, todayIn(scope), (await namesIn(scope)).securities);
    const security = /\b(of (them|those|it)|more)\b/i.test(message) ? lastSecurity(scope) : undefined;
    return { ...(security && { security }), ...said };
  },
  async run(step) {
    const portfolio = await openPortfolio(step, { own: true });
    const { today, book } = portfolio;
    const known = [...book.positions.values()].map(({ security }) => security);
    const { unclear, part, ...first } = step.input;
    let said: Partial<Entry> = first;
    const whole = part && said.security ? await positionNamed(portfolio, said.security) : undefined;
    if (whole && unitsOf(whole).gt(0)) said.quantity ??= plain(unitsOf(whole).div(part === 'half' ? 2 : 1));
    for (let field = missing(said); field; field = missing(said))
      said = await withDetail(field, said, today, known);
    if (unclear && !said.date) said = await withDetail('date', said, today, known);

    const position: Position | undefined = said.security
      ? await positionNamed(portfolio, said.security)
      : undefined;
    const usual = position?.currency ?? portfolio.currency;
    // Beside files that name no currency, an entry with one could not be added up.
    if (usual === NO_CURRENCY && book.entries.length > 0) said.currency = usual;
    else if (usual !== NO_CURRENCY) said.currency ??= usual;
    if (!said.currency) said = await withDetail('currency', said, today, known);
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
    const args = entry.parse({
      date: today,
      ...said,
      account,
      security: security ?? tickersOf(said.security ?? '')[0] ?? said.security,
    });

    const question = (shown: Entry): string => {
      const held = position ? unitsOf(position) : ZERO;
      const short =
        shown.type === 'sell' && shown.security === args.security && held.lt(shown.quantity ?? 0)
          ? ` The ledger shows only ${plain(held)} held.`
          : '';
      const order = /^\W*(buy|sell)\b/i.test(step.text);
      return `${order ? 'I only record trades, and never place one. ' : ''}Record ${describe(shown)}?${short}${shown.date > today ? ' That day is in the future, so it will count from then.' : ''}${order ? '' : ' I only record it; no order is placed.'}`;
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
