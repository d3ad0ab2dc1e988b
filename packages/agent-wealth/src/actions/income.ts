import { defineAction } from '@baton/kit';
import type { Transaction } from '@baton/state-contracts/wealth';
import { z } from 'zod';
import { cents, type Decimal, dec, ZERO } from '../ledger/decimal.js';
import { labelOf } from '../ledger/securities.js';
import { question, questionReader } from '../reading/question.js';
import {
  EMPTY_LEDGER,
  grouped,
  money,
  periodText,
  report,
  some,
  table,
  text,
  totalText,
} from '../wording.js';
import { openSubject, period, reportFields, sums, totalsOf, whichSecurity } from './report.js';

const kind = z.enum(['dividends', 'interest', 'income', 'fees', 'taxes']);
type Kind = z.output<typeof kind>;
const WORDS: readonly (readonly [Kind, RegExp])[] = [
  ['dividends', /\bdiv|payout|distribution/i],
  ['fees', /\bfee|commis|charge|costs/i],
  ['taxes', /\btax/i],
  ['interest', /interest|coupon|staking/i],
  ['income', /income/i],
];
const { read, claim } = questionReader('income', /\b(divid\w+|pa(id|y) me)\b/i);

export const incomeAction = defineAction({
  name: 'income',
  description: 'Dividends and interest received, or fees and taxes paid, in a period.',
  examples: [
    'How much did I get in dividends this year?',
    'show my dividends',
    'dividend income in 2023',
    'what dividends has Coca-Cola paid me',
    'how much interest did I earn',
    'passive income from my investments last month',
    'which of my stocks pay me the most',
    'total payouts and distributions received',
    'how much have I paid in broker fees',
    'trading commissions last year',
    'how much withholding tax did I pay',
    'my staking rewards',
    'bond coupons received',
  ],
  input: question.extend({ kind: kind.optional() }),
  output: z.object({
    ...reportFields,
    ...period,
    kind,
    /** Income is after the tax withheld. */
    total: sums,
    withheld: sums,
    lines: z.array(
      z.object({ security: z.string(), amount: z.string(), withheld: z.string(), currency: z.string() }),
    ),
  }),
  requests: [whichSecurity],
  claim,
  async read(message, scope) {
    const said = /divid.*interest|interest.*divid/i.test(message)
      ? 'income'
      : WORDS.find(([, words]) => words.test(message))?.[0];
    const before =
      scope.previous?.action === 'income' ? kind.safeParse(scope.previous.input.kind).data : undefined;
    return { ...(await read(message, scope)), kind: said ?? before ?? 'dividends' };
  },
  async run(step) {
    const { from, to, account, kind: wanted = 'dividends' } = step.input;
    const subject = await openSubject(step, step.input);
    const { book, only, common } = subject;
    const entries = book.entries.filter(
      (entry) =>
        entry.date >= (from ?? '') &&
        entry.account === (account ?? entry.account) &&
        (!only || book.securityOf(entry) === only.security),
    );
    const pays = ({ type }: Transaction): boolean =>
      (type === 'dividend' && wanted !== 'interest') || (type === 'interest' && wanted !== 'dividends');
    const dayOf = (entry: Transaction): string => `${book.securityOf(entry)?.id} ${entry.date}`;
    const payDays = new Set(entries.filter((entry) => pays(entry) && book.securityOf(entry)).map(dayOf));
    const unvalued = new Set<string>();

    /** What an entry adds, and the tax withheld from it. A tax row is withheld from a payout on the same day. */
    const share = (entry: Transaction): [Decimal, Decimal] | undefined => {
      const cash = dec(entry.amount ?? 0);
      if (wanted === 'fees' || wanted === 'taxes') {
        const type = wanted === 'fees' ? 'fee' : 'tax';
        const paid = entry.type === type ? cash.neg() : dec(entry[type] ?? 0);
        return paid.isZero() ? undefined : [paid, ZERO];
      }
      if (entry.type === 'tax') return payDays.has(dayOf(entry)) ? [cash, cash.neg()] : undefined;
      if (!pays(entry)) return undefined;
      if (!entry.quantity || entry.price)
        return [cash.plus(dec(entry.quantity ?? 0).times(entry.price ?? 0)), dec(entry.tax ?? 0)];
      unvalued.add(labelOf(entry));
      return undefined;
    };
    const lines = new Map<
      string,
      { security: string; amount: Decimal; withheld: Decimal; currency: string }
    >();
    const shares = entries.flatMap((entry) => {
      const [amount, withheld = ZERO] = share(entry) ?? [];
      if (!amount) return [];
      const { currency, date } = entry;
      const security = labelOf(book.securityOf(entry) ?? { name: `Cash (${entry.account})` });
      const before = lines.get(security + currency);
      lines.set(security + currency, {
        security,
        currency,
        amount: amount.plus(before?.amount ?? 0),
        withheld: withheld.plus(before?.withheld ?? 0),
      });
      return [{ amount, withheld, currency, date }];
    });
    if (unvalued.size > 0)
      common.notes.push(`Payouts in units with no price are left out: ${some([...unvalued])}.`);
    const taxed = shares
      .filter(({ withheld }) => !withheld.isZero())
      .map((each) => ({ ...each, amount: each.withheld }));
    return {
      ...common,
      from,
      to,
      kind: wanted,
      total: totalsOf(subject, shares),
      withheld: totalsOf({ ...subject, common: { ...common, notes: [] } }, taxed),
      lines: [...lines.values()]
        .sort((one, other) => other.amount.comparedTo(one.amount))
        .map((line) => ({ ...line, amount: cents(line.amount), withheld: cents(line.withheld) })),
    };
  },
  present(output) {
    const { kind: what, total, withheld, lines } = output;
    if (output.empty) return [EMPTY_LEDGER];
    if (lines.length === 0) return report(output, text(`Your ledger shows no ${what}${periodText(output)}.`));
    const verb = what === 'fees' || what === 'taxes' ? 'paid' : 'received';
    const taxed = withheld.length > 0;
    return report(
      output,
      text(
        `You ${verb} ${totalText(total)} in ${what}${periodText(output)}${taxed ? `, after ${totalText(withheld)} of tax withheld` : ''}.`,
      ),
      table(
        ['Holding', verb === 'paid' ? '>Paid' : '>Received', ...(taxed ? ['>Withheld'] : [])],
        lines.map((line) => [
          line.security,
          money(line.amount, line.currency),
          ...(taxed ? [grouped(line.withheld)] : []),
        ]),
      ),
    );
  },
});
