import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decline, defineAction } from '@baton/kit';
import type { Transaction } from '@baton/state-contracts/wealth';
import { z } from 'zod';
import { labelOf } from '../ledger/securities.js';
import { plainNumbers } from '../reading/money-words.js';
import { MAX_TEXT, type Question, question, questionReader } from '../reading/question.js';
import { count, EMPTY_LEDGER, grouped, money, periodText, report, table, text } from '../wording.js';
import { openSubject, period, reportFields, type Subject, whichSecurity } from './report.js';

const SHOWN = 25;
const types = z.enum(['buy', 'sell', 'deposit', 'withdrawal', 'split', 'transfer']);
const TYPE_WORDS: readonly (readonly [z.output<typeof types>[], RegExp])[] = [
  [['buy', 'sell'], /\btrades?\b/i],
  [['buy'], /\b(buy|buys|bought|purchases?)\b/i],
  [['sell'], /\b(sell|sells|sold|sales?)\b/i],
  [['deposit'], /deposit/i],
  [['withdrawal'], /withdr/i],
  [['split'], /split/i],
];
/** "My last 3 trades", or "my last trade" for one. */
const LATEST =
  /\b(?:last|latest|most recent) (?:([1-9]\d?) (?:trade|transaction|purchase|buy|sale|deposit)s?|trade|transaction|purchase|sale|deposit)\b/i;
const { read, claim } = questionReader('transactions', /\b(when did i|transactions|trades)\b/i);

const selected = ({ book, only }: Subject, { from = '', account }: Question): Transaction[] =>
  book.entries.filter(
    (entry) =>
      entry.date >= from &&
      entry.account === (account ?? entry.account) &&
      (!only || book.securityOf(entry) === only.security),
  );

export const historyAction = defineAction({
  name: 'transactions',
  description: "List the ledger's transactions, latest first.",
  examples: [
    'Show my transactions',
    'list my recent trades',
    'when did I buy Apple',
    'what shares did I sell last year',
    'my trading history for March',
    'what was my last trade',
    'deposits to my brokerage account in 2024',
    'show the investment ledger',
    'which stocks have I bought this month',
    'recent activity in my portfolio',
  ],
  input: question.extend({
    types: z.array(types).optional(),
    latest: z.int().positive().optional().describe('Only this many of the latest'),
  }),
  output: z.object({
    ...reportFields,
    ...period,
    count: z.int(),
    transactions: z.array(
      z.object({
        date: z.string(),
        type: z.string(),
        security: z.string(),
        quantity: z.string().optional(),
        amount: z.string().optional(),
        currency: z.string(),
        account: z.string(),
      }),
    ),
  }),
  requests: [whichSecurity],
  claim,
  async read(message, scope) {
    const named = TYPE_WORDS.flatMap(([kinds, words]) => (words.test(message) ? kinds : []));
    const before =
      scope.previous?.action === 'transactions' && !/transaction|histor|ledger|activity/i.test(message)
        ? z.array(types).safeParse(scope.previous.input.types).data
        : undefined;
    const [phrase, many = '1'] = LATEST.exec(plainNumbers(message.slice(0, MAX_TEXT))) ?? [];
    return {
      ...(await read(message, scope)),
      types: named.length > 0 ? named : before,
      latest: phrase ? Number(many) : undefined,
    };
  },
  async run(step) {
    const { from, to, types: wanted } = step.input;
    const subject = await openSubject(step, step.input);
    const found = selected(subject, step.input).filter(
      (entry) => wanted?.some((type) => type === entry.type) ?? true,
    );
    const transactions = found
      .slice(-Math.min(SHOWN, step.input.latest ?? SHOWN))
      .reverse()
      .map((entry) => {
        const { date, type, quantity, amount, currency, account } = entry;
        return {
          date,
          type,
          security: labelOf(subject.book.securityOf(entry) ?? {}),
          quantity,
          amount,
          currency,
          account,
        };
      });
    return { ...subject.common, from, to, count: found.length, transactions };
  },
  present(output) {
    if (output.empty) return [EMPTY_LEDGER];
    const rows = output.transactions.map(
      ({ date, type, security, quantity = '', amount = '0', currency, account }) => [
        date,
        type,
        security.slice(0, 32),
        grouped(quantity),
        amount === '0' ? '' : money(amount, currency),
        account,
      ],
    );
    const more =
      output.count > rows.length
        ? ` ${rows.length === 1 ? 'This is the latest' : `These are the latest ${rows.length}`}; say "Export my transactions" for all.`
        : '';
    return report(
      output,
      text(`${count(output.count, 'transaction')}${periodText(output)}.${more}`),
      table(['Date', 'Type', 'Security', '>Quantity', '>Cash', 'Account'], rows),
    );
  },
});

const HEADINGS = {
  date: 'Date',
  time: 'Time',
  type: 'Type',
  account: 'Account',
  symbol: 'Symbol',
  isin: 'ISIN',
  cusip: 'CUSIP',
  name: 'Name',
  quantity: 'Quantity',
  ratio: 'Ratio',
  price: 'Price',
  amount: 'Net amount',
  fee: 'Fee',
  tax: 'Tax',
  currency: 'Currency',
  reference: 'Reference',
  note: 'Note',
} as const;

export const exportAction = defineAction({
  name: 'export',
  description: "Save the ledger's transactions as a CSV file.",
  examples: [
    'Export my transactions',
    'save my trades as a CSV file',
    'download my investment ledger for Excel',
    'export my portfolio to a spreadsheet',
    'back up my trading history',
  ],
  input: question,
  output: z.object({ ...reportFields, file: z.string(), count: z.int() }),
  requests: [whichSecurity],
  read: questionReader('export', /$^/).read,
  async run(step) {
    const subject = await openSubject(step, step.input);
    const entries = selected(subject, step.input);
    if (entries.length === 0) decline('There are no transactions to export.');
    const { writeCsv } = await import('@baton/kit/tables');
    const keys = Object.keys(HEADINGS) as (keyof typeof HEADINGS)[];
    const file = join(
      step.exportDir,
      `${subject.isSample ? 'sample-' : ''}transactions-${step.now().toISOString().slice(0, 19).replaceAll(':', '')}.csv`,
    );
    await mkdir(step.exportDir, { recursive: true, mode: 0o700 });
    await writeFile(
      file,
      writeCsv([Object.values(HEADINGS), ...entries.map((entry) => keys.map((key) => entry[key]))]),
      { mode: 0o600 },
    );
    return { ...subject.common, file, count: entries.length };
  },
  present: (output) => report(output, text(`Saved ${count(output.count, 'transaction')} to ${output.file}`)),
});
