import type { BlockOf } from '../api/shapes.js';

const DAY_MS = 86_400_000;

export interface AgendaDay {
  readonly date: string;
  readonly events: { readonly title: string; readonly location?: string; readonly time: string }[];
}

/** Formats a plain date, which is the same day in every time zone. */
export function dayText(date: string, parts: Intl.DateTimeFormatOptions): string {
  return new Date(date.slice(0, 10)).toLocaleDateString(undefined, { ...parts, timeZone: 'UTC' });
}

/** Events by the day they start. Times are read as written, so they match the reply's text wherever the browser is. */
export function agendaDays(events: BlockOf<'agenda'>['events']): AgendaDay[] {
  const days = new Map<string, AgendaDay>();
  for (const { title, location, start, end, allDay } of events) {
    const date = start.slice(0, 10);
    const lastDay = allDay ? new Date(Date.parse(end) - DAY_MS).toJSON() : end;
    const until = lastDay?.slice(0, 10) > date ? dayText(lastDay, { day: 'numeric', month: 'short' }) : '';
    const [from, to] = [start.slice(11, 16), `${until} ${end.slice(11, 16)}`.trim()];
    const hours = from === to ? from : `${from} – ${to}`;
    const day = days.get(date) ?? { date, events: [] };
    day.events.push({ title, location, time: allDay ? `All day${until && `, to ${until}`}` : hours });
    days.set(date, day);
  }
  return [...days.values()];
}
