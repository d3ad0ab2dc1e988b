import type { Block } from '@baton/kit';
import { addDays, instantOf, isDate, isoAt } from './clock.js';

export const say = (text: string): Block => ({ type: 'text', text });
export const note = (text: string): Block => ({ type: 'text', text, tone: 'note' });
export const warn = (text: string): Block => ({ type: 'text', text, tone: 'warning' });

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
export const clipped = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1).replace(/[\uD800-\uDBFF]$/, '')}…` : text;

/** "Mon 2 Mar 2026", with the time as it is written if there is one. */
export function dayName(moment: string): string {
  const day = new Date(moment.slice(0, 10)).toUTCString().slice(0, 16).replace(/, 0?/, ' ');
  return isDate(moment) ? day : `${day} ${moment.slice(11, 16)}`;
}

export const periodName = (from: string, to: string): string =>
  from === to ? `on ${dayName(from)}` : `from ${dayName(from)} to ${dayName(to)}`;

/** When an event is, in the person's zone. */
export function spanName({ start, end }: { start: string; end: string }, zone: string): string {
  if (isDate(start)) {
    const last = addDays(end, -1);
    return `${dayName(start)}${last > start ? ` to ${dayName(last)}` : ''}, all day`;
  }
  const [from, to] = [isoAt(instantOf(start, zone), zone), isoAt(instantOf(end, zone), zone)];
  return `${dayName(from)}${from.slice(0, 10) === to.slice(0, 10) ? `–${to.slice(11, 16)}` : ` to ${dayName(to)}`}`;
}
