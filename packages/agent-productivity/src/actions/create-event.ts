import {
  type Action,
  ask,
  confirm,
  decline,
  defineAction,
  defineEffect,
  defineRequest,
  effect,
  type Step,
} from '@baton/kit';
import { BatonError } from '@baton/state-contracts';
import { z } from 'zod';
import { addDays, isDate } from '../clock.js';
import { BARE_HOUR } from '../requests/event-changes.js';
import { type Span, spanFrom } from '../requests/span.js';
import { readWhen, type When } from '../requests/when.js';
import { unquoted } from '../requests/words.js';
import { removeSample } from '../sources/sample.js';
import type { ServicesOf } from '../sources/services.js';
import { dayName, note, say, spanName, warn } from '../wording.js';
import { claimNewEvent } from './calendar-claims.js';
import { CREATE_EVENT } from './calendar-examples.js';
import {
  conflictLine,
  conflictsWith,
  eventConfirmation,
  inZone,
  moment,
  repeatRule,
} from './event-confirmation.js';
import { readNewEvent } from './new-event.js';
import { notFollowed, unclear } from './unclear.js';

const what = defineRequest({ name: 'event-title', kind: 'clarification' });
const whenIsIt = defineRequest({ name: 'event-time', kind: 'clarification' });
const approval = eventConfirmation('create-event');
const create = defineEffect({
  name: 'create-event',
  schema: z.object({ key: z.string(), sampleRemoved: z.boolean() }),
});

const ATTEMPTS = 3;

const input = z.object({
  title: z.string().optional(),
  start: moment
    .optional()
    .describe("In the person's zone. A date alone, with no end, leaves the time to be asked"),
  end: moment.optional().describe('For an all-day event, the date after its last day'),
  minutes: z.int().positive().optional(),
  location: z.string().optional(),
  repeat: repeatRule.optional().describe('An iCalendar RRULE'),
  unclear,
});

async function spanOf(step: Step<z.output<typeof input>>): Promise<Span> {
  const { start, end, minutes } = step.input;
  if (start && end) return { start, end };
  if (start && !isDate(start)) return spanFrom({ minutes, rest: '' }, step, { start, end: start }) as Span;
  let known: When = { days: start ? [start, start] : undefined, minutes, rest: '' };
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const question = known.days
      ? `What time on ${dayName(known.days[0])}? You can also say "all day".`
      : 'When is it? Give a day and a time, such as "Friday at 3pm".';
    const said = await readWhen(
      (await ask(whenIsIt, { key: String(attempt), question })).replace(BARE_HOUR, 'at '),
      step,
    );
    known = { ...said, days: said.days ?? known.days, minutes: said.minutes ?? known.minutes };
    const span = spanFrom(known, step);
    if (span) return span;
  }
  throw new BatonError('invalid_date', 'I could not tell when the event is.', {
    hint: 'Ask again with a day and a time.',
  });
}

export const createEventAction = (servicesOf: ServicesOf): Action =>
  defineAction({
    name: 'create-event',
    description: 'Add an event, meeting or appointment to the calendar.',
    examples: CREATE_EVENT,
    claim: claimNewEvent,
    input,
    output: z.object({
      events: z.array(
        z.object({
          title: z.string(),
          start: z.string(),
          end: z.string(),
          allDay: z.boolean(),
          key: z.string(),
        }),
      ),
      when: z.string(),
      conflicts: z.array(z.string()),
      sampleRemoved: z.boolean(),
    }),
    requests: [what, whenIsIt, approval],
    effects: [create],
    read: readNewEvent,
    async run(step) {
      if (step.input.unclear) notFollowed('add an event', 'Schedule lunch with Dana on Friday at noon');
      const services = servicesOf(step);
      const { location, repeat } = step.input;
      const title = step.input.title || unquoted(await ask(what, { question: 'What is the event called?' }));
      const span = await spanOf(step);
      const args =
        (await confirm(approval, {
          args: {
            title,
            ...span,
            ...(span.end === span.start && isDate(span.end) && { end: addDays(span.end, 1) }),
            location,
            repeat,
          },
          question: async (event) =>
            `Add "${event.title}" on ${spanName(event, step.timeZone)}${event.location ? ` at ${event.location}` : ''}${repeatName(event.repeat)}?${conflictLine(await conflictsWith(event, step, services))}`,
        })) ?? decline('All right, I did not add it.');

      const { key, sampleRemoved } = await effect(create, {
        description: `add "${args.title}" to the calendar`,
        async run(id) {
          const { newEvent } = await import('../calendar/edits.js');
          const ics = newEvent(args, { id, now: step.now(), timeZone: step.timeZone });
          return {
            key: await (await services.calendar()).create(id, ics),
            sampleRemoved: await removeSample(step),
          };
        },
        check: async () => 'absent',
      });
      // An edit approves at once, so its conflicts can only be told afterwards.
      const conflicts = await conflictsWith(args, step, services, (event) =>
        event.key.endsWith(key.slice(-22)),
      ).catch(() => []);
      const events = [{ title: args.title, ...inZone(args, step.timeZone), allDay: isDate(args.start), key }];
      return {
        events,
        when: `${spanName(args, step.timeZone)}${repeatName(args.repeat)}`,
        conflicts,
        sampleRemoved,
      };
    },
    present: ({ events, when, conflicts, sampleRemoved }) => [
      say(`Added "${events[0]?.title}" on ${when}.`),
      ...(conflicts.length > 0 ? [warn(conflictLine(conflicts).trim())] : []),
      ...(sampleRemoved
        ? [note('The sample mail and calendar were removed, now that you have your own.')]
        : []),
    ],
  });

function repeatName(rule?: string): string {
  if (!rule) return '';
  const parts = Object.fromEntries(rule.split(';').map((part) => part.split('=')));
  const unit = parts.FREQ === 'DAILY' ? 'day' : parts.FREQ.slice(0, -2).toLowerCase();
  return `, repeating every ${parts.INTERVAL ? `${parts.INTERVAL} ${unit}s` : unit}${parts.BYDAY ? ` (${parts.BYDAY})` : ''}${parts.COUNT ? `, ${parts.COUNT} times` : ''}${parts.UNTIL ? ` until ${dayName(parts.UNTIL.replace(/(....)(..)(..).*/, '$1-$2-$3'))}` : ''}`;
}
