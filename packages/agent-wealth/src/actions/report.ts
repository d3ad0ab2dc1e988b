import { choose, decline, defineRequest, type Scope } from '@baton/kit';
import type { Transaction } from '@baton/state-contracts/wealth';
import { z } from 'zod';
import type { Position } from '../ledger/book.js';
import { cents, type Decimal, plain } from '../ledger/decimal.js';
import type { Known } from '../ledger/market.js';
import { findSecurities, labelOf } from '../ledger/securities.js';
import { addUp } from '../ledger/valuation.js';
import { withFreshQuotes } from '../portfolio/fresh-quotes.js';
import { openPortfolio, type Portfolio } from '../portfolio/portfolio.js';
import type { Question } from '../requests/question.js';
import type { MarketService } from '../sources/online-market.js';

export const whichSecurity = defineRequest({ name: 'which-security', kind: 'choice' });

/** What every report has. `empty` means that there is no ledger to report on. */
export const reportFields = {
  sample: z.boolean(),
  empty: z.boolean(),
  notes: z.array(z.string()),
  /** The one security that the answer is about, which "it" then refers to. */
  about: z.string().optional(),
};
export const sums = z.array(z.object({ amount: z.string(), currency: z.string() }));
export const period = { from: z.string().optional(), to: z.string().optional() };

/** A portfolio, narrowed by a question. */
export interface Subject extends Portfolio {
  only: Position | undefined;
  /** Whether the question named the currency. */
  isCurrencyAsked: boolean;
  /** The fields that every report has. Warnings are added to `notes`. */
  common: { sample: boolean; empty: boolean; notes: string[]; about: string | undefined };
}

export function refuseUnclear({ unclear }: { unclear?: string | undefined }): void {
  if (unclear) decline(`I cannot tell which day "${unclear}" is. Please write it as YYYY-MM-DD.`);
}

/** The position that `query` names. If several fit, the person picks one. */
export async function positionNamed({ book }: Portfolio, query: string): Promise<Position | undefined> {
  const found = findSecurities(
    [...book.positions.values()].map(({ security }) => security),
    query,
  );
  if (found.length < 2) return book.positions.get(found[0]?.id ?? '');
  const options = found.slice(0, 12).map((each) => ({
    value: each.id,
    label: [...new Set([each.symbol, each.name, each.isin])].filter(Boolean).join(', '),
  }));
  return book.positions.get(
    await choose(whichSecurity, { key: query, question: `Which "${query}" do you mean?`, options }),
  );
}

export async function openSubject(scope: Scope, asked: Question, service?: MarketService): Promise<Subject> {
  refuseUnclear(asked);
  const notes: string[] = [];
  const opened = await openPortfolio(scope, asked);
  const empty =
    opened.book.entries.length === 0 && (!asked.to || (await openPortfolio(scope)).book.entries.length === 0);
  const only = asked.security ? await positionNamed(opened, asked.security) : undefined;
  if (asked.security && !only && !empty)
    decline(
      `You hold none: your ledger has nothing for "${asked.security}"${asked.to ? ` up to ${opened.today}` : ''}.`,
    );
  const portfolio = await withFreshQuotes(scope, opened, service, notes);
  return {
    ...portfolio,
    only,
    isCurrencyAsked: asked.currency !== undefined,
    common: { sample: opened.isSample, empty, notes, about: only && nameOf(only) },
  };
}

/** Totals in the report's currency, with a note for each rate that is missing. */
export function totalsOf(
  { market, currency, isCurrencyAsked, common }: Subject,
  amounts: readonly { amount: Decimal; currency: string; date: string }[],
): z.output<typeof sums> {
  const totals = addUp(amounts, currency, market);
  const apart = totals.map(([unit]) => unit).filter((unit) => unit !== currency);
  const note = `No rate to ${currency} is on file for ${apart.join(', ')}, so those sums stand apart. Import a list of rates, or set BATON_ONLINE=1.`;
  if (apart.length > 0 && (isCurrencyAsked || totals.length > 1) && !common.notes.includes(note))
    common.notes.push(note);
  return totals.map(([unit, amount]) => ({ amount: cents(amount), currency: unit }));
}

export const known = z.object({
  value: z.string(),
  currency: z.string(),
  date: z.string(),
  source: z.string(),
});

/** A price or rate as reported: four places, or six digits for a small one. */
export const knownOf = ({ value, currency, date, source }: Known): z.output<typeof known> => ({
  value: value.lt(10) ? plain(value.toSignificantDigits(6)) : plain(value, 4),
  currency,
  date,
  source,
});

export const nameOf = ({ security }: Position): string => labelOf(security);

/** The transactions that a question covers, oldest first. */
export const entriesOf = ({ book, only }: Subject, { from = '', account }: Question): Transaction[] =>
  book.entries.filter(
    (entry) =>
      entry.date >= from &&
      entry.account === (account ?? entry.account) &&
      (!only || book.securityOf(entry) === only.security),
  );
