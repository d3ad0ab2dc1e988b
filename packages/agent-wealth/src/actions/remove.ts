import {
  choose,
  confirm,
  decline,
  defineAction,
  defineEffect,
  defineRequest,
  effect,
  type Scope,
} from '@baton/kit';
import { type Transaction, transactions } from '@baton/state-contracts/wealth';
import { z } from 'zod';
import { findSecurities, labelOf } from '../ledger/securities.js';
import { namesIn, todayIn } from '../portfolio/portfolio.js';
import { count, money, text } from '../replies/wording.js';
import { readPeriod } from '../requests/periods.js';
import { MAX_TEXT } from '../requests/question.js';
import { knownSubject } from '../requests/subjects.js';

const UNDO =
  /^\W*(?:(?:oops|no|wait|sorry)\W+){0,3}(?:(?:undo|delete|remove|scrap|scratch|cancel)(?: (?:that|it|this)(?: one)?)?|(?:that|it) was (?:wrong|a mistake))\W*$/i;
const BATCH = 2000;
const selection = z.object({
  key: z.string().optional(),
  source: z.string().optional(),
  all: z.boolean().optional(),
  count: z.int(),
});
const which = defineRequest({ name: 'which', kind: 'choice' });
const removeEntries = defineRequest({ name: 'remove', kind: 'confirmation', schema: selection });
const erase = defineEffect({ name: 'erase', schema: z.int() });

const describe = (entry: Transaction): string =>
  [
    entry.date,
    entry.type,
    entry.quantity?.replace('-', ''),
    labelOf(entry),
    entry.amount !== '0' && `for ${money(entry.amount?.replace('-', '') ?? '0', entry.currency)}`,
  ]
    .filter(Boolean)
    .join(' ');

async function stored(scope: Scope): Promise<{ key: string; value: Transaction }[]> {
  const records = [];
  for await (const record of scope.records(transactions).scan()) records.push(record);
  return records;
}

export const removeAction = defineAction({
  name: 'remove',
  description: 'Remove one transaction, everything imported from one file, or the whole ledger.',
  examples: [
    'Undo my last trade',
    'delete the Apple purchase I recorded',
    'remove that transaction from my ledger',
    'remove the transactions imported from broker.csv',
    'undo the import of my broker statement',
    'clear my whole investment ledger',
    'that trade was a mistake, take it out',
    'wipe my portfolio and start over',
  ],
  input: z.object({
    what: z.enum(['entry', 'import', 'all']).optional(),
    key: z.string().optional(),
    security: z.string().optional(),
    date: z.iso.date().optional(),
    file: z.string().optional(),
  }),
  output: z.object({ removed: z.int() }),
  requests: [which, removeEntries],
  effects: [erase],
  claim: (message, { previous }) =>
    previous?.isLatest && previous.action === 'record' && UNDO.test(message) ? 0.95 : 0,
  async read(whole, scope) {
    const message = whole.slice(0, MAX_TEXT);
    const file = /[\w./-]+\.(?:csv|tsv|txt|ofx|qfx|json|gz)\b/i.exec(message)?.[0];
    if (file || /\b(import\w*|file|statement)\b/i.test(message)) return { what: 'import', file };
    const security = knownSubject(message, (await namesIn(scope)).securities);
    const { period } = readPeriod(message, todayIn(scope));
    if (!security && !period && /\b(clear|wipe|reset|everything|all|whole|entire)\b/i.test(message))
      return { what: 'all' };
    const { key } = scope.previous?.action === 'record' && !security && !period ? scope.previous.data : {};
    return {
      what: 'entry',
      key: typeof key === 'string' ? key : undefined,
      security,
      date: period?.from === period?.to ? period?.from : undefined,
    };
  },
  async run(step) {
    const { what = 'entry', security, date, file } = step.input;
    const records = await stored(step);
    if (records.length === 0) decline('Your ledger is empty.');
    const pick = async (question: string, options: { value: string; label: string }[]): Promise<string> =>
      options.length > 1
        ? choose(which, { question, options: options.slice(0, 12) })
        : (options[0]?.value ?? decline('Nothing in your ledger matches that.'));

    let chosen: Omit<z.output<typeof selection>, 'count'> = { all: true };
    if (what === 'import') {
      const sources = [...new Set(records.map(({ value }) => value.source))].filter(
        (source) =>
          source !== 'chat' && source.toLowerCase().endsWith(file?.toLowerCase().replace(/.*\//, '') ?? ''),
      );
      chosen = {
        source: await pick(
          'Which import?',
          sources.map((source) => ({ value: source, label: source })),
        ),
      };
    } else if (what === 'entry') {
      const fitting = records.filter(
        ({ value }) =>
          value.date === (date ?? value.date) &&
          (!security || findSecurities([{ ...value, id: '' }], security).length > 0),
      );
      const typed = fitting.filter(({ value }) => value.source === 'chat');
      const options = (typed.length > 0 && !security && !date ? typed : fitting)
        .slice(-12)
        .reverse()
        .map(({ key, value }) => ({ value: key, label: describe(value) }));
      chosen = {
        key:
          records.find(({ key }) => key === step.input.key)?.key ??
          (await pick('Which transaction?', options)),
      };
    }
    const matching = ({ key, source, all }: typeof chosen): typeof records =>
      records.filter((record) => all || record.key === key || record.value.source === source);
    const question = (args: z.output<typeof selection>): string => {
      const [first] = matching(args);
      if (args.all)
        return `Remove all ${count(args.count, 'transaction')} from your ledger? This cannot be undone.`;
      return args.source
        ? `Remove the ${count(args.count, 'transaction')} imported from ${args.source}?`
        : `Remove ${first ? describe(first.value) : 'it'} from your ledger?`;
    };
    const approved =
      (await confirm(removeEntries, { args: { ...chosen, count: matching(chosen).length }, question })) ??
      decline('Nothing was removed.');
    const keys = matching(approved).map(({ key }) => key);
    if (keys.length > approved.count)
      decline('The ledger has grown since I asked, so nothing was removed. Please ask again.');
    const removed = await effect(erase, {
      description: `remove ${count(keys.length, 'transaction')}`,
      async run() {
        for (let start = 0; start < keys.length; start += BATCH)
          await step.records(transactions).update(keys.slice(start, start + BATCH), () => undefined);
        return keys.length;
      },
      check: async () => 'absent',
    });
    return { removed };
  },
  present: ({ removed }) => [text(`Removed ${count(removed, 'transaction')}.`)],
});
