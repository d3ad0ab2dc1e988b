import { type Action, ask, confirm, decline, defineAction, defineRequest } from '@baton/kit';
import { BatonError } from '@baton/state-contracts';
import { z } from 'zod';
import { isDate } from '../clock.js';
import { changedSpan } from '../requests/event-changes.js';
import { splitMove } from '../requests/moves.js';
import type { ServicesOf } from '../sources/services.js';
import { say, spanName, warn } from '../wording.js';
import { claimMove } from './calendar-claims.js';
import { MOVE_EVENT } from './calendar-examples.js';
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
import { conflictLine, conflictsWith, eventConfirmation, inZone } from './event-confirmation.js';
import { settleFirst } from './settle-first.js';

const whereTo = defineRequest({ name: 'new-time', kind: 'clarification' });
const approval = eventConfirmation('move-event');
const input = eventFilter.omit({ all: true }).extend({
  when: z
    .string()
    .optional()
    .describe('The new time in words, such as "2026-03-06 at 3pm" or "1 hour later"'),
});

export const moveEventAction = (servicesOf: ServicesOf): Action =>
  defineAction({
    name: 'move-event',
    description: 'Move an event on the calendar to another day or time.',
    examples: MOVE_EVENT,
    input,
    output: z.object({
      events: z.array(
        z.object({ title: z.string(), start: z.string(), end: z.string(), allDay: z.boolean() }),
      ),
      when: z.string(),
      conflicts: z.array(z.string()),
    }),
    state: EventState,
    requests: [whichEvent, whereTo, approval],
    effects: [changeEvent],
    graph: settleFirst<typeof EventState, z.output<typeof input>>(EventState, async (state, step) => {
      state.chosen = await findEvents(step.input, step, servicesOf(step));
    }),
    claim: claimMove,
    async read(text, scope) {
      const { what, when } = await splitMove(text, scope);
      return { ...(await readEventFilter(what, scope)), when };
    },
    async run(step) {
      await step.invoke();
      const [event] = step.state.chosen as [Event];
      const [services, zone] = [servicesOf(step), step.timeZone];
      const isSelf = ({ key, instance }: Event): boolean => key === event.key && instance === event.instance;
      const when =
        step.input.when ??
        (await ask(whereTo, {
          question: `When should "${event.title}" (${spanName(event, zone)}) be instead?`,
        }));
      const span = await changedSpan(when, event, step);
      if (!span)
        throw new BatonError('invalid_date', `I could not read "${when}" as a time.`, {
          hint: 'Say it like "Friday at 3pm" or "an hour later".',
        });
      const args =
        (await confirm(approval, {
          args: { title: event.title, ...span },
          question: async (next) =>
            `Move "${next.title}" from ${spanName(event, zone)} to ${spanName(next, zone)}?${event.instance ? ' The rest of its series stays.' : ''}${conflictLine(await conflictsWith(next, step, services, isSelf))}`,
        })) ?? decline('All right, I left it where it is.');

      const { moved } = await import('../calendar/edits.js');
      await rewrite(
        event,
        'move',
        (ics, change) => moved(ics, event.instance, { ...args, repeat: undefined }, change),
        { scope: step, services },
      );
      return {
        events: [{ title: args.title, ...inZone(args, zone), allDay: isDate(args.start) }],
        when: spanName(args, zone),
        conflicts: await conflictsWith(args, step, services, isSelf).catch(() => []),
      };
    },
    present: ({ events, when, conflicts }) => [
      say(`Moved "${events[0]?.title}" to ${when}.`),
      ...(conflicts.length > 0 ? [warn(conflictLine(conflicts).trim())] : []),
    ],
  });
