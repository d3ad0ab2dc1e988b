import { type Action, defineAction } from '@baton/kit';
import type { Frozen } from '@baton/state-contracts';
import { z } from 'zod';
import { cents, type Decimal, dec, sum } from '../ledger/decimal.js';
import { EMPTY_LEDGER, money, report, some, table, text } from '../replies/wording.js';
import { question, readQuestion } from '../requests/question.js';
import { firstMatch } from '../requests/vocabulary.js';
import type { MarketService } from '../sources/online-market.js';
import { nameOf, openSubject, reportFields, whichSecurity } from './report.js';
import { pricesFrom, weighed } from './weights.js';

const by = z.enum(['holding', 'currency', 'account']);
const focus = z.enum(['largest', 'smallest', 'bonds']);
const FOCUS_WORDS: readonly (readonly [z.output<typeof focus>, RegExp])[] = [
  ['smallest', /\b(smallest|least|lowest|tiniest)\b/],
  ['largest', /\b(biggest|largest|most)\b/],
  ['bonds', /\bbonds\b|fixed income|asset class/],
];
const BOND_NAME = /\b(bonds?|treasur\w+|gilts?|fixed income)\b/i;
const allocation = z.object({
  ...reportFields,
  by,
  focus: focus.optional(),
  /** The holdings whose names say that they are bonds. */
  bonds: z.array(z.string()).optional(),
  currency: z.string(),
  total: z.string(),
  prices: z.string(),
  parts: z.array(z.object({ label: z.string(), value: z.string(), percent: z.string() })),
});

function headline({
  parts,
  about,
  bonds = [],
  total,
  currency,
  ...asked
}: Frozen<z.output<typeof allocation>>): string {
  const whole = money(total, currency);
  if (asked.focus === 'bonds') {
    const share = sum(parts.filter(({ label }) => bonds.includes(label)).map(({ percent }) => dec(percent)));
    return `Going by the holdings' names, ${cents(share)}% of ${whole} is in bonds${bonds.length > 0 ? ` (${some(bonds)})` : ''} and ${cents(dec(100).minus(share))}% in stocks and all else.`;
  }
  const part =
    about && asked.by === 'holding'
      ? parts.find(({ label }) => label === about)
      : parts.at(asked.focus === 'smallest' ? -1 : 0);
  if (!part) return `${about} is no part of your ${whole}.`;
  const size = `${part.percent}% of ${whole} (${money(part.value, currency)})`;
  const rank = asked.focus ?? (part === parts[0] ? 'largest' : undefined);
  return rank ? `Your ${rank} ${asked.by} is ${part.label}, at ${size}.` : `${part.label} is ${size}.`;
}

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
      'weights of my holdings',
      'what is my exposure to dollars',
      'my largest holdings',
      'how is the portfolio divided',
      'my mix of stocks versus bonds',
      'smallest position in my portfolio',
      'what proportion of my shares is Intel',
    ],
    input: question.extend({ by: by.optional(), focus: focus.optional() }),
    output: allocation,
    requests: [whichSecurity],
    async read(message, scope) {
      const named = await readQuestion('allocation', message, scope);
      const wanted = firstMatch(FOCUS_WORDS, message);
      const asked = { ...named, focus: wanted, ...(wanted && { security: undefined }) };
      if (/currenc/i.test(message) || (asked.currency && /expos/i.test(message)))
        return { ...asked, security: undefined, currency: undefined, by: 'currency' };
      return {
        ...asked,
        by: /\b(by|per|across|between) (my )?(account|broker)/i.test(message) ? 'account' : 'holding',
      };
    },
    async run(step) {
      const { by: grouping = 'holding', account } = step.input;
      const subject = await openSubject(step, step.input, service);
      if (/\b(sector|industry|country|region|tech)/i.test(step.text))
        subject.common.notes.push('The ledger knows no sectors or countries.');
      const isRanked = step.input.focus === 'largest' || step.input.focus === 'smallest';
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
        about:
          subject.common.about ??
          (isRanked && grouping === 'holding'
            ? parts.at(step.input.focus === 'smallest' ? -1 : 0)?.[0]
            : undefined),
        focus: step.input.focus,
        bonds: held
          .filter(({ position }) => BOND_NAME.test(position.security.name ?? ''))
          .map(({ position }) => nameOf(position)),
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
      const { parts, currency, prices } = output;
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
        text(`${headline(output)} ${prices}`),
        { type: 'chart', kind: 'share', title: `Allocation by ${output.by}`, unit: '%', points },
        table(
          [output.by.replace(/^./, (letter) => letter.toUpperCase()), '>Value', '>Share'],
          parts.map((part) => [part.label, money(part.value, currency), `${part.percent}%`]),
        ),
      );
    },
  });
