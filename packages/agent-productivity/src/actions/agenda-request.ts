import type { Reading } from '@baton/kit';
import type { z } from 'zod';
import { addDays, today } from '../clock.js';
import { ASKS_FOR_ALL, ASKS_OF_NEIGHBOUR, ASKS_OF_SHOWN } from '../requests/calendar-cues.js';
import { eventTopic } from '../requests/event-requests.js';
import { tidied } from '../requests/words.js';
import type { Services } from '../sources/services.js';
import { comingEvents } from './calendar-view.js';
import { shownEvents } from './chosen-events.js';
import { type period, readPeriod } from './period.js';

type Asked = z.output<typeof period> & { about?: string | undefined; next?: boolean | undefined };

/** "What's after the dentist?" is the next event, and "before" it is the rest of that day. */
async function neighbours(said: string, scope: Reading, services: Services): Promise<Asked | undefined> {
  const [, side, anchor] = /\b(?:day|week) (?:after|before)/i.test(said)
    ? []
    : (ASKS_OF_NEIGHBOUR.exec(said) ?? []);
  if (!anchor) return undefined;
  const about = eventTopic(anchor);
  const event = about ? (await comingEvents(about, scope, services))[0] : shownEvents(scope).at(-1);
  if (!event) return undefined;
  if (side?.toLowerCase() === 'before')
    return { from: event.start.slice(0, 10), before: event.start.slice(11, 16) || undefined };
  const from = event.end.slice(0, 10);
  return { from, to: addDays(from, 366), after: event.end.slice(11, 16) || undefined, next: true };
}

/** The period and the event that a question is about. "Where is that?" means the events of the last answer. */
export async function readAgenda(text: string, scope: Reading, services: Services): Promise<Asked> {
  const said = tidied(text);
  const shown = shownEvents(scope);
  const [first, last] = [shown[0], shown.at(-1)];
  if (first && last && ASKS_OF_SHOWN.test(said)) {
    const about = first.title === last.title ? first.title : undefined;
    return { about, from: first.start.slice(0, 10), to: last.start.slice(0, 10) };
  }
  const beside = await neighbours(said, scope, services);
  if (beside) return beside;
  const { from, to, after, before, rest } = await readPeriod(text, scope);
  const about = from && ASKS_FOR_ALL.test(said) ? undefined : eventTopic(rest);
  if (about && !from && /\b(?:was|did)\b/i.test(said) && /\blast\b/i.test(said))
    return { about, from: addDays(today(scope), -366), to: today(scope) };
  const next = /(?<!or )\bnext\b(?! (?:\w+ )?(?:events|meetings|appointments))/i.test(rest) || undefined;
  return { from, to, after, before, next, about };
}
