import type { Reading } from '@baton/kit';
import { hasEventCue } from '../requests/calendar-cues.js';
import { readTitle } from '../requests/event-requests.js';
import { spanFrom } from '../requests/span.js';
import { readWhen, type When } from '../requests/when.js';
import { tidied } from '../requests/words.js';
import { follows } from './follows.js';
import { period } from './period.js';

const WHOLE_DAYS =
  /\b(?:birthday|anniversary|holiday|vacation|day off|leave|trip|out of office)\b(?! (?:party|dinner|lunch))/i;

/** After "Am I free on Friday at 3?", a new event is on that day, and at that time unless it names another. */
function withSlotAsked(when: When, scope: Reading): When {
  const { from, to, after } =
    (follows(scope, 'free-time') && period.safeParse(scope.previous?.input).data) || {};
  if (when.days || !from || from !== to) return when;
  const [hours, minutes = 0] = after?.split(':').map(Number) ?? [];
  const isExact = hours !== undefined && /\b(?:then|it|that)\b/i.test(when.rest);
  return { ...when, days: [from, from], time: when.time ?? (isExact ? hours * 60 + minutes : undefined) };
}

export async function readNewEvent(
  text: string,
  scope: Reading,
): Promise<{
  title?: string;
  location?: string;
  start?: string;
  end?: string;
  minutes?: number;
  repeat?: string;
  unclear?: boolean;
}> {
  const when = withSlotAsked(await readWhen(text, scope), scope);
  const { days, time, minutes, repeat } = when;
  const isSeveral = days && days[1] > days[0];
  const isVague =
    isSeveral && /\b(?:week|month|year)\b/i.test(text) && !WHOLE_DAYS.test(text) && !when.allDay;
  const allDay = when.allDay || (time === undefined && (WHOLE_DAYS.test(text) || isSeveral));
  return {
    ...readTitle(when.rest),
    start: isVague ? undefined : days?.[0],
    ...(isVague && time === undefined ? undefined : spanFrom({ ...when, allDay }, scope)),
    minutes: minutes || undefined,
    repeat,
    unclear: !(days || hasEventCue(tidied(text))) || undefined,
  };
}
