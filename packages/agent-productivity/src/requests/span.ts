import {
  addDays,
  type Clock,
  DAY,
  dateOf,
  instantOf,
  isDate,
  isoAt,
  MINUTE,
  today,
  toInstant,
  toWall,
} from '../clock.js';
import type { When } from './when.js';

export const momentAt = (day: string, minutes: number, zone: string): string =>
  isoAt(toInstant(Date.parse(day) + minutes * MINUTE, zone), zone);

/** Today, or tomorrow once that time has passed. */
export function nextDayWith(time: number, clock: Clock): string {
  const isPast = Date.parse(momentAt(today(clock), time, clock.timeZone)) < clock.now().getTime();
  return addDays(today(clock), Number(isPast));
}

export interface Span {
  readonly start: string;
  readonly end: string;
}

/** The span that a text gives. What it leaves out comes from `base`, and an event lasts an hour unless it says. */
export function spanFrom(when: When, clock: Clock, base?: Span): Span | undefined {
  const zone = clock.timeZone;
  const timed = base && !isDate(base.start) ? base : undefined;
  const began = timed && toWall(instantOf(timed.start, zone), zone);
  const time =
    when.time ?? (when.allDay || began === undefined ? undefined : timeWithin(when, (began % DAY) / MINUTE));
  const day =
    when.days?.[0] ??
    (began === undefined ? base?.start : dateOf(began)) ??
    (time === undefined ? undefined : nextDayWith(time, clock));
  if (!day) return undefined;
  if (time === undefined) {
    if (!when.allDay && !base) return undefined;
    const kept = base && !timed ? (Date.parse(base.end) - Date.parse(base.start)) / DAY : 1;
    const last = when.days && when.days[1] > day ? when.days[1] : addDays(day, kept - 1);
    return { start: day, end: addDays(last, 1) };
  }
  const start = momentAt(day, time, zone);
  if (when.endTime !== undefined) {
    return { start, end: momentAt(addDays(day, Number(when.endTime <= time)), when.endTime, zone) };
  }
  const kept = timed && instantOf(timed.end, zone) - instantOf(timed.start, zone);
  return {
    start,
    end: isoAt(Date.parse(start) + ((when.minutes ?? 0) * MINUTE || kept || 60 * MINUTE), zone),
  };
}

/** A time stays as it is unless another part of the day was asked for. */
function timeWithin({ part }: When, time: number): number {
  return !part || (time >= part[0] && time < part[1]) ? time : usualTime(part);
}

export const usualTime = ([from, to]: readonly [number, number]): number =>
  from < 540 ? Math.min(540, to - 60) : from + 60;
