import { type Action, defineAction } from '@baton/kit';
import { z } from 'zod';
import { cents, plain } from '../ledger/decimal.js';
import { holdingsOf } from '../ledger/valuation.js';
import {
  count,
  EMPTY_LEDGER,
  grouped,
  money,
  report,
  some,
  table,
  text,
  totalText,
} from '../replies/wording.js';
import { question, readQuestion } from '../requests/question.js';
import type { MarketService } from '../sources/online-market.js';
import { cashOf } from './cash.js';
import {
  known,
  knownOf,
  nameOf,
  openSubject,
  reportFields,
  sums,
  totalsOf,
  whichSecurity,
} from './report.js';

const holding = z.object({
  symbol: z.string().nullable(),
  isin: z.string().nullable(),
  name: z.string().nullable(),
  quantity: z.string(),
  price: known.nullable(),
  value: z.string().nullable(),
  cost: z.string().nullable(),
  currency: z.string(),
  /** Whether units left that were never bought. The quantity is then too low, and may be negative. */
  incomplete: z.boolean(),
});

export const holdingsAction = (service: MarketService | undefined): Action =>
  defineAction({
    name: 'holdings',
    description:
      'List the shares, funds and coins that the person holds, and what they are worth, now or on an earlier day.',
    examples: [
      'Show my holdings',
      'What shares do I own?',
      'list my positions',
      "What's in my portfolio?",
      'which stocks do I have',
      'What is my portfolio worth?',
      'total value of my investments',
      "what's my net worth",
      'how much money do I have invested',
      'How many shares of Apple do I own?',
      'do I hold any Tesla',
      'what are my ETFs worth in euros',
      'give me an overview of my brokerage account',
      'what did I hold at the end of 2023',
      'how much bitcoin do I have',
      'check my stocks',
      'open my portfolio',
      'my investment account balance',
      'how much is my VT position worth',
      'how much cash is in my brokerage account',
      'what am I invested in',
      'have I still got any tsla stock',
      'how big is my stake in Intel',
      'rundown of our investments',
      "what's our nest egg worth",
      'what securities and assets do I hold',
      'do we have any crypto',
    ],
    input: question.extend({
      cash: z.boolean().optional().describe('Whether it is the cash that is asked for'),
    }),
    output: z.object({
      ...reportFields,
      date: z.string(),
      holdings: z.array(holding),
      total: sums,
      cash: sums,
      cashAsked: z.boolean().optional(),
      rates: z.array(known.extend({ from: z.string() })),
    }),
    requests: [whichSecurity],
    read: async (message, scope) => ({
      ...(await readQuestion('holdings', message, scope)),
      cash: /\b(cash|uninvested)\b/i.test(message) || undefined,
    }),
    async run(step) {
      const subject = await openSubject(step, step.input, service);
      const { book, market, today, currency, only, common } = subject;
      const held = holdingsOf(book, market, today, step.input.account).filter(
        ({ position }) => !only || position === only,
      );
      const unpriced = held
        .filter(({ price, quantity }) => !price && quantity.gt(0))
        .map(({ position }) => nameOf(position));
      const flags = (only ? [only] : [...book.positions.values()]).flatMap(({ flag }) => flag ?? []);
      if (unpriced.length > 0)
        common.notes.push(
          `No price is on file for ${some(unpriced)}, so the total leaves that out. Import a price list, or say "Set the price of ${unpriced[0]} to …".`,
        );
      if (flags.length > 0)
        common.notes.push(
          `${some(flags, ' ')} Import the earlier history to complete it. A quantity below zero is not valued.`,
        );
      const valued = held.flatMap(({ value, currency: own }) =>
        value ? [{ amount: value, currency: own, date: today }] : [],
      );
      return {
        ...common,
        date: today,
        cashAsked: step.input.cash,
        total: totalsOf(subject, valued),
        cash: only ? [] : cashOf(subject, step.input.account),
        rates: [...new Set(valued.map((each) => each.currency))].flatMap((from) => {
          const rate = from === currency ? undefined : market.rate(from, currency, today);
          return rate ? [{ ...knownOf(rate), from }] : [];
        }),
        holdings: held.map(
          ({ position: { security, flag }, quantity, price, value, cost, currency: own }) => ({
            symbol: security.symbol ?? null,
            isin: security.isin ?? null,
            name: security.name ?? null,
            quantity: plain(quantity),
            price: price ? knownOf(price) : null,
            value: value ? cents(value) : null,
            cost: cost ? cents(cost) : null,
            currency: own,
            incomplete: flag !== undefined,
          }),
        ),
      };
    },
    present(output) {
      const { holdings, total, cash, rates, date, empty } = output;
      if (empty) return [EMPTY_LEDGER];
      if (output.cashAsked)
        return report(
          output,
          text(
            cash.length > 0
              ? `Going by the transactions on file, you have ${totalText(cash)} in cash.`
              : 'Your ledger shows no cash. It counts cash only in accounts whose deposits are on file.',
          ),
        );
      const owned = holdings.filter(({ quantity }) => !quantity.startsWith('-'));
      const [first] = owned;
      const what =
        first && holdings.length === 1
          ? `${grouped(first.quantity)} ${first.symbol ?? first.name ?? first.isin}`
          : count(owned.length, 'position');
      const rows = holdings.map(({ symbol, name, isin, quantity, price, value, currency, incomplete }) => [
        [symbol, name?.slice(0, 32)].filter(Boolean).join(' ') || (isin ?? ''),
        grouped(quantity) + (incomplete ? ' (!)' : ''),
        price ? money(price.value, price.currency) : 'none',
        value ? money(value, currency) : '',
        price ? `${price.date}, ${price.source}` : '',
      ]);
      const footnotes = [
        ...rates.map(
          (rate) => `1 ${rate.from} = ${rate.value} ${rate.currency} (${rate.date}, ${rate.source}).`,
        ),
        ...(cash.length > 0
          ? [`Cash, going by the transactions on file and not in the total: ${totalText(cash)}.`]
          : []),
      ];
      return report(
        output,
        text(
          owned.length === 0
            ? `As of ${date} you hold ${output.about ? `no ${output.about}` : 'none'}.`
            : `As of ${date} you hold ${what}${total.length > 0 ? `, worth ${totalText(total)}` : ''}.`,
        ),
        table(['Holding', '>Quantity', '>Price', '>Value', 'Price from'], rows),
        footnotes.length > 0 ? [{ type: 'text', tone: 'note', text: footnotes.join(' ') }] : [],
      );
    },
  });
