import { BatonError } from '@baton/state-contracts';
import { DAY, HOUR, isRealDate, MINUTE } from '../clock.js';
import { allOf, type Component, firstOf, type Property, parameterOf, wordOf } from './components.js';
import { findZone, namedZone, UTC, wallIn, type Zone } from './zones.js';

/** A DATE or DATE-TIME value. */
export interface Time {
  readonly wall: number;
  readonly zone: Zone;
  readonly isDate: boolean;
  /** With no zone of its own, it is in the person's. */
  readonly isFloating: boolean;
  /** The end of a PERIOD. */
  readonly until?: string;
}

/** The calendar that defines an event's zones, and the person's own zone. */
export interface Setting {
  readonly calendar: Component;
  readonly timeZone: string;
}

export const unreadable = (what: string): BatonError =>
  new BatonError('invalid_calendar', what, { hint: 'Correct the event, or export the calendar again.' });

export const instantAt = ({ wall, zone }: Time): number => zone(wall);

export function readTime(text: string, zoneId: string | undefined, { calendar, timeZone }: Setting): Time {
  const [value = '', until] = text.trim().split('/');
  const [, year, month, day, hour, minute, second = '00', utc] =
    /^(\d{4})-?(\d\d)-?(\d\d)(?:T(\d\d):?(\d\d):?(\d\d)?(?:\.\d+)?)?(Z)?$/i.exec(value) ?? [];
  const date = `${year}-${month}-${day}`;
  const wall = Date.parse(`${date}T${hour ?? '00'}:${minute ?? '00'}:${second === '60' ? '59' : second}Z`);
  if (!isRealDate(date) || Number.isNaN(wall))
    throw unreadable(`"${value.slice(0, 40)}" is not a date or a time.`);
  const own = hour === undefined ? undefined : utc ? UTC : zoneId ? findZone(zoneId, calendar) : undefined;
  return { wall, zone: own ?? namedZone(timeZone), isDate: hour === undefined, isFloating: !own, until };
}

const readProperty = (found: Property, setting: Setting): Time[] =>
  found.value
    .split(',')
    .filter((value) => value.trim())
    .map((value) => readTime(value, parameterOf(found, 'TZID'), setting));

/** Every value of every property of that name. */
export const timesOf = (event: Component, name: string, setting: Setting): Time[] =>
  allOf(event, name).flatMap((found) => readProperty(found, setting));

/** Days follow the wall clock over a change of offset; hours do not. */
export interface Length {
  readonly days: number;
  readonly exact: number;
}

export function readDuration(text: string): Length {
  const parts = /^([+-])?P(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?$/i.exec(text.trim());
  if (!parts) throw unreadable(`"${text.slice(0, 40)}" is not a duration.`);
  const [weeks = 0, days = 0, hours = 0, minutes = 0, seconds = 0] = parts
    .slice(2)
    .map((part) => Number(part ?? 0));
  if (parts[1] === '-') return { days: 0, exact: 0 };
  return { days: weeks * 7 + days, exact: hours * HOUR + minutes * MINUTE + seconds * 1000 };
}

/** An event's start and length. */
export function spanOf(event: Component, setting: Setting): { start: Time; length: Length } {
  const [given] = timesOf(event, 'DTSTART', setting);
  if (!given) throw unreadable('It has no start (DTSTART).');
  // Outlook writes all-day events as midnight to midnight, with a flag.
  const isDate =
    given.isDate || (wordOf(event, 'X-MICROSOFT-CDO-ALLDAYEVENT') === 'TRUE' && given.wall % DAY === 0);
  const start = { ...given, isDate };
  const [end] = timesOf(event, 'DTEND', setting);
  const duration = end ? undefined : firstOf(event, 'DURATION');
  const { days, exact } = duration ? readDuration(duration.value) : { days: 0, exact: 0 };
  if (isDate) {
    const whole = Math.ceil(end ? (end.wall - start.wall) / DAY : days + exact / DAY);
    return { start, length: { days: Math.max(1, whole), exact: 0 } };
  }
  const ends = end && (end.isFloating ? start.zone(end.wall) : instantAt(end));
  return {
    start,
    length: ends === undefined ? { days, exact } : { days: 0, exact: Math.max(0, ends - instantAt(start)) },
  };
}

/** The wall time, in the zone of a series, of the instance that an EXDATE, RDATE or RECURRENCE-ID names. */
export function instanceAt(time: Time, series: Time): number {
  const midnight = Math.floor(time.wall / DAY) * DAY;
  // Exchange names a day by its midnight in some zone, which in UTC may be late on the day before.
  if (series.isDate) return time.zone === UTC && time.wall - midnight > 12 * HOUR ? midnight + DAY : midnight;
  if (time.isDate) return midnight + (((series.wall % DAY) + DAY) % DAY);
  return time.isFloating || time.zone === series.zone ? time.wall : wallIn(series.zone, instantAt(time));
}
