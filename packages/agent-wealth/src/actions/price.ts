import { type Action, ask, defineAction, defineRequest } from '@baton/kit';
import type { Quote } from '@baton/state-contracts/wealth';
import { z } from 'zod';
import { dec } from '../ledger/decimal.js';
import { lookUp, priceOf, tickerOf } from '../portfolio/fresh-quotes.js';
import { openPortfolio, todayIn } from '../portfolio/portfolio.js';
import { money, report, text } from '../replies/wording.js';
import { readCurrencies } from '../requests/money-words.js';
import { readPeriod } from '../requests/periods.js';
import { MAX_TEXT, question, readQuestion } from '../requests/question.js';
import { uncommonWords } from '../requests/subjects.js';
import type { MarketService } from '../sources/online-market.js';
import { known, knownOf, nameOf, positionNamed, refuseUnclear, whichSecurity } from './report.js';

const whichShare = defineRequest({ name: 'which-share', kind: 'clarification' });
const NICKNAMES: readonly (readonly [RegExp, string])[] = [
  [/^bitcoins?$/i, 'BTC'],
  [/^ether(eum)?$/i, 'ETH'],
  [/^s&p|^sp500$/i, '^GSPC'],
  [/^dow( jones)?$/i, '^DJI'],
  [/^nasdaq$/i, '^IXIC'],
  [/^ftse$/i, '^FTSE'],
  [/^dax$/i, '^GDAXI'],
];
const squeezed = (name: string): string => name.toUpperCase().replace(/[^A-Z0-9]/g, '');

export const priceAction = (service: MarketService | undefined): Action =>
  defineAction({
    name: 'price',
    description: 'The price of a share, fund, coin or index, with its date and source.',
    examples: [
      "What's the price of AAPL?",
      'Microsoft stock price',
      'how much is one share of Amazon',
      'what is Tesla trading at',
      'get me a quote for VWRL',
      'current share price of Nvidia',
      'how is the Google stock doing today',
      'what did IBM close at yesterday',
      'bitcoin price',
      'is Apple stock up or down',
      'tell me the stock price of Starbucks',
      'how is the stock market doing',
      'where is the S&P 500',
      'check the Dow Jones and the Nasdaq',
      "what are Disney's shares going for",
      'latest stock prices',
      'has Intel stock risen or fallen',
    ],
    input: question,
    output: z.object({
      sample: z.boolean(),
      notes: z.array(z.string()),
      security: z.string(),
      price: known.nullable(),
      converted: known.optional(),
      online: z.boolean(),
    }),
    requests: [whichShare, whichSecurity],
    async read(message, scope) {
      const asked = await readQuestion('price', message, scope);
      const { marked } = readCurrencies(readPeriod(message.slice(0, MAX_TEXT), todayIn(scope)).rest);
      const words = uncommonWords(
        marked.replace(/\b(rais\w+|increas\w+|decreas\w+|exchange|updates)\b/gi, ' '),
      );
      const named = /s&p ?500/i.test(message) ? 'S&P 500' : words.slice(0, 4).join(' ');
      return {
        ...asked,
        security: asked.security && !/^s&p/i.test(asked.security) ? asked.security : named || undefined,
      };
    },
    async run(step) {
      refuseUnclear(step.input);
      const query =
        step.input.security ??
        (
          await ask(whichShare, { question: 'Which share, fund or index? A ticker or a name will do.' })
        ).slice(0, 100);
      const notes: string[] = [];
      let portfolio = await openPortfolio(step, step.input);
      const { today, isSample, currency } = portfolio;
      const code = NICKNAMES.find(([words]) => words.test(query))?.[1] ?? query;
      const position = await positionNamed(portfolio, code);
      let fetched: Quote | undefined;
      if (service && today === todayIn(step) && !(position && isSample)) {
        portfolio = await lookUp(step, portfolio, notes, [
          async () => {
            if (position) return priceOf(position, service, step);
            fetched = await service.price(tickerOf(code, currency), step.signal);
            return fetched ? [fetched] : [];
          },
        ]);
      }
      const listed = portfolio.quotes.filter(
        (quote) =>
          quote.kind === 'price' &&
          quote.date <= today &&
          [query, code].some((name) => squeezed(name) === squeezed(quote.symbol) || name === quote.isin),
      );
      const quote = fetched ?? listed.sort((one, other) => one.date.localeCompare(other.date)).at(-1);
      const price = position
        ? portfolio.market.price(position, today)
        : quote && { ...quote, value: dec(quote.price) };
      const wanted = step.input.currency;
      const rate =
        price && wanted && wanted !== price.currency
          ? portfolio.market.rate(price.currency, wanted, today)
          : undefined;
      if (price && wanted && wanted !== price.currency && !rate)
        notes.push(`No ${price.currency} to ${wanted} rate is on file.`);
      return {
        sample: isSample && position !== undefined,
        notes,
        security: position ? nameOf(position) : (quote?.symbol ?? query),
        price: price ? knownOf(price) : null,
        converted: price && rate && knownOf({ ...rate, value: rate.value.times(price.value) }),
        online: service !== undefined,
      };
    },
    present(output) {
      const { security, price, converted, online } = output;
      const how = online ? 'Try its ticker, or import' : 'Set BATON_ONLINE=1 to look prices up, or import';
      if (!price)
        return report(
          output,
          text(`I have no price for "${security}". ${how} a price list with "baton import wealth FILE".`),
        );
      const also = converted
        ? ` That is ${money(converted.value, converted.currency)} at the rate of ${converted.date} (${converted.source}).`
        : '';
      return report(
        output,
        text(`${security}: ${money(price.value, price.currency)} on ${price.date} (${price.source}).${also}`),
      );
    },
  });
