import type { Block, Reading, Scope } from '@baton/kit';
import type { Frozen } from '@baton/state-contracts';
import type { Occurrence } from '@baton/state-contracts/productivity';
import type { Window } from '../calendar/occurrences.js';
import { addDays, instantOf } from '../clock.js';
import type { Services } from '../sources/services.js';

export type Event = Frozen<Occurrence>;

/** Whole days, with both ends included. */
export const daysWindow = (from: string, to: string, zone: string): Window => [
  instantOf(from, zone),
  instantOf(addDays(to, 1), zone),
];

export async function eventsIn(
  window: Window,
  scope: Scope,
  services: Services,
): Promise<{ events: Event[]; warnings: string[] }> {
  const objects = await (await services.calendar()).list(window);
  if (objects.length === 0) return { events: [], warnings: [] };
  return (await import('../calendar/occurrences.js')).occurrencesIn(objects, window, scope.timeZone);
}

export const agendaBlock = (title: string, events: readonly Event[]): Block => ({
  type: 'agenda',
  title,
  events: events.map(({ title: name, tentative, start, end, allDay, location }) => ({
    ...{ start, end, allDay, location },
    title: tentative ? `${name} (tentative)` : name,
  })),
});

/** Whether the thread's latest answer came from one of these actions. */
export const follows = ({ previous }: Reading, ...actions: string[]): boolean =>
  Boolean(previous?.isLatest && actions.includes(previous.action));
