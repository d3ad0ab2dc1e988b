import type { Reading } from '@baton/kit';
import { z } from 'zod';
import { addDays, MINUTE, timeOf, today } from '../clock.js';
import { type Days, weekdayOf } from '../requests/periods.js';
import { FOLLOW_UP_HOUR, isOnlyPeriod } from '../requests/time-words.js';
import { readWhen } from '../requests/when.js';
import { follows } from './follows.js';

const time = z.string().regex(/^(?:[01]\d|2[0-3]):[0-5]\d$/);

export const period = z.object({
  from: z.iso.date().optional(),
  to: z.iso.date().optional().describe('The last day, included'),
  after: time.optional().describe('HH:MM'),
  before: time.optional().describe('HH:MM'),
});

/** The period that a request names. "The day after" counts from the last one that was shown. */
export async function readPeriod(
  text: string,
  scope: Reading,
): Promise<z.output<typeof period> & { rest: string; minutes?: number }> {
  const when = await readWhen(text.replace(FOLLOW_UP_HOUR, 'at '), scope, 'nearest');
  const shown = follows(scope, 'agenda', 'free-time')
    ? period.safeParse(scope.previous?.data).data
    : undefined;
  const [step, unit, way] =
    /\b(?:(?:following|previous|next(?= day)) (?=day|week)(\w+)|(?:day|week) (after|before)(?: that)?\W*$)/i.exec(
      text,
    ) ?? [];
  let days: Days | undefined = when.days;
  if (step && shown?.from && shown.to) {
    const by = (/week/i.test(unit ?? step) ? 7 : 1) * (/before|previous/i.test(way ?? step) ? -1 : 1);
    days = [addDays(shown.from, by), addDays(Math.abs(by) === 7 ? shown.to : shown.from, by)];
  } else if (shown?.from && isOnlyPeriod(text) && /\brest of (?:the|that) week\b/i.test(text)) {
    days = [shown.from, addDays(shown.from, 6 - weekdayOf(shown.from))];
  } else if (!days && (when.time !== undefined || (when.part && !/\b(?:next|when)\b/i.test(text)))) {
    days = [0, 0].map(() => (isOnlyPeriod(text) && shown?.from) || today(scope)) as [string, string];
  }
  const [after, before] =
    when.time === undefined
      ? (when.part ?? [])
      : [when.time, when.endTime ?? when.time + (when.minutes ?? 60)];
  const clock = (minutes?: number): string | undefined =>
    minutes === undefined || minutes >= 1440 ? undefined : timeOf(minutes * MINUTE);
  return {
    ...{ from: days?.[0], to: days?.[1], after: clock(after), before: clock(before), minutes: when.minutes },
    rest: isOnlyPeriod(text) ? '' : when.rest,
  };
}
