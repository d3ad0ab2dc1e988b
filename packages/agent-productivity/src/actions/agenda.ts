import { type Action, defineAction } from '@baton/kit';
import { BatonError } from '@baton/state-contracts';
import { occurrence } from '@baton/state-contracts/productivity';
import { z } from 'zod';
import { addDays, DAY, instantOf, today } from '../clock.js';
import { bestMatches } from '../requests/words.js';
import { allLists, openItems } from '../sources/list-store.js';
import type { ServicesOf } from '../sources/services.js';
import { dayName, note, periodName, say, warn } from '../wording.js';
import { readAgenda } from './agenda-request.js';
import { claimAgenda } from './calendar-claims.js';
import { AGENDA } from './calendar-examples.js';
import { agendaBlock, comingEvents, daysWindow, type Event, eventLine, eventsIn } from './calendar-view.js';
import { period } from './period.js';

const MAX_EVENTS = 2000;
const MAX_YEARS = 200;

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
    claim: claimAgenda,
    read: (text, scope) => readAgenda(text, scope, servicesOf(scope)),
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
      const [elsewhere] = isMiss && input.from ? await comingEvents(about, step, servicesOf(step), true) : [];
      if (elsewhere)
        return {
          from,
          to,
          warnings,
          heading: `Not then. ${eventLine(elsewhere, zone)}`,
          events: [elsewhere],
          due: [],
        };
      let events = isMiss ? all : matching;
      if (next && !isMiss)
        events = events
          .filter(({ start }) => instantOf(start, zone) >= Math.max(step.now().getTime(), window[0]))
          .slice(0, 1);
      else if (about && !input.from) events = events.slice(0, 10);
      // A search that found nothing, with no days named, is not a request for the whole week.
      const isBareMiss = isMiss && !input.from;
      if (isBareMiss) events = [];
      if (events.length > MAX_EVENTS)
        warnings.push(`These are only some of ${events.length} events. Ask for a shorter period.`);

      const span = `${periodName(from, to)}${after ? ` from ${after}` : ''}${before ? ` until ${before}` : ''}`;
      const [only] = (about || next) && !isMiss && events.length === 1 ? events : [];
      const found = only
        ? eventLine(only, zone)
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
      heading.endsWith(':') ? agendaBlock(heading, events) : say(heading),
      ...(due.length > 0 ? [note(`Due: ${due.join('; ')}`)] : []),
      ...warnings.map(warn),
    ],
  });
