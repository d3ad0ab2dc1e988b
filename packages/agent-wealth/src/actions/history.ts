import { defineAction } from '@baton/kit';
import { z } from 'zod';
import { labelOf } from '../ledger/securities.js';
import { activity, activityText } from '../replies/activity.js';
import { EMPTY_LEDGER, grouped, money, report, table, text } from '../replies/wording.js';
import { plainNumbers } from '../requests/money-words.js';
import { followsUp, MAX_TEXT, question, readQuestion } from '../requests/question.js';
import { firstMatch } from '../requests/vocabulary.js';
import { entriesOf, openSubject, period, reportFields, whichSecurity } from './report.js';

const SHOWN = 25;
const types = z.enum(['buy', 'sell', 'deposit', 'withdrawal', 'split', 'transfer']);
const TYPE_WORDS: readonly (readonly [z.output<typeof types>[], RegExp])[] = [
  [['buy', 'sell'], /\btrade[sd]?\b/i],
  [
    ['buy'],
    /\b(buy|buys|bought|purchase[sd]?|(start(ed)?|first) invest\w*)\b|how long|when did \w+ (get|pick)\b(?! rid)/i,
  ],
  [['sell'], /\b(sell|sells|sold|sales?|get for|rid of)\b/i],
  [['deposit'], /deposit/i],
  [['withdrawal'], /withdr/i],
  [['split'], /split/i],
];
/** "My last 3 trades", or "my last trade" for one. */
const LATEST =
  /\b(?:last|latest|most recent) (?:([1-9]\d?) (?:trade|transaction|purchase|buy|sale|deposit|thing)s?|trade|transaction|purchase|sale|deposit|buy|sell|thing|stock|share|time)\b|\b(?:most recently|last\W*$)/i;
const pick = z.enum(['first', 'largest']);
const PICK_WORDS: readonly (readonly [z.output<typeof pick>, RegExp])[] = [
  ['first', /\b(first|earliest|oldest|start(ed)? invest\w*|how long have)\b/],
  ['largest', /\b(biggest|largest)\b/],
];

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
    'list the trades from 2023',
    'my first stock purchase',
    'all my buys and sells',
    'when did I last sell something',
  ],
  input: question.extend({
    types: z.array(types).optional(),
    latest: z.int().positive().optional().describe('Only this many of the latest'),
    pick: pick.optional(),
  }),
  output: z.object({
    ...reportFields,
    ...period,
    count: z.int(),
    transactions: z.array(activity),
    types: z.array(types).optional(),
    pick: pick.optional(),
  }),
  requests: [whichSecurity],
  async read(message, scope) {
    const named = TYPE_WORDS.flatMap(([kinds, words]) => (words.test(message) ? kinds : []));
    if (scope.previous?.action === 'transactions' && (await followsUp(message, scope)))
      return readQuestion('transactions', message, scope);
    const [phrase, many = '1'] = LATEST.exec(plainNumbers(message.slice(0, MAX_TEXT))) ?? [];
    return {
      ...(await readQuestion('transactions', message, scope)),
      ...(named.length > 0 && { types: named }),
      pick: firstMatch(PICK_WORDS, message),
      latest: phrase ? Number(many) : undefined,
    };
  },
  async run(step) {
    const { from, to, types: wanted } = step.input;
    const subject = await openSubject(step, step.input);
    const found = entriesOf(subject, step.input).filter(
      (entry) => wanted?.some((type) => type === entry.type) ?? true,
    );
    if (step.input.pick === 'largest')
      found.sort((one, other) => Math.abs(Number(one.amount ?? 0)) - Math.abs(Number(other.amount ?? 0)));
    if (step.input.pick === 'first') found.reverse();
    const transactions = found
      .slice(step.input.pick ? -1 : -Math.min(SHOWN, step.input.latest ?? SHOWN))
      .reverse()
      .map((entry) => {
        const { date, type, quantity, price, amount, currency, account } = entry;
        return {
          date,
          type,
          security: labelOf(subject.book.securityOf(entry) ?? {}),
          quantity,
          price,
          amount,
          currency,
          account,
        };
      });
    const [single] = transactions.length === 1 ? transactions : [];
    return {
      ...subject.common,
      about: subject.common.about ?? (single?.security || undefined),
      from,
      to,
      count: found.length,
      transactions,
      types: wanted,
      pick: step.input.pick,
    };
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
    return report(
      output,
      text(activityText(output)),
      table(['Date', 'Type', 'Security', '>Quantity', '>Cash', 'Account'], rows),
    );
  },
});
