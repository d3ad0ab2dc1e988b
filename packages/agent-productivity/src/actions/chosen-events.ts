import { choose, decline, defineEffect, defineRequest, effect, type Reading, type Scope } from '@baton/kit';
import { defineState } from '@baton/state-contracts';
import { chosenEvents } from '@baton/state-contracts/productivity';
import { z } from 'zod';
import type { Change } from '../calendar/edits.js';
import { addDays, instantOf, MINUTE, timeOf, today } from '../clock.js';
import { CHANGE_VERBS, POINTS_BACK } from '../requests/calendar-cues.js';
import { eventTopic } from '../requests/event-requests.js';
import { readWhen } from '../requests/when.js';
import { atPosition, bestMatches, positionIn, tidied } from '../requests/words.js';
import { changedMeanwhile } from '../sources/calendar.js';
import type { Services } from '../sources/services.js';
import { periodName, spanName } from '../wording.js';
import { daysWindow, type Event, eventsIn } from './calendar-view.js';

export const EventState = defineState('productivity', { chosen: chosenEvents });
export const whichEvent = defineRequest({ name: 'which-event', kind: 'choice' });
export const changeEvent = defineEffect({ name: 'change-event', schema: z.null() });

export const eventFilter = z.object({
  about: z.string().optional().describe("Words of the event's title"),
  from: z.iso.date().optional().describe('The first day that it may be on now'),
  to: z.iso.date().optional(),
  at: z.string().optional().describe('When it starts now, as HH:MM'),
  during: z.array(z.string()).optional().describe('Two times, as HH:MM, that it starts between'),
  next: z.boolean().optional(),
  all: z.boolean().optional().describe('Every event that matches'),
});
type EventFilter = Readonly<Omit<z.output<typeof eventFilter>, 'during'>> & {
  readonly during?: readonly string[] | undefined;
};

const MAX_OPTIONS = 10;
const shown = z.object({
  events: z.array(z.object({ title: z.string(), start: z.string(), end: z.string() })),
});

/** The events of this agent's last answer. */
export const shownEvents = ({ previous }: Reading): z.output<typeof shown>['events'] =>
  shown.safeParse(previous?.data).data?.events ?? [];

/** Which event a request means. "It" and "the second one" are events of the last answer. */
export async function readEventFilter(text: string, scope: Reading): Promise<EventFilter> {
  const events = POINTS_BACK.test(tidied(text)) ? shownEvents(scope) : [];
  const position = positionIn(tidied(text));
  const pointed = position ? atPosition(events, position) : events.length === 1 && events[0];
  if (pointed) {
    const day = pointed.start.slice(0, 10);
    return { about: pointed.title, from: day, to: day, at: pointed.start.slice(11, 16) || undefined };
  }
  if (events.length > 0)
    return { from: events[0]?.start.slice(0, 10), to: events.at(-1)?.start.slice(0, 10) };
  const { days, time, endTime, part, rest } = await readWhen(
    text
      .replace(/\bevery(?= \w+day)/i, 'all')
      .replace(/\bcall(?:ed)? off\b/i, '')
      .replace(/^free up\b/i, 'clear'),
    scope,
    'nearest',
  );
  const hours =
    time !== undefined && endTime !== undefined ? [time, endTime] : time === undefined ? part : undefined;
  return {
    ...{ about: eventTopic(rest, CHANGE_VERBS), from: days?.[0], to: days?.[1] },
    at: time === undefined || hours ? undefined : timeOf(time * MINUTE),
    during: hours?.map((minutes) => (minutes >= 1440 ? '24:00' : timeOf(minutes * MINUTE))),
    next: /\bnext\b/i.test(rest) || undefined,
    all:
      /\b(?:all|every|everything|clear|wipe|series|events|meetings|appointments|plans)\b/i.test(rest) ||
      undefined,
  };
}

/** The events that a filter means. Where it means one and fits several, the person chooses. */
export async function findEvents(filter: EventFilter, scope: Scope, services: Services): Promise<Event[]> {
  const { about, at, during, next, all } = filter;
  const from = filter.from ?? today(scope);
  const to = filter.to ?? filter.from ?? addDays(from, 366);
  const { events } = await eventsIn(daysWindow(from, to, scope.timeZone), scope, services);
  const inTime = events.filter(({ start, end }) => {
    const time = start.slice(11, 16);
    const isAhead = filter.from || instantOf(next ? start : end, scope.timeZone) >= scope.now().getTime();
    return (
      isAhead &&
      (!at || time === at) &&
      (!during || (time >= (during[0] ?? '') && time < (during[1] ?? '24:00')))
    );
  });
  const found = about
    ? bestMatches(inTime, about, ({ title, location }) => `${title} ${location ?? ''}`, all)
    : inTime;
  if (found.length === 0) {
    decline(
      `I found no event${about ? ` that matches "${about}"` : ''}${at ? ` at ${at}` : ''} ${filter.from ? periodName(from, to) : 'in the coming year'}.`,
    );
  }
  if (all) return found;
  // Of a series, the next instance is meant unless days were named.
  const seen = new Set<string>();
  const candidates = filter.from ? found : found.filter(({ key }) => !seen.has(key) && seen.add(key));
  if (candidates.length === 1 || next) return candidates.slice(0, 1);
  const idOf = ({ key, instance = '' }: Event): string => `${key} ${instance}`;
  const options = candidates
    .slice(0, MAX_OPTIONS)
    .map((event) => ({ value: idOf(event), label: `${event.title}, ${spanName(event, scope.timeZone)}` }));
  const picked = await choose(whichEvent, { question: 'Which event?', options });
  const chosen = found.filter((event) => idOf(event) === picked);
  if (chosen.length === 0) throw changedMeanwhile();
  return chosen;
}

/** Rewrites or removes the object that holds an event, only if it is still as the person saw it. */
export async function rewrite(
  event: Event,
  verb: 'move' | 'cancel',
  edit: (ics: string, change: Change) => string | undefined,
  { scope, services }: { scope: Scope; services: Services },
): Promise<void> {
  const calendar = await services.calendar();
  await effect(changeEvent, {
    key: event.key,
    description: `${verb} "${event.title}"`,
    async run(id) {
      const current = await calendar.get(event.key);
      if (!current) throw changedMeanwhile();
      await calendar.replace(event, edit(current.ics, { id, now: scope.now(), timeZone: scope.timeZone }));
      return null;
    },
    async check(id) {
      const current = await calendar.get(event.key);
      const { wasMadeBy } = await import('../calendar/edits.js');
      if (current) return wasMadeBy(current.ics, id) ? { result: null } : 'absent';
      return verb === 'cancel' ? { result: null } : 'absent';
    },
  });
}
