import { ask, choose, decline, defineAction, defineEffect, defineRequest, effect } from '@baton/kit';
import { lists } from '@baton/state-contracts/productivity';
import { z } from 'zod';
import { addDays, isDate, today } from '../clock.js';
import { CHANGE_VERBS } from '../requests/calendar-cues.js';
import { changedSpan, readShift } from '../requests/event-changes.js';
import { splitMove } from '../requests/moves.js';
import { besidesTime } from '../requests/time-words.js';
import { bestMatches, topicOf } from '../requests/words.js';
import { allLists, listKey, openItems } from '../sources/list-store.js';
import { dayName, say } from '../wording.js';
import { claimMoveTask } from './list-claims.js';
import { lastAdded, whichItem } from './list-view.js';

const newTime = defineRequest({ name: 'new-time', kind: 'clarification' });
const output = z.object({ added: z.array(z.string()), due: z.string() });
// It has no check: after a crash, "an hour later" would count from a time that may have moved.
const moveTask = defineEffect({ name: 'move-task', schema: output });

/** A reminder has no length, so "make it 30 minutes" counts from now, and so does a number that is no hour. */
function fromNow(when: string): string {
  const [, length, minutes] =
    /^(?!.*\bin\b).*?\b((?:\d+|half an|an?) ?(?:min\w*|hours?)|(2[4-9]|[3-9]\d))(?: instead)?$/i.exec(when) ??
    [];
  return length && !readShift(when) ? `in ${length}${minutes ? ' minutes' : ''}` : when;
}

export const moveTaskAction = defineAction({
  name: 'move-task',
  description: 'Change when a reminder or task is due.',
  examples: [
    'Move the rent reminder to Friday',
    'change my reminder to 6pm',
    'postpone that task until next week',
  ],
  input: z.object({
    item: z.string().optional().describe('Words of the reminder'),
    when: z.string().optional().describe('The new time in words'),
  }),
  output,
  requests: [whichItem, newTime],
  effects: [moveTask],
  claim: claimMoveTask,
  async read(text, scope) {
    const { what, when } = await splitMove(text, scope);
    return {
      item: topicOf(besidesTime(what), `${CHANGE_VERBS} reminder task snooze`) ?? lastAdded(scope)[0],
      when: when && fromNow(when),
    };
  },
  async run(step) {
    const open = openItems(await allLists(step));
    const found = step.input.item
      ? bestMatches(open, step.input.item, ({ text }) => text, true)
      : open.filter(({ due }) => due);
    const options = found.slice(0, 20).map(({ id, text }) => ({ value: id, label: text }));
    const id = found.length > 1 ? await choose(whichItem, { question: 'Which one?', options }) : found[0]?.id;
    const item = found.find((one) => one.id === id) ?? decline('I found no such reminder.');
    const when = step.input.when ?? (await ask(newTime, { question: `When should "${item.text}" be due?` }));
    const start = item.due ?? today(step);
    const span = await changedSpan(when, { start, end: isDate(start) ? addDays(start, 1) : start }, step);
    const due = span?.start ?? decline(`I could not read "${when}" as a time.`);
    return effect(moveTask, {
      description: `move "${item.text}"`,
      async run() {
        await step
          .records(lists)
          .update(
            listKey(item.list),
            (held) =>
              held && { ...held, items: held.items.map((one) => (one.id === id ? { ...one, due } : one)) },
          );
        return { added: [item.text], due };
      },
    });
  },
  present: ({ added, due }) => [say(`"${added[0]}" is now due ${dayName(due)}.`)],
});
