import type { Reading } from '@baton/kit';
import { calendar } from '@baton/state-contracts/productivity';
import { addDays, today } from '../clock.js';
import {
  ASKS_OF_EVENT,
  ASKS_OF_NEIGHBOUR,
  ASKS_OF_SHOWN,
  asksForAgenda,
  asksForFreeTime,
  asksToCancel,
  asksToMove,
  CHANGE_VERBS,
  newEventCue,
  POINTS_BACK,
} from '../requests/calendar-cues.js';
import { isOnlyChange } from '../requests/event-changes.js';
import { eventTopic } from '../requests/event-requests.js';
import { besidesTime, isOnlyPeriod, namesTime } from '../requests/time-words.js';
import { bestMatches, tidied } from '../requests/words.js';
import { follows } from './follows.js';

const MAX_LENGTH = 160;
/** People add these to an event's name, though its title may lack them. */
const OCCASIONS =
  'course class lesson session training checkup booking slot call party practice man guy lady people engineer';
const SHOWS_EVENTS = ['agenda', 'create-event', 'move-event', 'free-time'];

/** Whether one event of the local calendar has all of these words. A claim must not wait for a server. */
async function isOnCalendar(topic: string | undefined, scope: Reading): Promise<boolean> {
  if (!topic) return false;
  const since = addDays(today(scope), -366);
  for await (const { value } of scope.records(calendar).scan()) {
    if (value.last && value.last < since) continue;
    const lines = value.ics.replace(/\r?\n[ \t]/g, '').match(/(?<=^(?:SUMMARY|LOCATION)\b).*/gim) ?? [];
    if (bestMatches([lines.join(' ')], topic, String, true).length > 0) return true;
  }
  return false;
}

/** The event that a change names, without the new time, and without the reason that may come after a comma. */
const changed = (said: string): string | undefined =>
  said
    .split(/[,.] | (?:because|as|since) /i)
    .map((clause) =>
      eventTopic(besidesTime(clause).replace(/\b(?:\d+|half|hours?|minutes?)\b/gi, ''), CHANGE_VERBS),
    )
    .find(Boolean);

export async function claimAgenda(text: string, scope: Reading): Promise<number> {
  if (text.length > MAX_LENGTH) return 0;
  const said = tidied(text);
  if (follows(scope, 'agenda', 'briefing') && isOnlyPeriod(text)) return 0.94;
  if (follows(scope, ...SHOWS_EVENTS) && (ASKS_OF_SHOWN.test(said) || /\bafter that$/i.test(said)))
    return 0.92;
  const [, , anchor] = ASKS_OF_NEIGHBOUR.exec(said) ?? [];
  if (anchor && (await isOnCalendar(eventTopic(anchor), scope))) return 0.92;
  if (asksForFreeTime(said)) return 0;
  if (asksForAgenda(said)) return 0.91;
  if (!ASKS_OF_EVENT.test(said) || /\b(?:e?mail|list|reminder|task)s?\b/i.test(said)) return 0;
  const topic = eventTopic(besidesTime(said));
  const isOwn = /\b(?:my|our|i|we)\b/i.test(said);
  if (
    !topic &&
    namesTime(said) &&
    /\b(?:thing|start|finish)\b/i.test(said) &&
    !/\b(?:week|month|year)\b/i.test(said)
  )
    return 0.9;
  if (!topic)
    return isOwn && /\b(?:meeting|appointment|event|start|finish|work\w*)s?\b/i.test(said) ? 0.9 : 0;
  // "Where is Lisbon" is no question about the trip there.
  if (/^where(?:'?s| is) \p{Lu}\S+$/u.test(said.replace(/^W/, 'w'))) return 0;
  if (await isOnCalendar(eventTopic(topic, OCCASIONS) ?? topic, scope)) return 0.93;
  return isOwn && /\b(?:meeting|appointment)\b/i.test(said) ? 0.8 : 0;
}

export function claimFreeTime(text: string, scope: Reading): number {
  if (text.length > MAX_LENGTH) return 0;
  if (follows(scope, 'free-time') && isOnlyPeriod(text) && !asksForAgenda(tidied(text))) return 0.94;
  return asksForFreeTime(tidied(text)) ? 0.92 : 0;
}

export function claimNewEvent(text: string, scope: Reading): number {
  const said = tidied(text);
  if (follows(scope, 'free-time') && /^(?:book|put|add|schedule|block|pencil)\b(?!.*\blist\b)/i.test(said))
    return 0.9;
  return asksForFreeTime(said) ? 0 : newEventCue(said);
}

export async function claimMove(text: string, scope: Reading): Promise<number> {
  if (text.length > MAX_LENGTH) return 0;
  const said = tidied(text);
  const isChange = isOnlyChange(said) && !isOnlyPeriod(said);
  if (follows(scope, 'agenda', 'create-event', 'move-event') && isChange) return 0.93;
  if (!asksToMove(said) || /\b(?:reminder|task)\b/i.test(said)) return 0;
  if (follows(scope, ...SHOWS_EVENTS) && POINTS_BACK.test(said)) return 0.92;
  const topic = changed(said);
  if (!topic) return /\b(?:meeting|appointment|my \d)/i.test(said) ? 0.9 : 0;
  return (await isOnCalendar(topic, scope)) ? 0.93 : 0;
}

export async function claimCancel(text: string, scope: Reading): Promise<number> {
  if (text.length > MAX_LENGTH) return 0;
  const said = tidied(text);
  if (
    /^(?:clear|wipe|free up|cancel)\b/i.test(said) &&
    namesTime(said) &&
    !changed(said.replace(/^free up/i, ''))
  )
    return /\breminders?\b/i.test(said) ? 0 : 0.9;
  if (!asksToCancel(said) || /\b(?:reminder|task|list|e?mail)s?\b/i.test(said)) return 0;
  if (follows(scope, ...SHOWS_EVENTS) && POINTS_BACK.test(said)) return 0.92;
  return (await isOnCalendar(changed(said), scope)) ? 0.91 : 0;
}
