import { type Action, defineAction } from '@baton/kit';
import { z } from 'zod';
import {
  EMPTY_LEDGER,
  grouped,
  money,
  periodText,
  report,
  signed,
  table,
  text,
  totalText,
} from '../replies/wording.js';
import { followsUp, question, readQuestion } from '../requests/question.js';
import { firstMatch } from '../requests/vocabulary.js';
import type { MarketService } from '../sources/online-market.js';
import { type Gain, gainKind, gainLine, gainsOf, linesOf } from './gain-lines.js';
import { openSubject, period, reportFields, sums, totalsOf, whichSecurity } from './report.js';

const part = z.object({ total: sums, lines: z.array(gainLine) });
const KIND_WORDS: readonly (readonly [z.output<typeof gainKind>, RegExp])[] = [
  ['both', /\breali[sz].*\bun-?real|\bun-?real.*\breali[sz]/],
  ['unrealised', /\bun-?real|paper|\bif (i|we) (sold|sell)/],
  ['realised', /\breali[sz]|\b(sold|sell|selling|sales?)\b|\btax|capital (gain|loss)/],
];

export const gainsAction = (service: MarketService | undefined): Action =>
  defineAction({
    name: 'gains',
    description: 'Realised and unrealised gains and losses, first in, first out.',
    examples: [
      'What are my gains?',
      'realised gains this year',
      'show my unrealized profit and loss',
      'how much have I made on Apple',
      'am I up or down on my stocks',
      'capital gains for my tax return 2024',
      'how much money did I lose on Tesla',
      'profit from shares I sold last year',
      'P&L of my portfolio',
      'paper gains on my investments',
      'realized losses',
      'how much did I make in the market',
      'how much money have I made or lost investing',
      'did I make a profit',
      'are my investments in profit',
      'taxable gains from selling stock',
    ],
    input: question.extend({ kind: gainKind.optional() }),
    output: z.object({
      ...reportFields,
      ...period,
      prices: z.string(),
      /** Realised and unrealised together, where both cover the whole history. */
      total: sums.optional(),
      realised: part.optional(),
      unrealised: part.optional(),
    }),
    requests: [whichSecurity],
    async read(message, scope) {
      const before =
        scope.previous?.action === 'gains' && (await followsUp(message, scope))
          ? gainKind.safeParse(scope.previous.input.kind).data
          : undefined;
      return {
        ...(await readQuestion('gains', message, scope)),
        kind: firstMatch(KIND_WORDS, message) ?? before,
      };
    },
    async run(step) {
      const { from, to, kind: wanted = 'both' } = step.input;
      const subject = await openSubject(step, step.input, service);
      const { realised, unrealised, prices } = gainsOf(subject, step.input, wanted);
      const totalOf = (gains: Gain[]): z.output<typeof sums> =>
        totalsOf(
          subject,
          gains.map((gain) => ({ ...gain, amount: gain.value.minus(gain.cost) })),
        );
      const partOf = (gains: Gain[]): z.output<typeof part> => ({
        total: totalOf(gains),
        lines: linesOf(gains),
      });
      return {
        ...subject.common,
        from,
        to,
        prices,
        total: wanted === 'both' && !from ? totalOf([...realised, ...unrealised]) : undefined,
        realised: wanted === 'unrealised' ? undefined : partOf(realised),
        unrealised: wanted === 'realised' ? undefined : partOf(unrealised),
      };
    },
    present(output) {
      const { realised, unrealised, to } = output;
      if (output.empty) return [EMPTY_LEDGER];
      const rows = (lines: readonly z.output<typeof gainLine>[] = []): string[][] =>
        lines.map(({ security, quantity, cost, value, gain, currency }) => [
          security,
          grouped(quantity),
          grouped(cost),
          grouped(value),
          signed(money(gain, currency)),
        ]);
      const total = (of: { total: Parameters<typeof totalText>[0]; lines: readonly unknown[] }): string =>
        of.lines.length > 0 ? totalText(of.total, true) : 'none that I can work out';
      const on = output.about ? ` on ${output.about}` : '';
      const overall = output.total?.map(
        ({ amount, currency }) =>
          `${amount.startsWith('-') ? 'down' : 'up'} ${money(amount.replace('-', ''), currency)}`,
      );
      const sentences = [
        overall?.length && `You are ${overall.join(' and ')}${on || ' in all'}.`,
        realised &&
          `Realised gain${overall ? '' : on}${periodText(output)}: ${realised.lines.length === 0 && output.notes.length === 0 ? 'none, as nothing was sold' : total(realised)}.`,
        unrealised &&
          (unrealised.lines.length > 0 || !overall?.length) &&
          `Unrealised gain${realised ? '' : on} since purchase${to ? `, up to ${to}` : ''}: ${total(unrealised)}. ${output.prices}`,
      ];
      return report(
        output,
        text(sentences.filter(Boolean).join(' ').trim()),
        table(
          ['Sold', '>Quantity', '>Cost', '>Proceeds', '>Gain'],
          rows(realised?.lines),
          'Realised, first in, first out',
        ),
        table(['Held', '>Quantity', '>Cost', '>Value', '>Gain'], rows(unrealised?.lines), 'Unrealised'),
      );
    },
  });
