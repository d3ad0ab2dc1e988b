import { defineAction } from '@baton/kit';
import type { Transaction } from '@baton/state-contracts/wealth';
import { z } from 'zod';
import { cents, type Decimal, dec, ZERO } from '../ledger/decimal.js';
import { labelOf } from '../ledger/securities.js';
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
} from '../replies/wording.js';
import { question, readQuestion } from '../requests/question.js';
import { firstMatch } from '../requests/vocabulary.js';
import { entriesOf, openSubject, period, reportFields, sums, totalsOf, whichSecurity } from './report.js';

const kind = z.enum(['dividends', 'interest', 'income', 'fees', 'taxes']);
type Kind = z.output<typeof kind>;
const WORDS: readonly (readonly [Kind, RegExp])[] = [
  ['taxes', /withh[oe]ld|\btax(es)? (did|have|was|paid)\b/],
  ['dividends', /\bdiv|payout|distribution/i],
  ['fees', /\bfee|comm?is|charge|costs|(pay|paid) (to )?(my|the) broker/i],
  ['taxes', /\btax/i],
  ['interest', /interest|coupon|staking/i],
  ['income', /income/i],
];
const focus = z.enum(['largest', 'latest', 'yearly']);
const FOCUS_WORDS: readonly (readonly [z.output<typeof focus>, RegExp])[] = [
  ['yearly', /\b(per|by|each|every) year\b|\byearly\b/],
  ['latest', /\bwhens?\b|\bnext\b|\blatest\W*$|\b(last|latest|most recent) (div|pay|fee)/],
  ['largest', /\b(most|biggest|largest|best|highest|top)\b/],
];

export const incomeAction = defineAction({
  name: 'income',
  description: 'Dividends and interest received, or fees and taxes paid, in a period.',
  examples: [
    'What did I get in dividends?',
    'show my dividends',
    'dividend income in 2023',
    'dividends from Coca-Cola',
    'how much interest did I earn',
    'passive income from my investments',
    'which of my stocks has the highest dividend',
    'payouts and distributions received',
    'my broker fees so far',
    'commission on my trades',
    'withholding tax on my dividends',
    'my staking rewards',
    'bond coupons received',
  ],
  input: question.extend({ kind: kind.optional(), focus: focus.optional() }),
  output: z.object({
    ...reportFields,
    ...period,
    kind,
    focus: focus.optional(),
    years: z.array(z.object({ year: z.string(), total: sums })).optional(),
    latest: z
      .object({ security: z.string(), date: z.string(), amount: z.string(), currency: z.string() })
      .optional(),
    /** Income is after the tax withheld. */
    total: sums,
    withheld: sums,
    lines: z.array(
      z.object({ security: z.string(), amount: z.string(), withheld: z.string(), currency: z.string() }),
    ),
  }),
  requests: [whichSecurity],
  async read(message, scope) {
    const said = /divid.*interest|interest.*divid/i.test(message) ? 'income' : firstMatch(WORDS, message);
    const before =
      scope.previous?.action === 'income' ? kind.safeParse(scope.previous.input.kind).data : undefined;
    const asked = await readQuestion('income', message, scope);
    return { ...asked, kind: said ?? before ?? 'dividends', focus: firstMatch(FOCUS_WORDS, message) };
  },
  async run(step) {
    const { from, to, kind: wanted = 'dividends' } = step.input;
    const subject = await openSubject(step, step.input);
    const { book, common } = subject;
    const entries = entriesOf(subject, step.input);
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
      return [{ amount, withheld, currency, date, security }];
    });
    if (unvalued.size > 0)
      common.notes.push(`Payouts in units with no price are left out: ${some([...unvalued])}.`);
    const taxed = shares
      .filter(({ withheld }) => !withheld.isZero())
      .map((each) => ({ ...each, amount: each.withheld }));
    if (/\b(next|upcoming)\b/i.test(step.text))
      common.notes.push('I know only past payments, not those to come.');
    const latest = shares.findLast(({ amount }) => amount.gt(0));
    return {
      ...common,
      focus: step.input.focus,
      years:
        step.input.focus === 'yearly'
          ? [...new Set(shares.map(({ date }) => date.slice(0, 4)))].map((year) => ({
              year,
              total: totalsOf(
                subject,
                shares.filter(({ date }) => date.startsWith(year)),
              ),
            }))
          : undefined,
      latest: latest && {
        security: latest.security,
        date: latest.date,
        currency: latest.currency,
        amount: cents(latest.amount),
      },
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
    const { kind: what, total, withheld, lines, latest, about } = output;
    const scope = `${about ? ` ${what === 'fees' || what === 'taxes' ? 'on' : 'from'} ${about}` : ''}${periodText(output)}`;
    if (output.empty) return [EMPTY_LEDGER];
    const [top] = lines;
    if (!top) return report(output, text(`Your ledger shows no ${what}${scope}.`));
    const verb = what === 'fees' || what === 'taxes' ? 'paid' : 'received';
    const taxed = withheld.length > 0;
    const leads = {
      yearly: `${output.years?.map(({ year, total: sum }) => `${year}: ${totalText(sum)}`).join('; ')}. `,
      largest: `${top.security} ${verb === 'paid' ? 'cost' : 'paid'} the most: ${money(top.amount, top.currency)}. `,
      latest: latest
        ? `The latest was ${money(latest.amount, latest.currency)} for ${latest.security} on ${latest.date}. `
        : '',
    };
    return report(
      output,
      text(
        `${output.focus ? leads[output.focus] : ''}You ${verb} ${totalText(total)} in ${what}${scope}${taxed ? `, after ${totalText(withheld)} of tax withheld` : ''}.`,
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
