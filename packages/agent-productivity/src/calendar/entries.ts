import type { CalendarEntry } from '@baton/state-contracts/productivity';
import { DAY, dateOf } from '../clock.js';
import {
  allOf,
  type Component,
  childrenOf,
  firstOf,
  parseCalendar,
  wordOf,
  writeComponent,
} from './components.js';
import { isOverride, isSeries } from './occurrences.js';
import { repeats } from './recurrence.js';
import { type Setting, spanOf, timesOf } from './times.js';

const LAST_DAY = Date.UTC(9999, 11, 31);

/** Throws if an event's times or rules cannot be read. */
export function checkEvent(event: Component, setting: Setting): void {
  for (const name of ['RECURRENCE-ID', 'EXDATE', 'RDATE']) timesOf(event, name, setting);
  if (isOverride(event) && !firstOf(event, 'DTSTART')) return;
  const { start } = spanOf(event, setting);
  for (const { value } of allOf(event, 'RRULE'))
    if (value.trim()) repeats(value, start, [start.wall, start.wall], setting);
}

/** An object as it is stored, with the dates that let most periods pass it by unread. */
export function entryOf(ics: string): CalendarEntry {
  const setting = { calendar: parseCalendar(ics), timeZone: 'UTC' };
  const events = childrenOf(setting.calendar, 'VEVENT');
  const walls = events
    .flatMap((event) => {
      const named = ['RDATE', 'RECURRENCE-ID']
        .flatMap((name) => timesOf(event, name, setting))
        .map(({ wall }) => wall);
      if (!firstOf(event, 'DTSTART')) return named;
      const { start, length } = spanOf(event, setting);
      return [...named, start.wall, start.wall + length.days * DAY + length.exact];
    })
    .sort((a, b) => a - b);
  return {
    ics,
    first: dateOf((walls[0] ?? 0) - 2 * DAY),
    last: events.some(isSeries) ? undefined : dateOf(Math.min(LAST_DAY, (walls.at(-1) ?? 0) + 2 * DAY)),
  };
}

/** Which of two versions of an event to keep: the later revision, and the `next` one of two that are level. */
export function newer(held: Component | undefined, next: Component): Component {
  if (!held || contentOf(held) === contentOf(next)) return held ?? next;
  const revised = (event: Component): string => wordOf(event, 'LAST-MODIFIED') || wordOf(event, 'DTSTAMP');
  const ahead = Number(wordOf(held, 'SEQUENCE')) - Number(wordOf(next, 'SEQUENCE'));
  return ahead > 0 || (!ahead && revised(held) > revised(next)) ? held : next;
}

/** An event without its DTSTAMP, which many exports set anew each time. */
export const contentOf = (event: Component): string =>
  writeComponent({ ...event, properties: event.properties.filter(({ name }) => name !== 'DTSTAMP') });
