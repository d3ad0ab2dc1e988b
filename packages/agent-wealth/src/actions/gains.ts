import { type Action, defineAction } from '@baton/kit';
import { z } from 'zod';
import { cents, type Decimal, plain } from '../ledger/decimal.js';
import { labelOf } from '../ledger/securities.js';
import { costOfSale, holdingsOf } from '../ledger/valuation.js';
import { question, questionReader } from '../reading/question.js';
import type { MarketService } from '../sources/online-market.js';
import {
  EMPTY_LEDGER,
  grouped,
  money,
  periodText,
  report,
  signed,
  some,
  table,
  text,
  totalText,
} from '../wording.js';
import { nameOf, openSubject, period, reportFields, sums, totalsOf, whichSecurity } from './report.js';
import { pricesFrom } from './weights.js';

const kind = z.enum(['realised', 'unrealised', 'both']);
const line = z.object({
  security: z.string(),
  quantity: z.string(),
  cost: z.string(),
  value: z.string(),
  gain: z.string(),
  currency: z.string(),
});
const part = z.object({ total: sums, lines: z.array(line) });
const { read, claim } = questionReader(
  'gains',
  /\b(gain|profit|loss|lost|made? on|cost basis|am i (up|down))/i,
);
/** "How's Acme doing?" is for the ledger when the ledger holds Acme. */
const howIsItDoing = questionReader('gains', /^how(?:'?s| is| are) .+ doing\W*$/i).claim;

interface Gain {
  id: string;
  security: string;
  quantity: Decimal;
  cost: Decimal;
  value: Decimal;
  currency: string;
  date: string;
}

export const gainsAction = (service: MarketService | undefined): Action =>
  defineAction({
    name: 'gains',
    description: 'Realised and unrealised gains and losses, and cost basis, first in, first out.',
    examples: [
      'What are my gains?',
      'realised gains this year',
      'show my unrealized profit and loss',
      'how much have I made on Apple',
      'am I up or down on my stocks',
      'capital gains for my tax return 2024',
      'how much money did I lose on Tesla',
      "what's my cost basis",
      'which of my shares are losing money',
      'profit from shares I sold last year',
      'my biggest winners and losers',
      'P&L of my portfolio',
      'what did I pay on average for my MSFT shares',
      'paper gains on my investments',
      'realized losses',
      'how much did I make in the market',
      'how much money have I made or lost investing',
      'did I make a profit',
      'which is my best performer',
      'worst performing holding',
      'who are my top performers',
    ],
    input: question.extend({ kind: kind.optional() }),
    output: z.object({
      ...reportFields,
      ...period,
      prices: z.string(),
      realised: part.optional(),
      unrealised: part.optional(),
    }),
    requests: [whichSecurity],
    claim: async (message, scope) =>
      Math.max(await claim(message, scope), (await howIsItDoing(message, scope)) > 0 ? 0.9 : 0),
    async read(message, scope) {
      const [open, closed] = [
        /\bun-?real|paper|cost basis|average/i.test(message),
        /\breali[sz]|\bsold|\btax|capital gain/i.test(message),
      ];
      const before =
        scope.previous?.action === 'gains' && !/gain|profit|loss/i.test(message)
          ? kind.safeParse(scope.previous.input.kind).data
          : undefined;
      return {
        ...(await read(message, scope)),
        kind: open === closed ? before : open ? 'unrealised' : 'realised',
      };
    },
    async run(step) {
      const { from, to, account, kind: wanted = 'both' } = step.input;
      const subject = await openSubject(step, step.input, service);
      const { book, market, today, only, common } = subject;
      const unknown = new Set<string>();
      const partOf = (gains: Gain[]): z.output<typeof part> => {
        const merged = new Map<string, Gain>();
        for (const gain of gains) {
          const same = merged.get(gain.id + gain.currency);
          merged.set(
            gain.id + gain.currency,
            same
              ? {
                  ...gain,
                  quantity: same.quantity.plus(gain.quantity),
                  cost: same.cost.plus(gain.cost),
                  value: same.value.plus(gain.value),
                }
              : gain,
          );
        }
        const lines = [...merged.values()].map(({ security, quantity, cost, value, currency }) => ({
          security,
          quantity: plain(quantity),
          cost: cents(cost),
          value: cents(value),
          gain: cents(value.minus(cost)),
          currency,
        }));
        return {
          total: totalsOf(
            subject,
            gains.map((gain) => ({ ...gain, amount: gain.value.minus(gain.cost) })),
          ),
          lines: lines.sort((one, other) => Number(other.gain) - Number(one.gain)),
        };
      };

      const sales =
        wanted === 'unrealised'
          ? []
          : book.sales.filter(
              (sale) =>
                sale.date >= (from ?? '') &&
                sale.account === (account ?? sale.account) &&
                (!only || sale.security === only.security),
            );
      const realised = sales.flatMap((sale): Gain[] => {
        const cost = costOfSale(sale, market);
        if (!cost) unknown.add(`${labelOf(sale.security)} sold on ${sale.date}`);
        return cost
          ? [{ ...sale, id: sale.security.id, security: labelOf(sale.security), cost, value: sale.proceeds }]
          : [];
      });
      const held =
        wanted === 'realised'
          ? []
          : holdingsOf(book, market, today, account).filter(
              ({ position, quantity }) => quantity.gt(0) && (!only || position === only),
            );
      const unrealised = held.flatMap(({ position, quantity, cost, value, currency }): Gain[] => {
        if (!cost || !value) unknown.add(`${nameOf(position)}${value ? '' : ' (no price)'}`);
        return cost && value
          ? [
              {
                id: position.security.id,
                security: nameOf(position),
                quantity,
                cost,
                value,
                currency,
                date: today,
              },
            ]
          : [];
      });
      if (unknown.size > 0)
        common.notes.push(
          `Left out, because the purchase, a price or a rate is not on file: ${some([...unknown])}.`,
        );
      return {
        ...common,
        from,
        to,
        prices: pricesFrom(held.map(({ price }) => price)),
        realised: wanted === 'unrealised' ? undefined : partOf(realised),
        unrealised: wanted === 'realised' ? undefined : partOf(unrealised),
      };
    },
    present(output) {
      const { realised, unrealised, to } = output;
      if (output.empty) return [EMPTY_LEDGER];
      const rows = (lines: readonly z.output<typeof line>[] = []): string[][] =>
        lines.map(({ security, quantity, cost, value, gain, currency }) => [
          security,
          grouped(quantity),
          grouped(cost),
          grouped(value),
          signed(money(gain, currency)),
        ]);
      const total = (of: { total: Parameters<typeof totalText>[0]; lines: readonly unknown[] }): string =>
        of.lines.length > 0 ? totalText(of.total, true) : 'none that I can work out';
      const sentences = [
        realised &&
          `Realised gain${periodText(output)}: ${realised.lines.length === 0 && output.notes.length === 0 ? 'none, as nothing was sold' : total(realised)}.`,
        unrealised &&
          `Unrealised gain since purchase${to ? `, at the period's end` : ''}: ${total(unrealised)}. ${output.prices}`,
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
