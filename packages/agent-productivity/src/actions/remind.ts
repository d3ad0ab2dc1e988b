import { type Action, ask, defineAction, type Reading } from '@baton/kit';
import { z } from 'zod';
import { DAY, instantOf, isDate, isoAt, MINUTE, today, toWall } from '../clock.js';
import { eventTopic } from '../requests/event-requests.js';
import { hasRemindingCue } from '../requests/list-cues.js';
import { Phrase } from '../requests/phrase.js';
import { takeLength } from '../requests/times.js';
import { readWhen, type When } from '../requests/when.js';
import { tidied, unquoted } from '../requests/words.js';
import { allLists, listNamed, TO_DO } from '../sources/list-store.js';
import type { Services, ServicesOf } from '../sources/services.js';
import { note } from '../wording.js';
import { add, approval, dueOf, makeSure, output, presentAdded, whatItem } from './add-to-list.js';
import { comingEvents } from './calendar-view.js';
import { shownEvents } from './chosen-events.js';
import { moment } from './event-confirmation.js';
import { claimRemind } from './list-claims.js';
import { REMIND } from './list-examples.js';
import { changeList, ListState } from './list-view.js';
import { unclear } from './unclear.js';

const BEFORE_TASK =
  /^(?:.*?\b(?:remind(?:ed|er|ing)?|remember(?= me| to)|alert(?:ed)?|notif(?:y|ied|ication)|ping|nudge|prod|buzz|forget|heads up|note to self|make a note|make sure i(?! don))\b(?: me| us| in(?= for))?[:,]?\s*(?:-\s)?)?(?:(?:to|about|of|for|that|saying|called|later|i (?:need|have) to|i must)\b\s*)*/i;
const AFTER_TASK =
  /[,.]? (?:(?:so|and|can you|please) )*(?:remind me|set a reminder|don'?t let me forget)(?: (?:about|of|to do) (?:it|that))?$/i;

const taskIn = (rest: string): string | undefined =>
  unquoted(rest.replace(AFTER_TASK, '').replace(BEFORE_TASK, '')) || undefined;

/** Said at three in the afternoon, "at 8" is this evening. */
function soonest(when: When, text: string, scope: Reading): When {
  const { time, days } = when;
  const now = (toWall(scope.now().getTime(), scope.timeZone) % DAY) / MINUTE;
  const isOpen =
    (!days || days[0] === today(scope)) &&
    !/(?:\d|\b)a\.?m\b|morning|midnight|\b0\d:|\bin \S+ (?:min|h)/i.test(text);
  return isOpen && time !== undefined && time < 720 && time < now && time + 720 > now
    ? { ...when, time: time + 720 }
    : when;
}

/** Reads "an hour before the dentist" from the calendar. */
async function beforeEvent(
  text: string,
  scope: Reading,
  services: Services,
): Promise<{ text: string; due: string } | undefined> {
  const phrase = new Phrase(tidied(text));
  const minutes = phrase.take(/\b(?:the|a) (?:day|night) before\b/)
    ? 1440
    : takeLength(phrase, '', ' before');
  if (!minutes) return undefined;
  const task = taskIn(phrase.rest);
  const about = eventTopic(task ?? '');
  const [event] = about ? await comingEvents(about, scope, services) : shownEvents(scope);
  if (!event) return undefined;
  const due = isoAt(instantOf(event.start, scope.timeZone) - minutes * MINUTE, scope.timeZone);
  return { text: (about && task) || event.title, due: isDate(event.start) ? due.slice(0, 10) : due };
}

export const remindAction = (servicesOf: ServicesOf): Action =>
  defineAction({
    name: 'remind',
    description: 'Note a reminder or a task, with the day or time that it is due.',
    examples: REMIND,
    input: z.object({
      text: z.string().optional(),
      due: moment.optional(),
      repeats: z.boolean().optional(),
      unclear,
    }),
    output: output.extend({ repeats: z.boolean().optional() }),
    state: ListState,
    requests: [whatItem, approval],
    effects: [changeList],
    claim: claimRemind,
    async read(text, scope) {
      const when = await readWhen(text, scope, 'task');
      return {
        text: taskIn(when.rest),
        due: dueOf(soonest(when, text, scope), scope),
        ...(await beforeEvent(text, scope, servicesOf(scope))),
        repeats: when.repeat ? true : undefined,
        unclear: !hasRemindingCue(tidied(text)) || undefined,
      };
    },
    async run(step) {
      let { text, due } = step.input;
      if (!text) {
        const when = await readWhen(
          await ask(whatItem, { question: 'What should I remind you of?' }),
          step,
          'task',
        );
        text = when.rest.replace(/^(?:to|about) /i, '') || 'Reminder';
        due ??= dueOf(when, step);
      } else if (step.input.unclear) await makeSure([text], TO_DO, step.text);
      step.state.open = listNamed(await allLists(step), TO_DO)?.name ?? TO_DO;
      return { ...(await add(step, TO_DO, [text], due)), repeats: step.input.repeats };
    },
    present: (added) => [
      ...presentAdded(added),
      note(
        `It shows in your agenda and briefing; I cannot ring or notify you.${added.repeats ? ' A reminder does not repeat, but a calendar event can.' : ''}`,
      ),
    ],
  });
