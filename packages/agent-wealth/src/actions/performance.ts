import { type Action, defineAction } from '@baton/kit';
import { z } from 'zod';
import { unitsOf } from '../ledger/book.js';
import { cents } from '../ledger/decimal.js';
import { measure } from '../ledger/performance.js';
import {
  EMPTY_LEDGER,
  money,
  percent,
  periodText,
  report,
  signed,
  some,
  table,
  text,
} from '../replies/wording.js';
import { question, readQuestion } from '../requests/question.js';
import type { MarketService } from '../sources/online-market.js';
import { nameOf, openSubject, period, reportFields, whichSecurity } from './report.js';
import { pricesFrom } from './weights.js';

const CHART_POINTS = 60;

/** Rates are fractions. `moneyWeighted` is yearly, and null when no rate fits the cash flows. */
const figures = z.object({
  timeWeighted: z.number(),
  timeWeightedYearly: z.number().nullable(),
  moneyWeighted: z.number().nullable(),
  otherRates: z.array(z.number()),
  opening: z.string(),
  paidIn: z.string(),
  paidOut: z.string(),
  closing: z.string(),
  gain: z.string(),
  prices: z.string(),
  curve: z.array(z.object({ date: z.string(), value: z.number() })),
});

export const performanceAction = (service: MarketService | undefined): Action =>
  defineAction({
    name: 'performance',
    description: 'Time-weighted and money-weighted return of the portfolio, or of one holding, for a period.',
    examples: [
      'How did my portfolio perform this year?',
      "what's my return",
      'how are my investments doing',
      'how are my stocks doing today',
      'time-weighted return since 2022',
      'money weighted return',
      'what is my IRR',
      'XIRR of my portfolio',
      'annualized rate of return',
      'portfolio performance YTD',
      'how much has my portfolio grown in the last 6 months',
      'chart my returns',
      'did my shares go up or down this month',
      'how has my Apple position performed',
      'what ROI am I getting',
      'how am I doing on my investments',
      'how did my portfolio do',
      'is my portfolio doing well',
      'how well have my holdings done',
    ],
    input: question,
    output: z.object({
      ...reportFields,
      ...period,
      subject: z.string(),
      currency: z.string(),
      returns: figures.nullable(),
    }),
    requests: [whichSecurity],
    read: (message, scope) => readQuestion('performance', message, scope),
    async run(step) {
      const { book, market, today, currency, only, common } = await openSubject(step, step.input, service);
      const { from, account } = step.input;
      const { performance, leftOut } =
        from && from > today
          ? { performance: undefined, leftOut: [] }
          : measure(book, market, { from, to: today, currency, only });
      if (leftOut.length > 0) common.notes.push(`Left out: ${some(leftOut)}.`);
      if (account) common.notes.push('Returns are worked out across all accounts.');
      const base = {
        ...common,
        from: performance?.from ?? from,
        to: today,
        subject: only
          ? nameOf(only)
          : leftOut.length > 0
            ? 'The part of your portfolio that I can value'
            : 'Your portfolio',
        currency,
      };
      if (!performance) return { ...base, returns: null };

      const { opening, closing, paidIn, paidOut, timeWeighted, moneyWeighted, curve, counted } = performance;
      const held = counted.filter((position) => unitsOf(position).gt(0));
      const stale = held.filter((position) => (market.price(position, today)?.date ?? '') < performance.from);
      if (stale.length > 0)
        common.notes.push(
          `No price is on file within the period for ${some(stale.map(nameOf))}, so that shows no change. Import a price list, or set BATON_ONLINE=1.`,
        );
      const years = (Date.parse(today) - Date.parse(performance.from) + 864e5) / 864e5 / 365;
      const stride = Math.ceil(curve.length / CHART_POINTS);
      return {
        ...base,
        returns: {
          timeWeighted,
          timeWeightedYearly:
            years > 1.01 && timeWeighted > -1 ? (1 + timeWeighted) ** (1 / years) - 1 : null,
          moneyWeighted: moneyWeighted[0] ?? null,
          otherRates: moneyWeighted.slice(1, 4),
          opening: cents(opening),
          paidIn: cents(paidIn),
          paidOut: cents(paidOut),
          closing: cents(closing),
          gain: cents(closing.plus(paidOut).minus(opening).minus(paidIn)),
          prices: pricesFrom(held.map((position) => market.price(position, today))),
          curve: curve.filter((_, index) => (curve.length - 1 - index) % stride === 0),
        },
      };
    },
    present(output) {
      const { returns, currency, subject } = output;
      if (output.empty) return [EMPTY_LEDGER];
      if (!returns)
        return report(
          output,
          text(
            `There is no return to work out${periodText(output)}: nothing was held that can be valued throughout.`,
          ),
        );
      const { timeWeighted, timeWeightedYearly, moneyWeighted, otherRates, curve } = returns;
      const sentences = [
        `${subject} returned ${percent(timeWeighted)}${periodText(output)}, time-weighted${timeWeightedYearly === null ? '' : ` (${percent(timeWeightedYearly)} a year)`}: ${returns.gain.startsWith('-') ? 'down' : 'up'} ${money(returns.gain.replace('-', ''), currency)}.`,
        moneyWeighted === null
          ? 'No money-weighted rate exists for these cash flows.'
          : `The money-weighted return (XIRR) is ${percent(moneyWeighted)} a year.`,
        otherRates.length > 0
          ? `The cash flows also fit ${otherRates.map(percent).join(' and ')}, so trust the time-weighted figure more.`
          : '',
        returns.prices,
      ];
      const sums = [returns.opening, returns.paidIn, returns.paidOut, returns.closing].map((amount) =>
        money(amount, currency),
      );
      return report(
        output,
        text(sentences.filter(Boolean).join(' ')),
        curve.length > 2
          ? [
              {
                type: 'chart',
                kind: 'line',
                title: 'Time-weighted return',
                unit: '%',
                points: curve.map(({ date, value }) => ({
                  label: date,
                  value: Math.round(value * 1e4) / 100 || 0,
                })),
              },
            ]
          : [],
        table(
          ['>At the start', '>Paid in', '>Paid out', '>At the end', '>Gain'],
          [[...sums, signed(money(returns.gain, currency))]],
        ),
      );
    },
  });
