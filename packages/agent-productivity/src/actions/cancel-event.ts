import { type Action, confirm, decline, defineAction, defineRequest } from '@baton/kit';
import { BatonError } from '@baton/state-contracts';
import { z } from 'zod';
import type { ServicesOf } from '../sources/services.js';
import { counted, say, spanName } from '../wording.js';
import { claimCancel } from './calendar-claims.js';
import { CANCEL_EVENT } from './calendar-examples.js';
import type { Event } from './calendar-view.js';
import {
  changeEvent,
  EventState,
  eventFilter,
  findEvents,
  readEventFilter,
  rewrite,
  whichEvent,
} from './chosen-events.js';
import { settleFirst } from './settle-first.js';

const MAX_AT_ONCE = 100;
const approval = defineRequest({
  name: 'cancel-event',
  kind: 'confirmation',
  schema: z.object({ events: z.array(z.string()) }),
});

export const cancelEventAction = (servicesOf: ServicesOf): Action =>
  defineAction({
    name: 'cancel-event',
    description: 'Remove an event, a series, or all events of a period from the calendar.',
    examples: CANCEL_EVENT,
    input: eventFilter,
    output: z.object({ cancelled: z.array(z.string()) }),
    state: EventState,
    requests: [whichEvent, approval],
    effects: [changeEvent],
    graph: settleFirst<typeof EventState, z.output<typeof eventFilter>>(EventState, async (state, step) => {
      const found = await findEvents(step.input, step, servicesOf(step));
      // "All" with no days means whole series.
      const whole = new Map(found.toReversed().map((event) => [event.key, event]));
      const chosen =
        step.input.all && !step.input.from
          ? [...whole.values()]
              .reverse()
              .map((event) =>
                event.instance
                  ? { ...event, instance: undefined, title: `${event.title} (the whole series)` }
                  : event,
              )
          : found;
      if (chosen.length > MAX_AT_ONCE) {
        throw new BatonError(
          'too_large',
          `That is ${chosen.length} events, and I cancel at most ${MAX_AT_ONCE} at once.`,
          { hint: 'Name a shorter period.' },
        );
      }
      state.chosen = chosen;
    }),
    claim: claimCancel,
    read: readEventFilter,
    async run(step) {
      await step.invoke();
      const nameOf = (event: Event): string => `"${event.title}" on ${spanName(event, step.timeZone)}`;
      const names = step.state.chosen.map(nameOf);
      const [first] = step.state.chosen;
      const question =
        names.length === 1
          ? `Cancel ${names[0]}?${first?.instance ? ' The rest of its series stays.' : ''}`
          : [`Cancel these ${names.length} events?`, ...names].join('\n');
      const approved =
        (await confirm(approval, { question, args: { events: names } })) ??
        decline('All right, I cancelled nothing.');

      const { without } = await import('../calendar/edits.js');
      const events = step.state.chosen.filter((event) => approved.events.includes(nameOf(event)));
      for (const event of new Map(events.map((one) => [one.key, one])).values()) {
        const instances = events.filter(({ key }) => key === event.key).map(({ instance }) => instance);
        await rewrite(event, 'cancel', (ics, change) => without(ics, instances, change), {
          scope: step,
          services: servicesOf(step),
        });
      }
      return { cancelled: events.map(nameOf) };
    },
    present: ({ cancelled }) => [
      say(`Cancelled ${cancelled.length === 1 ? cancelled[0] : counted(cancelled.length, 'event')}.`),
    ],
  });
