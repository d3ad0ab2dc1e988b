import { addDays, type Clock, DAY, dateOf, MINUTE, today, toWall } from '../clock.js';
import { takeDays, takeIsoDays } from './days.js';
import { takeNamedDay } from './named-days.js';
import { bareWeekdayIn, type Days, WEEKDAYS, weekdayOf } from './periods.js';
import { Phrase } from './phrase.js';
import { nextDayWith } from './span.js';
import { inFigures, numberOf, type Times, takeLength, takeTimes } from './times.js';
import { tidied } from './words.js';

/** What a text says about time, and the words that are left. */
export interface When extends Times {
  readonly days?: Days | undefined;
  readonly minutes?: number | undefined;
  readonly allDay?: boolean;
  /** An RRULE. */
  readonly repeat?: string | undefined;
  readonly rest: string;
}

const FREQUENCIES: Readonly<Record<string, string>> = {
  da: 'DAILY',
  we: 'WEEKLY',
  mo: 'MONTHLY',
  ye: 'YEARLY',
  an: 'YEARLY',
};
const code = (weekday: string): string => weekday.slice(0, 2).toUpperCase();

function takeRepeat(phrase: Phrase): string | undefined {
  const weekday = `(?:${WEEKDAYS.join('|')})`;
  const [, step, unit = ''] =
    phrase.take(
      `\\b(?:repeat(?:s|ing)? )?(?:every|each) (other |\\d\\d? |two |three |four )?(weekday|day|week|month|year|${weekday}(?:(?:,| and|, and) ${weekday})*)s?\\b`,
    ) ??
    phrase.take(`\\bon ()(${weekday}s(?: and ${weekday}s)*)\\b`) ??
    phrase.take(
      /\b(?:repeat(?:s|ing)? ()|(?=\w+(?: at| on| recurring| repeating|$)))(daily|weekly|monthly|yearly|annually)\b/,
    ) ??
    [];
  if (!unit) return undefined;
  const days = unit === 'weekday' ? WEEKDAYS.slice(0, 5) : WEEKDAYS.filter((name) => unit.includes(name));
  const interval = step ? `;INTERVAL=${numberOf(step.trim()) || 2}` : '';
  return days.length > 0
    ? `FREQ=WEEKLY${interval};BYDAY=${days.map(code).join()}`
    : `FREQ=${FREQUENCIES[unit.slice(0, 2)]}${interval}`;
}

type Kind = 'ahead' | 'nearest' | 'task' | 'past';

/** Reads days, times, a length and a repetition. A `task` is ahead too, and keeps a length among its words. */
export async function readWhen(text: string, clock: Clock, kind: Kind = 'ahead'): Promise<When> {
  const quotes: string[] = [];
  const phrase = new Phrase(
    tidied(text).replace(/"[^"]*"/g, (quote) => '\uE000'.repeat(Math.sign(quotes.push(quote)))),
  );
  const [, until] =
    (/\b(?:every|each|daily|weekly|monthly|\w+days)\b/i.test(phrase.rest) &&
      phrase.take(/\b(?:until|till|through) (?!\d\d?(?::\d\d)? ?(?:[ap]m|$))((?:(?! at | from ).)+)/)) ||
    [];
  const iso = takeIsoDays(phrase);
  phrase.rest = inFigures(phrase.rest);
  const soon = takeLength(phrase, 'in ') ?? takeLength(phrase, '', ' from now');
  const minutes = kind === 'task' ? undefined : takeLength(phrase, '(?:for |lasting )?');
  const allDay = Boolean(phrase.take(/\b(?:all|whole|full)[ -]day\b/));
  const times = takeTimes(phrase);
  let repeat = takeRepeat(phrase);
  const [, count, unit] = (repeat && phrase.take(/\bfor (?:the next )?(\w+) (day|week|month)s\b/)) || [];
  let days = iso ?? (await takeAnyDays(phrase, clock, kind));
  const isOver = times.time === undefined ? kind === 'task' : nextDayWith(times.time, clock) > today(clock);
  // Said on Friday night, "Friday at 7" is a week away.
  if (
    isOver &&
    days?.[1] === today(clock) &&
    /^(?:ahead|task)$/.test(kind) &&
    bareWeekdayIn(text) !== undefined
  )
    days = [addDays(days[1], 7), addDays(days[1], 7)];
  if (soon !== undefined) {
    const wall = toWall(clock.now().getTime() + soon * MINUTE, clock.timeZone);
    days = [dateOf(wall), dateOf(wall)];
    times.time = Math.floor((wall % DAY) / MINUTE);
  }
  if (repeat && (days || /BYDAY|DAILY/.test(repeat))) {
    const first = firstRepeat(repeat, days?.[0] ?? today(clock));
    const length = numberOf(count) * (unit === 'month' ? 30 : unit === 'week' ? 7 : 1);
    const last = until ? (await readWhen(until, clock)).days?.[1] : length > 0 && addDays(first, length - 1);
    if (last) repeat += `;UNTIL=${last.replaceAll('-', '')}`;
    days = [first, first];
  }
  return {
    ...times,
    days,
    minutes,
    allDay,
    repeat,
    rest: phrase.rest.replace(/\uE000/g, () => quotes.shift() ?? ''),
  };
}

/** A named day counts only when no date is given beside it, as in "Christmas lunch on the 27th". */
async function takeAnyDays(phrase: Phrase, clock: Clock, kind: Kind): Promise<Days | undefined> {
  const without = new Phrase(phrase.rest);
  const named = takeNamedDay(without, today(clock), {
    isPast: kind === 'past' || /\b(?:last|did|was|had)\b/i.test(phrase.rest),
    isStrict: kind === 'past' || kind === 'task',
  });
  const isAhead = kind === 'ahead' || kind === 'task';
  if (!named || (await takeDays(new Phrase(without.rest), clock, isAhead)))
    return takeDays(phrase, clock, isAhead);
  phrase.rest = without.rest;
  return [named, named];
}

function firstRepeat(rule: string, from: string): string {
  const week = [0, 1, 2, 3, 4, 5, 6].map((days) => addDays(from, days));
  return week.find((day) => rule.split('BYDAY=')[1]?.includes(code(WEEKDAYS[weekdayOf(day)] ?? ''))) ?? from;
}

export const saysWhen = ({ days, time, part, minutes, allDay }: When): boolean =>
  Boolean(days || time !== undefined || part || minutes || allDay);
