import { choose, confirm, decline, defineAction, defineEffect, defineRequest, effect } from '@baton/kit';
import { lists } from '@baton/state-contracts/productivity';
import { z } from 'zod';
import { itemsIn, takeListName } from '../requests/list-requests.js';
import { readWhen } from '../requests/when.js';
import { atPosition, bestMatches, folded, POSITION, positionIn, tidied, topicOf } from '../requests/words.js';
import { allLists, type Listed, listKey, listNamed, openItems } from '../sources/list-store.js';
import { counted, say, warn } from '../wording.js';
import { follows } from './calendar-view.js';
import { DELETE_LIST, REMOVE_ITEM } from './list-examples.js';
import { changeList, LIST_ACTIONS, ListState, listMeant, whichList } from './list-view.js';

const whichItem = defineRequest({ name: 'which-item', kind: 'choice' });
const taken = z.array(z.object({ text: z.string(), list: z.string() }));
// It has no check: after a crash a row's number may name another item, so the person is asked.
const takeOff = defineEffect({ name: 'take-off', schema: taken });
const VERBS =
  'remove delete take off cross check tick mark done complete completed finish finished erase drop scratch strike cancel rid bought already dont anymore longer no not item task entry reminder away clear';
const DONE = /\b(?:done|complete|completed|finished|bought|check|tick|cross)\b/i;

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
  }),
  output: z.object({ removed: taken, missing: z.array(z.string()), done: z.boolean() }),
  state: ListState,
  requests: [whichItem],
  effects: [takeOff],
  async claim(text, scope) {
    const said = tidied(text);
    if (
      said.length > 80 ||
      !/^(?:remove|delete|(?:cross|check|tick) |mark .+ (?:done|complete)|done with|i (?:bought|finished))/i.test(
        said,
      )
    )
      return 0;
    if (/\b(?:calendar|contacts?|sample|draft|read|playlist)\b/i.test(said)) return 0;
    if (follows(scope, ...LIST_ACTIONS) && new RegExp(`\\b${POSITION}\\b`, 'i').test(said)) return 0.92;
    const topic = topicOf(said, VERBS);
    return topic && bestMatches(openItems(await allLists(scope)), topic, (item) => item.text, true).length > 0
      ? follows(scope, ...LIST_ACTIONS)
        ? 0.9
        : 0.7
      : 0;
  },
  async read(text, scope) {
    const { list, rest } = takeListName(text);
    const { days, rest: named } = await readWhen(rest, scope);
    const position = /"/.test(rest)
      ? undefined
      : positionIn(rest.replace(/\blast (?:item|task|thing)\b/i, 'last one'));
    const items = position
      ? []
      : (/"(.+)"/.exec(named)?.slice(1) ?? itemsIn(named).flatMap((item) => topicOf(item, VERBS) ?? []));
    return {
      list,
      items,
      position,
      dueOn: days?.[0],
      done: DONE.test(rest.replace(/".*"/, '')) || undefined,
    };
  },
  async run(step) {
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

const approval = defineRequest({
  name: 'delete-list',
  kind: 'confirmation',
  schema: z.object({ list: z.string() }),
});

export const deleteListAction = defineAction({
  name: 'delete-list',
  description: 'Delete a whole list, or empty it.',
  examples: DELETE_LIST,
  input: z.object({
    list: z.string().optional(),
    keep: z.boolean().optional().describe('Empty it, and keep the list'),
  }),
  output: z.object({ list: z.string(), kept: z.boolean() }),
  state: ListState,
  requests: [whichList, approval],
  effects: [changeList],
  read: (text) => ({
    list: takeListName(text).list,
    keep: /\b(?:clear|empty|reset|wipe|everything|all)\b/i.test(text) || undefined,
  }),
  async run(step) {
    const all = await allLists(step);
    const { keep = false } = step.input;
    const name = (await listMeant(step.input.list, step.state.open, all)) ?? decline('You have no lists.');
    const list = listNamed(all, name) ?? decline(`You have no ${name} list.`);
    const question = `${keep ? 'Empty' : 'Delete'} your ${list.name} list, which has ${counted(openItems([list]).length, 'item')}?`;
    const args =
      (await confirm(approval, { question, args: { list: list.name } })) ?? decline('All right, I kept it.');
    const { name: approved } = listNamed(all, args.list) ?? decline(`You have no ${args.list} list.`);
    await effect(changeList, {
      description: `${keep ? 'empty' : 'delete'} the ${approved} list`,
      run: () =>
        step
          .records(lists)
          .update(listKey(approved), (held) => (keep && held ? { ...held, items: [] } : undefined))
          .then(() => null),
      check: async () => 'absent',
    });
    step.state.open = keep ? approved : null;
    return { list: approved, kept: keep };
  },
  present: ({ list, kept }) => [say(`${kept ? 'Emptied' : 'Deleted'} your ${list} list.`)],
});
