import type { Block } from '@baton/kit';
import { NO_CURRENCY } from '../ledger/currencies.js';

export const grouped = (decimal: string): string =>
  decimal.replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));

export const money = (amount: string, currency: string): string =>
  `${grouped(amount.replace(/^(-?\d+)$/, '$1.').replace(/\.\d?$/, (end) => end.padEnd(3, '0')))}${currency === NO_CURRENCY ? '' : ` ${currency}`}`;

export const signed = (text: string): string => (text.startsWith('-') ? text : `+${text}`);

export const percent = (fraction: number): string =>
  signed(`${grouped((fraction * 100).toFixed(2).replace(/^-(0\.00)$/, '$1'))}%`);

export const count = (number: number, noun: string): string =>
  `${grouped(String(number))} ${noun}${number === 1 ? '' : 's'}`;

/** The first few of a list that may be long. */
export const some = (items: readonly string[], joiner = ', '): string =>
  items.slice(0, 8).join(joiner) + (items.length > 8 ? ` (and ${items.length - 8} more)` : '');

export const totalText = (totals: readonly { amount: string; currency: string }[], sign = false): string =>
  totals
    .map(({ amount, currency }) => (sign ? signed(money(amount, currency)) : money(amount, currency)))
    .join(' and ') || '0';

export function periodText({ from, to }: { from?: string | undefined; to?: string | undefined }): string {
  if (from?.endsWith('-01-01') && to === `${from.slice(0, 4)}-12-31`) return ` in ${from.slice(0, 4)}`;
  if (from && to) return from === to ? ` on ${from}` : ` from ${from} to ${to}`;
  return from ? ` since ${from}` : to ? ` up to ${to}` : '';
}

/** A table. A label that starts with `>` marks a column of figures. */
export const table = (
  labels: readonly string[],
  rows: readonly (readonly string[])[],
  title?: string,
): Block[] =>
  rows.length === 0
    ? []
    : [
        {
          type: 'table',
          title,
          columns: labels.map((label) =>
            label.startsWith('>') ? { label: label.slice(1), align: 'right' } : { label },
          ),
          rows,
        },
      ];

export const text = (words: string): Block => ({ type: 'text', text: words });

/** An answer, under the mark for sample data and above its warnings. */
export const report = (
  { sample, notes }: { sample: boolean; notes: readonly string[] },
  ...blocks: (Block | Block[])[]
): Block[] => [
  ...(sample
    ? [
        {
          type: 'text',
          tone: 'note',
          text: 'Sample portfolio: these companies and prices are made up.',
          buttons: [{ label: 'Remove the sample', message: 'Remove the sample portfolio' }],
        } as const,
      ]
    : []),
  ...blocks.flat(),
  ...notes.map((note): Block => ({ type: 'text', tone: 'warning', text: note })),
];

export const EMPTY_LEDGER: Block = {
  type: 'text',
  text: 'Your ledger is empty. Import your broker\'s export with "baton import wealth FILE", tell me a trade ("I bought 10 AAPL at 180 USD"), or say "Load the sample portfolio".',
  buttons: [{ label: 'Try a sample portfolio', message: 'Load the sample portfolio' }],
};
