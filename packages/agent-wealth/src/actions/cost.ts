import { type Action, defineAction } from '@baton/kit';
import { z } from 'zod';
import { cents, dec, plain } from '../ledger/decimal.js';
import { labelOf } from '../ledger/securities.js';
import {
  EMPTY_LEDGER,
  grouped,
  money,
  periodText,
  report,
  table,
  text,
  totalText,
} from '../replies/wording.js';
import { type Question, question, readQuestion } from '../requests/question.js';
import { type Gain, gainsOf, linesOf } from './gain-lines.js';
import {
  entriesOf,
  openSubject,
  period,
  reportFields,
  type Subject,
  sums,
  totalsOf,
  whichSecurity,
} from './report.js';

const line = z.object({
  security: z.string(),
  quantity: z.string(),
  each: z.string(),
  cost: z.string(),
  currency: z.string(),
});

function purchases(subject: Subject, asked: Question): Gain[] {
  return entriesOf(subject, asked).flatMap((entry): Gain[] => {
    const security = subject.book.securityOf(entry);
    if (entry.type !== 'buy' || !security) return [];
    const [cost, quantity] = [dec(entry.amount ?? 0).neg(), dec(entry.quantity ?? 0)];
    const { currency, date } = entry;
    return [{ id: security.id, security: labelOf(security), quantity, cost, value: cost, currency, date }];
  });
}

export const costAction: Action = defineAction({
  name: 'cost',
  description:
    'What the holdings cost, in all and for each unit, or what was spent on purchases in a period.',
  examples: [
    "what's my cost basis",
    'average purchase price of my MSFT shares',
    'how much money have I put into stocks',
    'what did my shares originally cost',
    'break-even price of my Intel position',
    'amount spent buying investments',
  ],
  input: question,
  output: z.object({
    ...reportFields,
    ...period,
    /** The units that are still held, or else all that were bought. */
    of: z.enum(['held', 'bought']),
    total: sums,
    lines: z.array(line),
  }),
  requests: [whichSecurity],
  read: (message, scope) => readQuestion('cost', message, scope),
  async run(step) {
    const { from, to } = step.input;
    const subject = await openSubject(step, step.input);
    const held = from ? [] : gainsOf(subject, step.input, 'unrealised').unrealised;
    const units = held.length > 0 ? held : purchases(subject, step.input);
    return {
      ...subject.common,
      from,
      to,
      of: units === held ? ('held' as const) : ('bought' as const),
      total: totalsOf(
        subject,
        units.map((unit) => ({ ...unit, amount: unit.cost })),
      ),
      lines: linesOf(units.filter(({ quantity }) => quantity.gt(0)))
        .map(({ security, quantity, cost, currency }) => {
          const each = dec(cost).div(quantity);
          return { security, quantity, cost, currency, each: each.lt(1) ? plain(each, 6) : cents(each) };
        })
        .sort((one, other) => Number(other.cost) - Number(one.cost)),
    };
  },
  present(output) {
    const { lines, total, of, about } = output;
    const [first] = lines;
    if (output.empty) return [EMPTY_LEDGER];
    if (!first)
      return report(
        output,
        text(`Your ledger shows no purchase${about ? ` of ${about}` : ''}${periodText(output)}.`),
      );
    const which = `that you ${of === 'held' ? 'hold' : 'bought'}${periodText(output)}`;
    if (lines.length === 1)
      return report(
        output,
        text(
          `You paid ${money(first.each, first.currency)} each on average, with fees: ${money(first.cost, first.currency)} for the ${grouped(first.quantity)} ${first.security} ${which}.`,
        ),
      );
    return report(
      output,
      text(`You paid ${totalText(total)}, with fees, for all ${which}.`),
      table(
        ['Holding', '>Quantity', '>Each', '>Cost'],
        lines.map(({ security, quantity, each, cost, currency }) => [
          security,
          grouped(quantity),
          money(each, currency),
          money(cost, currency),
        ]),
      ),
    );
  },
});
