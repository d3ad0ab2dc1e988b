import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decline, defineAction } from '@baton/kit';
import { z } from 'zod';
import { count, report, text } from '../replies/wording.js';
import { question, readQuestion } from '../requests/question.js';
import { entriesOf, openSubject, reportFields, whichSecurity } from './report.js';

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
  read: (message, scope) => readQuestion('export', message, scope),
  async run(step) {
    const subject = await openSubject(step, step.input);
    const entries = entriesOf(subject, step.input);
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
