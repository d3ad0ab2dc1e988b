import { type Action, defineAction } from '@baton/kit';
import { z } from 'zod';
import { cents, type Decimal, sum } from '../ledger/decimal.js';
import { question, questionReader } from '../reading/question.js';
import type { MarketService } from '../sources/online-market.js';
import { EMPTY_LEDGER, money, report, table, text } from '../wording.js';
import { nameOf, openSubject, reportFields } from './report.js';
import { pricesFrom, weighed } from './weights.js';

const by = z.enum(['holding', 'currency', 'account']);
const { read, claim } = questionReader('allocation', /\b(percent\w*|weight|proportion)\b/i);

export const allocationAction = (service: MarketService | undefined): Action =>
  defineAction({
    name: 'allocation',
    description: "Show how the portfolio's value is divided among holdings, currencies or accounts.",
    examples: [
      "What's my asset allocation?",
      'show my portfolio breakdown',
      'how diversified am I',
      'how is my money spread across my investments',
      'what percentage of my portfolio is Apple',
      'which is my biggest position',
      'pie chart of my holdings',
      'allocation by currency',
      'break my investments down by account',
      'am I too concentrated in one stock',
      'weights of my funds',
      'what is my exposure to dollars',
      'my largest holdings',
    ],
    input: question.extend({ by: by.optional() }),
    output: z.object({
      ...reportFields,
      by,
      currency: z.string(),
      total: z.string(),
      prices: z.string(),
      parts: z.array(z.object({ label: z.string(), value: z.string(), percent: z.string() })),
    }),
    claim,
    async read(message, scope) {
      const asked = await read(message, scope);
      if (/currenc|exposure to/i.test(message)) return { ...asked, currency: undefined, by: 'currency' };
      return {
        ...asked,
        by: /\b(by|per|across|between) (my )?(account|broker)/i.test(message) ? 'account' : 'holding',
      };
    },
    async run(step) {
      const { by: grouping = 'holding', account } = step.input;
      const subject = await openSubject(step, { ...step.input, security: undefined }, service);
      if (/\b(sector|industry|country|region|asset class)/i.test(step.text))
        subject.common.notes.push('The ledger knows no sectors, countries or asset classes.');
      const held = weighed(subject, account);
      const groups = new Map<string, Decimal>();
      const add = (label: string, worth: Decimal): unknown =>
        groups.set(label, worth.plus(groups.get(label) ?? 0));
      for (const { position, worth, quantity, currency } of held) {
        if (grouping !== 'account' || account)
          add(
            grouping === 'holding' ? nameOf(position) : grouping === 'currency' ? currency : (account ?? ''),
            worth,
          );
        else
          for (const [name, lots] of position.accounts) add(name, worth.times(lots.quantity).div(quantity));
      }
      const total = sum(held.map(({ worth }) => worth));
      const parts = [...groups]
        .filter(([, worth]) => worth.gt(0))
        .sort((one, other) => other[1].comparedTo(one[1]));
      return {
        ...subject.common,
        by: grouping,
        currency: subject.currency,
        total: cents(total),
        prices: pricesFrom(held.map(({ price }) => price)),
        parts: parts.map(([label, worth]) => ({
          label,
          value: cents(worth),
          percent: cents(worth.div(total).times(100)),
        })),
      };
    },
    present(output) {
      const { parts, currency, total, prices } = output;
      if (output.empty) return [EMPTY_LEDGER];
      if (!parts[0]) return report(output, text('Nothing that you hold has a value that I can weigh.'));
      const rest = parts.slice(11).reduce((all, part) => all + Number(part.percent), 0);
      const points = [
        ...parts
          .slice(0, 11)
          .map(({ label, percent }) => ({ label: label.slice(0, 28), value: Number(percent) })),
        ...(rest > 0 ? [{ label: 'Others', value: Number(rest.toFixed(2)) }] : []),
      ];
      return report(
        output,
        text(
          `Of ${money(total, currency)}, the largest part is ${parts[0].label} at ${parts[0].percent}%. ${prices}`,
        ),
        { type: 'chart', kind: 'share', title: `Allocation by ${output.by}`, unit: '%', points },
        table(
          [output.by.replace(/^./, (letter) => letter.toUpperCase()), '>Value', '>Share'],
          parts.map((part) => [part.label, money(part.value, currency), `${part.percent}%`]),
        ),
      );
    },
  });
