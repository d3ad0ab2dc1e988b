import { type Action, ask, decline, defineAction, defineRequest, type Reading } from '@baton/kit';
import { z } from 'zod';
import { NO_CURRENCY } from '../ledger/currencies.js';
import { cents } from '../ledger/decimal.js';
import { lookUp } from '../portfolio/fresh-quotes.js';
import { openPortfolio, todayIn } from '../portfolio/portfolio.js';
import { money, report, text } from '../replies/wording.js';
import { positive } from '../requests/entry.js';
import { firstNumber, plainNumbers, readCurrencies } from '../requests/money-words.js';
import { readPeriod } from '../requests/periods.js';
import { currencyCode, MAX_TEXT } from '../requests/question.js';
import type { MarketService } from '../sources/online-market.js';
import { known, knownOf, refuseUnclear } from './report.js';

const whichCurrencies = defineRequest({ name: 'which-currencies', kind: 'clarification' });
const input = z.object({
  from: currencyCode.optional(),
  to: currencyCode.optional(),
  amount: positive.optional(),
  date: z.iso.date().optional(),
  unclear: z.string().optional(),
});

function followsUp(message: string, { previous }: Reading): boolean {
  if (!previous?.isLatest || previous.action !== 'exchange-rate' || message.length > 60) return false;
  return /^\W*(and|what about|how about|now)?\W*(in|to|for)?( ?\{\w+\}| ?[\d.]+)+\W*$/i.test(
    readCurrencies(plainNumbers(message)).marked,
  );
}

export const exchangeRateAction = (service: MarketService | undefined): Action =>
  defineAction({
    name: 'exchange-rate',
    description: 'An exchange rate between two currencies, or a sum converted at it.',
    examples: [
      "What's the exchange rate from dollars to euros?",
      'convert 100 USD to GBP',
      'how much is 50 euros in yen',
      'EUR/USD rate',
      'how many rupees to the dollar',
      'what is the pound worth against the euro',
      'currency conversion rate for Canadian dollars',
      'is the Swiss franc stronger than the US dollar',
      "tell me today's exchange rates",
      'how many pesos can I get for one American dollar',
      'value of the Australian dollar in British pounds',
      'what is the foreign currency rate between Japan and India',
    ],
    input,
    output: z.object({
      sample: z.boolean(),
      notes: z.array(z.string()),
      from: z.string(),
      to: z.string(),
      amount: z.string(),
      rate: known.nullable(),
      result: z.string().nullable(),
      online: z.boolean(),
    }),
    requests: [whichCurrencies],
    claim(message, scope) {
      if (followsUp(message, scope)) return 0.95;
      const { currencies, marked } = readCurrencies(message.slice(0, MAX_TEXT));
      return new Set(currencies).size === 2 &&
        /\} ?(to|in|into|per|vs|against|\/) ?(an? |the |[\d.]+ )?\{/i.test(marked) &&
        !/\b(set|record)\b/i.test(marked)
        ? 0.6
        : 0;
    },
    read(message, scope) {
      const { period, rest } = readPeriod(message.slice(0, MAX_TEXT), todayIn(scope), false);
      const { currencies, marked } = readCurrencies(
        plainNumbers(rest).replace(/\b([A-Z]{3})([A-Z]{3})\b/, '$1 $2'),
      );
      const [first, second] = new Set(currencies);
      const amount = positive.safeParse(firstNumber(marked)).data;
      if (followsUp(message, scope)) {
        const before = input.parse(scope.previous?.input);
        return {
          ...before,
          ...(amount && { amount }),
          ...(second ? { from: first, to: second } : first && (amount ? { from: first } : { to: first })),
        };
      }
      // "How many yen to the dollar" asks what a dollar costs.
      const reversed = second && /how (many|much) \{|^\{\w+\} per /i.test(marked);
      return {
        from: reversed ? second : first,
        to: reversed ? first : second,
        amount,
        date: period?.to,
        unclear: period?.unclear,
      };
    },
    async run(step) {
      refuseUnclear(step.input);
      const { amount = '1', date } = step.input;
      const notes: string[] = [];
      let portfolio = await openPortfolio(step, { to: date });
      let { from, to } = step.input;
      if (from && !to && portfolio.currency !== from && portfolio.currency !== NO_CURRENCY)
        to = portfolio.currency;
      if (!from || !to) {
        const answer = await ask(whichCurrencies, {
          question: from ? `From ${from} to which currency?` : 'Between which two currencies?',
        });
        const named = readCurrencies(answer.slice(0, MAX_TEXT)).currencies;
        [from, to] = named.length > 1 ? named : [from, ...named];
      }
      const [base, quote] =
        from && to && from !== to
          ? [from, to]
          : decline('I need two different currencies, as in "100 USD to EUR".');
      // Made-up rates must never answer a question about real money.
      if (portfolio.isSample) portfolio = await openPortfolio(step, { to: date, own: true });
      const { today } = portfolio;
      const since =
        today === todayIn(step)
          ? undefined
          : new Date(Date.parse(today) - 7 * 864e5).toISOString().slice(0, 10);
      if (service)
        portfolio = await lookUp(step, portfolio, notes, [
          () => service.rates(base, quote, since, step.signal),
        ]);
      const rate = portfolio.market.rate(base, quote, today);
      return {
        sample: false,
        notes,
        from: base,
        to: quote,
        amount,
        rate: rate ? knownOf(rate) : null,
        result: rate ? cents(rate.value.times(amount)) : null,
        online: service !== undefined,
      };
    },
    present(output) {
      const { from, to, amount, rate, result, online } = output;
      const how = online ? 'Import' : 'Set BATON_ONLINE=1 to look rates up, or import';
      if (!rate || !result)
        return report(
          output,
          text(
            `I have no ${from} to ${to} rate. ${how} a list of rates with "baton import wealth FILE", or say "Set the ${from} to ${to} rate to …".`,
          ),
        );
      const sum = amount === '1' ? '' : `${money(amount, from)} is ${money(result, to)}. `;
      return report(output, text(`${sum}1 ${from} = ${rate.value} ${to} on ${rate.date} (${rate.source}).`));
    },
  });
