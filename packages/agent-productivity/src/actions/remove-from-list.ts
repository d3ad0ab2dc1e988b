import { choose, decline, defineAction, defineEffect, effect } from '@baton/kit';
import { lists } from '@baton/state-contracts/productivity';
import { z } from 'zod';
import { IS_DONE, ITEM_VERBS, TAKES_OFF } from '../requests/list-cues.js';
import { itemsIn, takeListName } from '../requests/list-requests.js';
import { readWhen } from '../requests/when.js';
import {
  atPosition,
  bestMatches,
  folded,
  isQuestion,
  positionIn,
  tidied,
  topicOf,
} from '../requests/words.js';
import { allLists, type Listed, listKey, listNamed, openItems } from '../sources/list-store.js';
import { say, warn } from '../wording.js';
import { claimRemove } from './list-claims.js';
import { REMOVE_ITEM } from './list-examples.js';
import { ListState, lastAdded, whichItem } from './list-view.js';
import { notFollowed, unclear } from './unclear.js';

const taken = z.array(z.object({ text: z.string(), list: z.string() }));
// It has no check: after a crash a row's number may name another item, so the person is asked.
const takeOff = defineEffect({ name: 'take-off', schema: taken });
const CHECKS = /\b(?:done|complete|completed|finished|check|tick|cross)\b/i;

export const removeItemAction = defineAction({
  name: 'remove-item',
  description: 'Take items, tasks or reminders off a list, or mark them as done.',
  examples: REMOVE_ITEM,
  input: z.object({
    list: z.string().optional(),
    items: z.array(z.string()).optional(),
    position: z.int().optional().describe('A row of the list, from 1'),
    dueOn: z.iso.date().optional(),
    done: z.boolean().optional().describe('Mark as done, in place of deleting'),
    unclear,
  }),
  output: z.object({ removed: taken, missing: z.array(z.string()), done: z.boolean() }),
  state: ListState,
  requests: [whichItem],
  effects: [takeOff],
  claim: claimRemove,
  async read(text, scope) {
    const said = tidied(text);
    const { list, rest } = takeListName(said);
    const { days, rest: named } = await readWhen(rest, scope, 'task');
    const position = /"/.test(rest)
      ? undefined
      : positionIn(rest.replace(/\blast (?:item|task|thing)\b/i, 'last one'));
    const items = position
      ? []
      : (/"(.+)"/.exec(named)?.slice(1) ??
        itemsIn(named).flatMap((item) => topicOf(item, `${ITEM_VERBS} undo`) ?? []));
    const isOrder = TAKES_OFF.test(said) || /\bnot be on\b|^undo\b/i.test(said);
    const isLastAdded = items.length === 0 && !position && /\b(?:it|that|them|undo)\b/i.test(said);
    return {
      ...{ list, position },
      items: isLastAdded ? lastAdded(scope) : items,
      dueOn: days?.[0],
      done: CHECKS.test(rest.replace(/".*"/, '')) || (!isOrder && IS_DONE.test(said)) || undefined,
      unclear: isQuestion(said) || !(isOrder || IS_DONE.test(said) || CHECKS.test(said) || list) || undefined,
    };
  },
  async run(step) {
    if (step.input.unclear) notFollowed('take something off a list', 'Take milk off my shopping list');
    const { items = [], position, dueOn, done = false } = step.input;
    const all = await allLists(step);
    const name = step.input.list ?? (items.length === 0 ? step.state.open : null);
    const list = name ? (listNamed(all, name) ?? decline(`You have no ${name} list.`)) : undefined;
    const everything = openItems(list ? [list] : all);
    const dated = everything.filter(({ due }) => dueOn && due?.startsWith(dueOn));
    const open = dated.length > 0 ? dated : everything;
    if (open.length === 0) decline(`There is nothing on your ${list ? `${list.name} list` : 'lists'}.`);

    const pick = async (found: readonly Listed[], key: string, isSure: boolean): Promise<Listed[]> => {
      if (found.length === 0 || (found.length === 1 && isSure)) return [...found];
      const options = found
        .slice(0, 20)
        .map((item) => ({ value: item.id, label: `${item.text} (${item.list})` }));
      const picked = await choose(whichItem, { key, question: 'Which one?', options });
      return found.filter(({ id }) => id === picked);
    };
    const chosen: Listed[] = [];
    const missing: string[] = [];
    if (position) chosen.push(atPosition(open, position) ?? decline(`There is no item number ${position}.`));
    else if (items.length === 0) chosen.push(...(await pick(open, '', dated.length > 0)));
    for (const asked of new Set(items)) {
      const exact = open.filter(({ text }) => folded(text) === folded(asked));
      const whole = exact.length > 0 ? exact : bestMatches(open, asked, ({ text }) => text, true);
      const found = await pick(
        whole.length > 0 ? whole : bestMatches(open, asked, ({ text }) => text),
        asked,
        whole.length > 0,
      );
      if (found.length === 0) missing.push(asked);
      chosen.push(...found);
    }
    if (chosen.length === 0)
      decline(
        `I did not find ${missing.join(' or ') || 'that'} on your ${list ? `${list.name} list` : 'lists'}.`,
      );

    const removed = await effect(takeOff, {
      description: 'take items off a list',
      async run() {
        const ids = new Set(chosen.map(({ id }) => id));
        await step.records(lists).update(
          chosen.map((item) => listKey(item.list)),
          (held) =>
            held && {
              ...held,
              items: held.items.flatMap((item) =>
                ids.has(item.id) ? (done ? { ...item, done } : []) : item,
              ),
            },
        );
        return [...new Set(chosen)].map((item) => ({ text: item.text, list: item.list }));
      },
    });
    return { removed, missing, done };
  },
  present: ({ removed, missing, done }) => [
    say(
      `${done ? 'Checked off' : 'Removed'} ${removed.map(({ text }) => `"${text}"`).join(', ')} ${done ? 'on' : 'from'} your ${[...new Set(removed.map(({ list }) => list))].join(' and ')} list.`,
    ),
    ...(missing.length > 0 ? [warn(`I did not find ${missing.join(' or ')}.`)] : []),
  ],
});
