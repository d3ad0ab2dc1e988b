import type { Preferences, Quote, Transaction } from '@baton/state-contracts/wealth';
import { cents, dec } from '../ledger/decimal.js';

export const SAMPLE_SECURITIES = [
  {
    symbol: 'WRLD',
    name: 'Worldwide Equity Index Fund',
    currency: 'USD',
    start: 80,
    drift: 0.007,
    swing: 0.03,
  },
  { symbol: 'BNDS', name: 'Steady Bond Fund', currency: 'USD', start: 50, drift: 0.002, swing: 0.008 },
  { symbol: 'ACME', name: 'Acme Robotics', currency: 'USD', start: 120, drift: 0.013, swing: 0.09 },
  { symbol: 'NORD', name: 'Nordwind Energy', currency: 'EUR', start: 34, drift: -0.003, swing: 0.06 },
] as const;

export const SAMPLE_PREFERENCES: Preferences = {
  currency: 'USD',
  targets: [
    ['WRLD', '55'],
    ['BNDS', '25'],
    ['ACME', '10'],
    ['NORD', '10'],
  ].map(([security = '', percent = '']) => ({ security, percent })),
};

/** Units traded, by symbol and by month from the start. */
const TRADES: Record<string, (month: number) => number | undefined> = {
  WRLD: (month) => (month === 0 ? 100 : month % 3 === 0 ? 10 : undefined),
  BNDS: (month) => ({ 0: 80, 14: 20 })[month],
  ACME: (month) => ({ 2: 25, 18: -8 })[month],
  NORD: (month) => ({ 5: 60 })[month],
};

/** A made-up portfolio, from January two years ago until `today`. It is never stored, so it cannot mix with a real one. */
export function samplePortfolio(today: string): { entries: Transaction[]; quotes: Quote[] } {
  const entries: Transaction[] = [];
  const quotes: Quote[] = [];
  const source = 'sample';
  const held = new Map<string, number>();
  for (let month = 0; ; month++) {
    const date = new Date(Date.UTC(Number(today.slice(0, 4)) - 2, month, 1)).toISOString().slice(0, 10);
    if (date > today) return { entries, quotes };
    quotes.push({
      kind: 'rate',
      symbol: 'EUR',
      date,
      price: (1.09 + 0.03 * Math.sin(month / 4)).toFixed(4),
      currency: 'USD',
      source,
    });
    for (const [index, { symbol, name, currency, start, drift, swing }] of SAMPLE_SECURITIES.entries()) {
      const price = (start * (1 + drift) ** month * (1 + swing * Math.sin(month * 0.8 + index * 2))).toFixed(
        2,
      );
      const base = { date, account: 'Sample', symbol, name, currency, source };
      const [units, before] = [TRADES[symbol]?.(month), held.get(symbol) ?? 0];
      quotes.push({ kind: 'price', symbol, date, price, currency, source });
      if (before > 0 && month % 3 === 2 && symbol !== 'ACME')
        entries.push({ ...base, type: 'dividend', amount: cents(dec(price).times(before).times('0.006')) });
      if (!units) continue;
      held.set(symbol, before + units);
      entries.push({
        ...base,
        type: units > 0 ? 'buy' : 'sell',
        quantity: String(units),
        price,
        fee: '1',
        amount: cents(dec(price).times(-units).minus(1)),
      });
    }
  }
}
