import { type Action, defineAction } from '@baton/kit';
import { occurrence } from '@baton/state-contracts/productivity';
import { z } from 'zod';
import { freeSlots } from '../calendar/free-slots.js';
import { addDays, instantOf, isoAt, MINUTE, today } from '../clock.js';
import { ASKS_IF_FREE } from '../requests/calendar-cues.js';
import { weekdayOf } from '../requests/periods.js';
import { isOnlyPeriod } from '../requests/time-words.js';
import { tidied } from '../requests/words.js';
import type { ServicesOf } from '../sources/services.js';
import { dayName, note, periodName, say, spanName, warn } from '../wording.js';
import { claimFreeTime } from './calendar-claims.js';
import { FREE_TIME } from './calendar-examples.js';
import { agendaBlock, daysWindow, type Event, eventsIn } from './calendar-view.js';
import { follows } from './follows.js';
import { period, readPeriod } from './period.js';

const MAX_DAYS = 62;
const CLOSINGS = ['17:00', '22:00'];

function verdictOn(busy: readonly Event[], span: string, zone: string): string {
  const names = busy.slice(0, 3).map((event) => `"${event.title}" on ${spanName(event, zone)}`);
  return busy.length === 0
    ? `You are free ${span}.`
    : `You have ${names.join(' and ')}${busy.length > 3 ? ', and more' : ''}.`;
}

export const freeTimeAction = (servicesOf: ServicesOf): Action =>
  defineAction({
    name: 'free-time',
    description: 'Find free slots in the calendar, or say whether a time is free.',
    examples: FREE_TIME,
    input: period.extend({
      minutes: z.int().positive().optional().describe('The shortest slot of use'),
      check: z.boolean().optional().describe('Asks whether the time is free, and not when'),
    }),
    output: z.object({
      from: z.string(),
      to: z.string(),
      hours: z.string(),
      slots: z.array(z.object({ start: z.string(), end: z.string() })),
      /** What takes up the hours that were asked about. */
      events: z.array(occurrence),
      warnings: z.array(z.string()),
      /** Whether the time is free, when that was the question. */
      verdict: z.string().optional(),
    }),
    claim: claimFreeTime,
    async read(text, scope) {
      const { from, to, after, before, minutes } = await readPeriod(
        // In "fit in 2 hours", the hours are a length, and not a time from now.
        text.replace(/\b(fit|squeeze|slot) in\b/i, '$1'),
        scope,
      );
      const earlier = follows(scope, 'free-time') && isOnlyPeriod(text) ? scope.previous?.input : undefined;
      // "And Tuesday?" asks about the same hours.
      const hours = after || before ? { after, before } : period.safeParse(earlier).data;
      const isCheck = ASKS_IF_FREE.test(tidied(text)) && !/\b(?:when|what|which)\b/i.test(text);
      return {
        from,
        to,
        after: hours?.after === '05:00' ? '08:00' : hours?.after,
        before: hours?.before,
        minutes: minutes || Number(earlier?.minutes) || undefined,
        check: isCheck || Boolean(earlier?.check) || undefined,
      };
    },
    async run(step) {
      const { input, timeZone: zone } = step;
      const from = input.from ?? today(step);
      const to = [input.to ?? input.from ?? addDays(from, 6), addDays(from, MAX_DAYS)].sort()[0] as string;
      const after =
        input.after && (input.after > '00:00' || (input.before ?? '') <= '09:00') ? input.after : '09:00';
      const opening =
        to === today(step) ? [after, isoAt(step.now().getTime(), zone).slice(11, 16)].sort()[1] : after;
      const before = input.before ?? CLOSINGS.find((time) => time > (opening ?? after)) ?? '23:59';
      const { events, warnings } = await eventsIn(daysWindow(from, to, zone), step, servicesOf(step));
      const spanOf = ({ start, end }: { start: string; end: string }): [number, number] => [
        instantOf(start, zone),
        instantOf(end, zone),
      ];
      const busy = events.filter((event) => event.busy);

      const days: string[] = [];
      for (let day = from; day <= to; day = addDays(day, 1)) days.push(day);
      const windows = days
        .filter((day) => days.length < 5 || weekdayOf(day) < 5)
        .map((day): [number, number] => {
          const [opens, closes] = spanOf({ start: `${day}T${after}`, end: `${day}T${before}` });
          const soonest = Math.ceil(step.now().getTime() / (15 * MINUTE)) * 15 * MINUTE;
          return [to < today(step) ? opens : Math.max(opens, soonest), closes];
        });
      const slots = windows.flatMap((window) =>
        freeSlots(busy.map(spanOf), window, (input.minutes ?? 15) * MINUTE),
      );
      const isInTheWay = ([start, end]: [number, number]): boolean =>
        windows.some(([opens, closes]) => start < closes && end > opens);
      // A day that is asked about as a whole includes its evening.
      const isWhole = !input.after && !input.before;
      const inTheWay = events.filter((event) => isWhole || isInTheWay(spanOf(event)));
      const span = `${periodName(from, to)}${isWhole ? '' : `, between ${after} and ${before}`}`;
      return {
        ...{ from, to, warnings },
        verdict:
          input.check && input.from
            ? verdictOn(
                inTheWay.filter((event) => event.busy || event.allDay),
                span,
                zone,
              )
            : undefined,
        hours: `${after} and ${before}`,
        slots: slots.map(([start, end]) => ({ start: isoAt(start, zone), end: isoAt(end, zone) })),
        events: days.length <= 2 ? inTheWay.slice(0, 20) : [],
      };
    },
    present({ from, to, hours, slots, events, warnings, verdict }) {
      const span = `${periodName(from, to)}, between ${hours}`;
      const days = [...new Set(slots.map(({ start }) => start.slice(0, 10)))];
      const rows = days.map((day) => [
        dayName(day),
        slots
          .filter(({ start }) => start.startsWith(day))
          .map(({ start, end }) => `${start.slice(11, 16)}–${end.slice(11, 16)}`)
          .join(', '),
      ]);
      if (verdict && from === to) {
        const free = events.length > 0 && rows[0] ? [note(`Free between ${hours}: ${rows[0][1]}`)] : [];
        return [say(verdict), ...free, ...warnings.map(warn)];
      }
      return [
        ...(verdict ? [say(verdict)] : []),
        rows.length > 0
          ? {
              type: 'table',
              title: `You are free ${span}:`,
              columns: [{ label: 'Day' }, { label: 'Free' }],
              rows,
            }
          : say(`You have no free time left ${span}.`),
        ...(events.length > 0 && !verdict ? [agendaBlock('On your calendar then:', events)] : []),
        ...warnings.map(warn),
      ];
    },
  });
