import { BatonError } from '@baton/state-contracts';
import { addDays, dateOf, isRealDate } from '../clock.js';
import type { Phrase } from './phrase.js';
import { numberOf } from './times.js';

export const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
export const ANY_MONTH = `\\b(?:${MONTHS.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join('|')}|sept)\\b`;
/** The first day, and the last. */
export type Days = readonly [string, string];

export const weekdayOf = (date: string): number => (new Date(date).getUTCDay() + 6) % 7;
export const dayIn = (year: number, month: number, day: number): string => dateOf(Date.UTC(year, month, day));
export const months = (year: number, month: number, count = 1): Days => [
  dayIn(year, month, 1),
  dayIn(year, month + count, 0),
];

export function realDate(date: string): string {
  if (isRealDate(date)) return date;
  throw new BatonError('invalid_date', `There is no date ${date}.`, { hint: 'Check the day and the month.' });
}

export function takePeriod(phrase: Phrase, now: string): Days | undefined {
  const [year, month] = [Number(now.slice(0, 4)), Number(now.slice(5, 7)) - 1];
  const monday = addDays(now, -weekdayOf(now));
  const [, way, count, unit] =
    phrase.take(
      /\b(next|coming|last|past) (\d{1,3}|two|three|four|five|six|seven|eight|nine|ten|twelve|thirty|few|couple(?: of)?) (day|week|month)s?\b/,
    ) ?? [];
  if (unit) {
    const days = (numberOf(count) || (count === 'few' ? 3 : 2)) * ({ day: 1, week: 7 }[unit] ?? 30);
    return /last|past/.test(way ?? '') ? [addDays(now, -days), now] : [now, addDays(now, days)];
  }
  const [, which = '', period, afterNext] =
    phrase.take(
      /\b(this coming|this|next|last|previous|coming|upcoming|current|rest of (?:the|this|my)|the|my) (weekend|week|month|year)( after next)?(?='?s?\b)(?! (?:after|before|of)\b)/,
    ) ?? [];
  const step = afterNext ? 2 : /last|previous/.test(which) ? -1 : Number(which === 'next');
  if (period === 'weekend') return [addDays(monday, 7 * step + 5), addDays(monday, 7 * step + 6)];
  if (period === 'week' && which.includes('coming')) return [now, addDays(now, 7)];
  if (period) {
    const week: Days = [addDays(monday, 7 * step), addDays(monday, 7 * step + 6)];
    const whole =
      period === 'week' ? week : period === 'month' ? months(year, month + step) : months(year + step, 0, 12);
    const [, weekday] = (period === 'week' && phrase.take(`\\b(${WEEKDAYS.join('|')})\\b`)) || [];
    const day = weekday && addDays(week[0], WEEKDAYS.indexOf(weekday));
    return day ? [day, day] : [which.startsWith('rest') ? now : whole[0], whole[1]];
  }
  if (
    !new RegExp(
      `${ANY_MONTH}\\.? (?:the )?\\d\\d?(?!\\d)|\\d(?:st|nd|rd|th)? (?:of )?${ANY_MONTH}`,
      'i',
    ).test(phrase.rest)
  ) {
    const [, name, given] =
      phrase.take(`\\b(${ANY_MONTH})(?: of|,)? (\\d{4})\\b`) ??
      phrase.take(`(?:^|\\b(?:in|for|during|of|this|next|about|and) )(${ANY_MONTH})(?! i\\b)`) ??
      [];
    const index = MONTHS.findIndex((known) => known.startsWith(name ?? '?'));
    if (index >= 0) return months(given ? Number(given) : year + Math.ceil((month - 2 - index) / 12), index);
  }
  const [, named, namedMonth] =
    phrase.take(/\b(\d{4})-(0[1-9]|1[0-2])\b/) ?? phrase.take(/\b(?:in|during) ((?:19|20)\d\d)\b/) ?? [];
  return named ? months(Number(named), Number(namedMonth ?? 1) - 1, namedMonth ? 1 : 12) : undefined;
}

/** The day of the week, from 0, when a text names it with nothing to say which week. */
export function bareWeekdayIn(text: string): number | undefined {
  const dated = `\\b(?:this|next|last|coming|week|today|tonight|tomorrow)\\b|\\d(?:st|nd|rd|th)|\\d[/-]\\d|${ANY_MONTH}`;
  const at = WEEKDAYS.findIndex((name) => text.toLowerCase().includes(name));
  return at < 0 || new RegExp(dated, 'i').test(text) ? undefined : at;
}
