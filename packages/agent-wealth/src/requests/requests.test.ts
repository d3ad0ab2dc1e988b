import { expect, it } from 'vitest';
import { readEntry } from './entry.js';
import { readPeriod } from './periods.js';
import { readWeights } from './target-weights.js';

const TODAY = '2024-05-31';

it.each([
  ['last year', { from: '2023-01-01', to: '2023-12-31' }],
  ['in the last 3 months', { from: '2024-02-29' }],
  ['since March', { from: '2024-03-01' }],
  ['Q4 2023', { from: '2023-10-01', to: '2023-12-31' }],
  ['between 2021 and 2022', { from: '2021-01-01', to: '2022-12-31' }],
  ['at the end of 2023', { to: '2023-12-31' }],
  ['on 01/02/2024', { unclear: '01/02/2024' }],
  ['may I see them', undefined],
])('reads the period in "%s"', (text, period) => expect(readPeriod(text, TODAY).period).toEqual(period));

it.each([
  ['I bought 10 AAPL at 180', { type: 'buy', security: 'AAPL', quantity: '10', price: '180' }],
  [
    'sold 2,000 shares of XYZ for $1,500.50 on 3 May',
    {
      type: 'sell',
      security: 'XYZ',
      quantity: '2000',
      amount: '1500.50',
      currency: 'USD',
      date: '2024-05-03',
    },
  ],
  [
    'buy five VT @ 105,50 eur with a 1 euro fee in my Pension account',
    {
      type: 'buy',
      security: 'VT',
      quantity: '5',
      price: '105.50',
      fee: '1',
      currency: 'EUR',
      account: 'Pension',
    },
  ],
  [
    'Record a buy of 100 LLOY at 52.5p',
    { type: 'buy', security: 'LLOY', quantity: '100', price: '0.525', currency: 'GBP' },
  ],
  [
    'bought 10 AAPL for $150 each',
    { type: 'buy', security: 'AAPL', quantity: '10', price: '150', currency: 'USD' },
  ],
  [
    'I invested $500 in VT at 100',
    { type: 'buy', security: 'VT', amount: '500', price: '100', currency: 'USD' },
  ],
  ['got a 12.50 dividend from KO', { type: 'dividend', security: 'KO', amount: '12.50' }],
  ['deposited 1.5k euros into my brokerage account', { type: 'deposit', amount: '1500', currency: 'EUR' }],
])('reads the transaction in "%s"', (text, entry) => expect(readEntry(text, TODAY, [])).toEqual(entry));

it.each([
  'Set my target allocation to 60% VT and 40% BND',
  'targets: VT 60, BND 40',
  'aim for a 60/40 mix of VT/BND',
])('reads the weights in "%s"', (text) =>
  expect(readWeights(text)).toEqual([
    { security: 'VT', percent: '60' },
    { security: 'BND', percent: '40' },
  ]),
);
