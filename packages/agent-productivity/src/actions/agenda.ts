import { type Action, defineAction, type Reading } from '@baton/kit';
import { BatonError } from '@baton/state-contracts';
import { occurrence } from '@baton/state-contracts/productivity';
import { z } from 'zod';
import { addDays, DAY, instantOf, MINUTE, timeOf, today } from '../clock.js';
import type { Days } from '../requests/days.js';
import { eventTopic, isOnlyPeriod } from '../requests/event-requests.js';
import { readWhen } from '../requests/when.js';
import { bestMatches, tidied } from '../requests/words.js';
import { allLists, openItems } from '../sources/list-store.js';
import type { ServicesOf } from '../sources/services.js';
import { dayName, note, periodName, say, warn } from '../wording.js';
import { AGENDA } from './calendar-examples.js';
import { agendaBlock, daysWindow, type Event, eventsIn, follows } from './calendar-view.js';

const MAX_EVENTS = 2000;
const MAX_YEARS = 200;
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
): Promise<z.output<typeof period> & { rest: string; minutes?: number; isInstant: boolean }> {
  const when = await readWhen(text, scope, 'nearest');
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
  } else if (!days && (when.time !== undefined || when.part)) {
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
    isInstant: when.time !== undefined && when.endTime === undefined,
  };
}

/** At most MAX_EVENTS. Later instances of the longest series go first, so that one series cannot hide the rest. */
function thinned(events: readonly Event[]): Event[] {
  const seen = new Map<string, number>();
  const ranked = events.map((event, at) => {
    const rank = seen.get(event.key) ?? 0;
    seen.set(event.key, rank + 1);
    return { event, at, rank };
  });
  const kept = ranked.sort((a, b) => a.rank - b.rank).slice(0, MAX_EVENTS);
  return kept.sort((a, b) => a.at - b.at).map(({ event }) => event);
}

export const agendaAction = (servicesOf: ServicesOf): Action =>
  defineAction({
    name: 'agenda',
    description: 'Show what is on the calendar in a period, or find when an event is.',
    examples: AGENDA,
    input: period.extend({
      about: z.string().optional().describe("Words of an event's title or place"),
      next: z.boolean().optional().describe('Only the next event'),
    }),
    output: z.object({
      from: z.string(),
      to: z.string(),
      heading: z.string(),
      events: z.array(occurrence),
      due: z.array(z.string()),
      warnings: z.array(z.string()),
    }),
    claim(text, scope) {
      const [, period] =
        /^(?:tell me )?what(?:'?s| is| have i got| do i have) on (.+)$/i.exec(tidied(text)) ?? [];
      if (period && isOnlyPeriod(period)) return 0.9;
      return follows(scope, 'agenda', 'briefing') && isOnlyPeriod(text) ? 0.92 : 0;
    },
    async read(text, scope) {
      const { from, to, after, before, rest } = await readPeriod(text, scope);
      const next = /\bnext\b(?! (?:\w+ )?(?:events|meetings|appointments))/i.test(rest) || undefined;
      return { from, to, after, before, next, about: eventTopic(rest) };
    },
    async run(step) {
      const { input, timeZone: zone } = step;
      const { about, next, after, before } = input;
      const from = input.from ?? today(step);
      const to = input.to ?? input.from ?? addDays(from, about || next ? 366 : 7);
      if (Date.parse(to) - Date.parse(from) > MAX_YEARS * 366 * DAY) {
        throw new BatonError('too_large', `I list at most ${MAX_YEARS} years at once.`, {
          hint: 'Ask for a shorter period.',
        });
      }
      const [opens, closes] = daysWindow(from, to, zone);
      const window = [
        after ? instantOf(`${from}T${after}`, zone) : opens,
        before ? instantOf(`${to}T${before}`, zone) : closes,
      ] as const;
      const { events: all, warnings } = await eventsIn(window, step, servicesOf(step));

      const matching = about
        ? bestMatches(all, about, ({ title, location }) => `${title} ${location ?? ''}`)
        : all;
      const isMiss = about !== undefined && matching.length === 0;
      let events = isMiss ? all : matching;
      if (next && !isMiss)
        events = events.filter(({ start }) => instantOf(start, zone) >= step.now().getTime()).slice(0, 1);
      else if (about && !input.from) events = events.slice(0, 10);
      // A search that found nothing, with no days named, is not a request for the whole week.
      const isBareMiss = isMiss && !input.from;
      if (isBareMiss) events = [];
      if (events.length > MAX_EVENTS)
        warnings.push(`These are only some of ${events.length} events. Ask for a shorter period.`);

      const span = `${periodName(from, to)}${after ? ` from ${after}` : ''}${before ? ` until ${before}` : ''}`;
      const found =
        next && !isMiss
          ? 'Next on your calendar:'
          : about && !isMiss
            ? `Events that match "${about}":`
            : `Your calendar ${span}:`;
      const due =
        about || next
          ? []
          : openItems(await allLists(step)).filter(
              (item) => item.due && item.due >= from && item.due.slice(0, 10) <= to,
            );
      return {
        ...{ from, to, warnings },
        heading: isBareMiss
          ? `No event in the coming year matches "${about}".`
          : `${isMiss ? `No event matches "${about}". ` : ''}${events.length > 0 ? found : `Nothing is on your calendar ${span}.`}`,
        events: thinned(events),
        due: due.slice(0, 20).map((item) => `${item.text} (${dayName(item.due ?? '')})`),
      };
    },
    present: ({ heading, events, due, warnings }) => [
      events.length > 0 ? agendaBlock(heading, events) : say(heading),
      ...(due.length > 0 ? [note(`Due: ${due.join('; ')}`)] : []),
      ...warnings.map(warn),
    ],
  });
