import type { Period } from './periods.js';

const NEIGHBOUR =
  /\b(?:(?:the )?(year|quarter|month|one) (before|after|earlier|later)(?: that)?(?! (?:last|\d))|the (previous|prior|following|next) (year|quarter|month))\b/i;
const MONTHS: Record<string, number> = { year: 12, quarter: 3, month: 1 };

/** Reads "the year before" as the calendar period next to `last`. */
export function readNeighbour(message: string, last: Period): { period: Period; rest: string } | undefined {
  const found = NEIGHBOUR.exec(message);
  if (!found || !last.from) return undefined;
  const [year = 0, month = 1] = last.from.split('-').map(Number);
  const unit = (found[1] ?? found[4] ?? '').toLowerCase();
  const spanned = Math.round((Date.parse(last.to ?? '') - Date.parse(last.from)) / 864e5 / 30.4);
  const length = MONTHS[unit] ?? (spanned || 12);
  const step = /before|earlier|previous|prior/i.test(found[0]) ? -length : length;
  const first = month - 1 - ((month - 1) % length) + step;
  const day = (index: number, date: number): string =>
    new Date(Date.UTC(year, index, date)).toISOString().slice(0, 10);
  return {
    period: { from: day(first, 1), to: day(first + length, 0) },
    rest: message.replace(found[0], ' '),
  };
}
