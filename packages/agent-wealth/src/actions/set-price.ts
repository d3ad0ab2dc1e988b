import { ask, confirm, decline, defineAction, defineEffect, defineRequest, effect } from '@baton/kit';
import { z } from 'zod';
import { NO_CURRENCY } from '../ledger/currencies.js';
import { openPortfolio, saveQuotes, todayIn } from '../portfolio/portfolio.js';
import { money, text } from '../replies/wording.js';
import { positive } from '../requests/entry.js';
import { NUMBER, plainNumbers, readCurrencies } from '../requests/money-words.js';
import { readPeriod } from '../requests/periods.js';
import { currencyCode, MAX_TEXT } from '../requests/question.js';
import { uncommonWords } from '../requests/subjects.js';
import { nameOf, positionNamed, refuseUnclear, whichSecurity } from './report.js';

const quote = z.object({
  kind: z.enum(['price', 'rate']),
  symbol: z.string().min(1).max(200),
  isin: z.string().optional(),
  price: positive,
  currency: currencyCode,
  date: z.iso.date(),
});
const input = quote.omit({ isin: true }).partial().extend({ unclear: z.string().optional() });
const whichPrice = defineRequest({ name: 'which-price', kind: 'clarification' });
const setPrice = defineRequest({ name: 'set-price', kind: 'confirmation', schema: quote });
const savePrice = defineEffect({ name: 'save-price', schema: z.int() });

const describe = ({ symbol, price, currency, date }: z.output<typeof quote>): string =>
  `1 ${symbol} = ${money(price, currency)} on ${date}`;

function readQuote(message: string, today: string): z.output<typeof input> {
  const { period, rest } = readPeriod(message.slice(0, MAX_TEXT), today, false);
  const { currencies, marked } = readCurrencies(plainNumbers(rest));
  const price = positive.safeParse([...marked.matchAll(new RegExp(NUMBER, 'g'))].at(-1)?.[1]).data;
  const [first, second] = new Set(currencies);
  const when = { date: period?.to, unclear: period?.unclear };
  if (second) return { kind: 'rate', symbol: first, currency: second, price, ...when };
  const symbol = uncommonWords(
    marked.replace(/\b(set|update|mark|use|note|enter|manually|exchange)\b/gi, ' '),
  )
    .slice(0, 4)
    .join(' ')
    .slice(0, 200);
  return { kind: 'price', symbol: symbol || undefined, currency: first, price, ...when };
}

export const setPriceAction = defineAction({
  name: 'set-price',
  description: "Put a security's price, or an exchange rate, on file by hand.",
  examples: [
    'Set the price of AAPL to 190',
    'update the VWRL price to 112.40 euros',
    'mark my VT shares at 25.10',
    'set the EUR to USD rate to 1.08',
    'record an exchange rate of 1 GBP = 1.17 EUR',
    'enter a price manually',
  ],
  input,
  output: quote,
  requests: [whichPrice, whichSecurity, setPrice],
  effects: [savePrice],
  claim: (message) =>
    /^\W*(set|update)\b.{0,40}(\bto|\/) ?[A-Z]{3} rate\b.{0,40}\d/i.test(message) ? 0.6 : 0,
  read: (message, scope) => readQuote(message, todayIn(scope)),
  async run(step) {
    const portfolio = await openPortfolio(step, { own: true });
    let said = step.input;
    if (!said.symbol || !said.price) {
      const answer = await ask(whichPrice, {
        question: said.symbol
          ? `What is the price of ${said.symbol}?`
          : 'Which security, and what price? For example: AAPL 190 USD.',
      });
      const more = readQuote(answer, portfolio.today);
      said = said.symbol ? { ...said, price: more.price, currency: said.currency ?? more.currency } : more;
    }
    refuseUnclear(said);
    const { kind = 'price', symbol, price, date = portfolio.today } = said;
    if (!symbol || !price)
      return decline('I need a security and a price, as in "Set the price of AAPL to 190 USD".');
    const position = kind === 'price' ? await positionNamed(portfolio, symbol) : undefined;
    const args = {
      kind,
      symbol: (position ? nameOf(position) : symbol).toUpperCase().slice(0, 200),
      isin: position?.security.isin,
      price,
      date,
      currency: said.currency ?? position?.currency ?? NO_CURRENCY,
    };
    const approved =
      (await confirm(setPrice, { args, question: (shown) => `Put ${describe(shown)} on file?` })) ??
      decline('Nothing was changed.');
    await effect(savePrice, {
      description: `save ${describe(approved)}`,
      run: () => saveQuotes(step, [{ ...approved, source: 'entered by you' }]),
      check: async () => 'absent',
    });
    return approved;
  },
  present: (output) => [text(`Saved: ${describe(output)}.`)],
});
