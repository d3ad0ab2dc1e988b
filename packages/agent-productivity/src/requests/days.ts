import { BatonError } from '@baton/state-contracts';
import { addDays, type Clock, dateOf, isRealDate, today } from '../clock.js';
import type { Phrase } from './phrase.js';
import { numberOf } from './times.js';
import { ORDINALS } from './words.js';

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const ANY_MONTH = `\\b(?:${MONTHS.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join('|')}|sept)\\b`;
export const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
const LATER_ORDINALS =
  'eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth'.split(
    ' ',
  );
const DAY_WORDS = [...ORDINALS, ...LATER_ORDINALS];

/** The first day, and the last. */
export type Days = readonly [string, string];

export const weekdayOf = (date: string): number => (new Date(date).getUTCDay() + 6) % 7;
const dayIn = (year: number, month: number, day: number): string => dateOf(Date.UTC(year, month, day));
const months = (year: number, month: number, count = 1): Days => [
  dayIn(year, month, 1),
  dayIn(year, month + count, 0),
];

function realDate(date: string): string {
  if (isRealDate(date)) return date;
  throw new BatonError('invalid_date', `There is no date ${date}.`, { hint: 'Check the day and the month.' });
}

function takePeriod(phrase: Phrase, now: string): Days | undefined {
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

/** ISO dates, which are taken before times so that their dashes are not read as a range. */
export function takeIsoDays(phrase: Phrase): Days | undefined {
  phrase.rest = phrase.rest.replace(/(\d{4}-\d\d-\d\d)T(\d\d:\d\d)(?::\d\d)?/g, '$1 $2');
  const date = '(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)\\b';
  const found = phrase.take(`\\b${date}(?: ?(?:to|until|till|through|and|-|–|\\.\\.) ?${date})?`);
  const at = (start: number): string =>
    realDate([0, 1, 2].map((part) => found?.[start + part]?.padStart(2, '0')).join('-'));
  return found && ([at(1), at(found[4] ? 4 : 1)].sort() as [string, string]);
}

/** The days that a phrase names. With `ahead`, a date without a year is the next such date, and otherwise the nearest. */
export async function takeDays(phrase: Phrase, clock: Clock, ahead: boolean): Promise<Days | undefined> {
  const now = today(clock);
  if (phrase.take(/\b(?:rest|end) of (?:the |my )?day\b/)) return [now, now];
  phrase.rest = phrase.rest
    .replace(/\b(?:next|coming) fortnight\b/i, 'next 2 weeks')
    .replace(/\b(?:the )?end of (?=(?:the|this|next) (?:week|month|year))/i, '')
    .replace(/(?<!\b(?:this|next|last|the|coming|my|previous|upcoming) )\bweekend\b/i, 'this weekend')
    .replace(new RegExp(`\\bthe (\\d\\d?) of (?=${ANY_MONTH})`, 'i'), '$1 ')
    .replace(/(?<=\b(?:on|\w+day) )(?=\d\d?(?:st|nd|rd|th)\b)/i, 'the ');
  const spoken = `(?:(twenty|thirty) )?(${DAY_WORDS.join('|')}|thirtieth)`;
  const figure = (_: string, tens = '', unit = ''): string =>
    `${(tens ? numberOf(tens) : 0) + (DAY_WORDS.indexOf(unit.toLowerCase()) + 1 || 30)}th`;
  phrase.rest = phrase.rest
    .replace(
      new RegExp(
        `(?<=${ANY_MONTH} (?:the )?|\\b(?:on|for|by|to) the )${spoken}\\b(?! (?:one|floor|time))`,
        'gi',
      ),
      figure,
    )
    .replace(new RegExp(`\\b${spoken}(?= (?:of )?${ANY_MONTH})`, 'gi'), figure)
    .replace(new RegExp(`(${ANY_MONTH}) the (?=\\d)`, 'gi'), '$1 ');

  const [, inMonth, which] =
    phrase.take(
      `\\bthe (\\d\\d?)(?:st|nd|rd|th)(?: of (this|next) month|\\b(?! (?:of|one|floor|${ANY_MONTH})))(?<!${ANY_MONTH}.*)`,
    ) ?? [];
  if (inMonth) {
    const isNext = which ? which === 'next' : Number(inMonth) < Number(now.slice(8));
    const day = realDate(
      `${months(Number(now.slice(0, 4)), Number(now.slice(5, 7)) - Number(!isNext))[0].slice(0, 8)}${inMonth.padStart(2, '0')}`,
    );
    phrase.take(`\\b(?:${WEEKDAYS.join('|')})\\b`);
    return [day, day];
  }
  const [, weeks, weekday] =
    phrase.take(`\\b(a|one|two|three) weeks? (?:on|from) (${WEEKDAYS.join('|')}|today|tomorrow)\\b`) ?? [];
  if (weekday) {
    const gap = { today: 0, tomorrow: 1 }[weekday] ?? (WEEKDAYS.indexOf(weekday) - weekdayOf(now) + 7) % 7;
    const day = addDays(now, gap + 7 * numberOf(weeks));
    return [day, day];
  }
  const [, shift] = phrase.take(/\bday (after tomorrow|before yesterday)\b/) ?? [];
  if (shift) return [0, 0].map(() => addDays(now, shift.startsWith('after') ? 2 : -2)) as [string, string];
  return takePeriod(phrase, now) ?? takeDates(phrase, clock, ahead);
}

async function takeDates(phrase: Phrase, clock: Clock, ahead: boolean): Promise<Days | undefined> {
  const chrono = await import('chrono-node/en');
  const now = today(clock);
  const isPast = /\b(?:last|ago|yesterday|did|was|were|had|since)\b/i.test(phrase.rest);
  const forwardDate = !isPast && (ahead || !/\d/.test(phrase.rest));
  // Only the parts of a result are used, so the reference is the person's date on this process's own clock.
  const reference = new Date(`${now}T03:00`);
  // 3/4 is in April outside the Americas. The day-first parser is kept to such dates: it takes "May 20" for 2020.
  const isDayFirst = /\d[/.]\d/.test(phrase.rest) && !clock.timeZone.startsWith('America/');
  const results = (isDayFirst ? chrono.GB : chrono.casual)
    .parse(phrase.rest, reference, { forwardDate })
    .filter(
      ({ start, text }) =>
        (start.isCertain('day') || start.isCertain('weekday')) &&
        !/^(?:(?:right )?now|sun|for .*|(?:the|an?) (?!.*(?:from|ago|\d)).*)$/i.test(text),
    );
  const [first, second] = results;
  if (!first) {
    const [named] =
      phrase.take(
        `\\b${ANY_MONTH} \\d\\d?(?:th|st|nd|rd)?\\b|\\b\\d\\d?(?:th|st|nd|rd)? (?:of )?${ANY_MONTH}`,
      ) ?? [];
    if (named) realDate(named);
    return undefined;
  }
  const dayOf = (parts: typeof first.start): string =>
    dayIn(parts.get('year') ?? 0, (parts.get('month') ?? 1) - 1, parts.get('day') ?? 1);
  const isJoined =
    second &&
    /^\s*(?:and|or|to|through|until|,)\s*$/i.test(
      phrase.rest.slice(first.index + first.text.length, second.index),
    );
  const last = isJoined ? second : first;
  phrase.cut(first.index, last.index + last.text.length - first.index);
  return [dayOf(first.start), dayOf(last.end ?? last.start)].sort() as [string, string];
}
