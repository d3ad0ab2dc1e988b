import {
  ask,
  type Block,
  confirm,
  decline,
  defineAction,
  defineRequest,
  effect,
  type Scope,
} from '@baton/kit';
import { z } from 'zod';
import { type Clock, DAY, instantOf, isDate, isoAt, MINUTE, today, toWall } from '../clock.js';
import { isGrocery } from '../requests/groceries.js';
import { ADDING, hasAddingCue, WANTS_GOODS } from '../requests/list-cues.js';
import { itemsIn, takeListName } from '../requests/list-requests.js';
import { momentAt, nextDayWith, usualTime } from '../requests/span.js';
import { readWhen, type When } from '../requests/when.js';
import { isQuestion, tidied, unquoted } from '../requests/words.js';
import { addItems, allLists, listKey, TO_DO } from '../sources/list-store.js';
import { dayName, oneLine, say } from '../wording.js';
import { moment } from './event-confirmation.js';
import { claimAdd } from './list-claims.js';
import { ADD_ITEM, NEW_LIST } from './list-examples.js';
import { changeList, ListState, listMeant, whichList } from './list-view.js';
import { notFollowed, unclear } from './unclear.js';

export const whatItem = defineRequest({ name: 'item', kind: 'clarification' });
const listName = defineRequest({ name: 'list-name', kind: 'clarification' });
export const output = z.object({ list: z.string(), added: z.array(z.string()), due: z.string().optional() });
type Added = z.output<typeof output>;

export function dueOf({ days, time: said, part }: When, clock: Clock): string | undefined {
  const now = (toWall(clock.now().getTime(), clock.timeZone) % DAY) / MINUTE;
  // "Tonight", said late in the evening, is still ahead.
  const isUnderWay = part && days?.[0] === today(clock) && now >= usualTime(part);
  const time = said ?? (isUnderWay ? Math.min(Math.ceil(now / 30) * 30 + 30, 1439) : part && usualTime(part));
  return time === undefined
    ? days?.[1]
    : momentAt(days?.[0] ?? nextDayWith(time, clock), time, clock.timeZone);
}

export async function add(
  scope: Scope,
  list: string,
  texts: readonly string[],
  when?: string,
): Promise<Added> {
  const added = texts.map(oneLine);
  const due = when && (isDate(when) ? when : isoAt(instantOf(when, scope.timeZone), scope.timeZone));
  await effect(changeList, {
    description: `add to the ${list} list`,
    run: (id) =>
      addItems(
        scope,
        list,
        added.map((text, at) => ({ id: `${id}/${at}`, text, due, done: false })),
      ).then(() => null),
    check: async () => 'absent',
  });
  return { list: listKey(list) === TO_DO ? TO_DO : list, added, due };
}

const quoted = (texts: readonly string[]): string => texts.map((text) => `"${text}"`).join(', ');

export const presentAdded = ({
  list,
  added,
  due,
}: {
  list: string;
  added: readonly string[];
  due?: string | undefined;
}): Block[] => [
  say(
    added.length > 0
      ? `Added ${quoted(added)} to your ${list} list${due ? `, due ${dayName(due)}` : ''}.`
      : `Your ${list} list is ready. Say what to add to it.`,
  ),
];

export const approval = defineRequest({ name: 'add-item', kind: 'confirmation', schema: z.object({}) });

/** Adding needs no approval, unless the words did not ask for it. */
export async function makeSure(texts: readonly string[], list: string, text: string): Promise<void> {
  if (isQuestion(tidied(text))) notFollowed('add to a list', 'Add milk to my shopping list');
  const question = `Should I add ${quoted(texts)} to your ${list} list?`;
  if (!(await confirm(approval, { question, args: {} }))) decline('All right, I added nothing.');
}

export const addItemAction = defineAction({
  name: 'add-item',
  description: 'Add items or tasks to a list.',
  examples: ADD_ITEM,
  input: z.object({
    list: z.string().optional(),
    items: z.array(z.string()).optional(),
    due: moment.optional(),
    unclear,
  }),
  output,
  state: ListState,
  requests: [whichList, whatItem, approval],
  effects: [changeList],
  claim: claimAdd,
  async read(text, scope) {
    const said = tidied(text);
    const { list: named, rest } = takeListName(said);
    const list =
      named ?? (WANTS_GOODS.test(said) && !/^(?:i need|get)\b/i.test(said) ? 'shopping' : undefined);
    const isTask = listKey(list ?? '') === TO_DO;
    const when = isTask || /\b(?:due|by)\b/i.test(rest) ? await readWhen(rest, scope, 'task') : undefined;
    const bare = (when?.rest ?? rest).replace(ADDING, '').replace(/^to /i, '');
    const items = itemsIn(list === 'shopping' ? bare.replace(WANTS_GOODS, '') : bare, isTask);
    const isClear =
      hasAddingCue(said) ||
      (!isQuestion(said) && items.every(isGrocery) && /^(?:we|i|need|also|plus)\b/i.test(text));
    return { list, items, due: when && dueOf(when, scope), unclear: !isClear || undefined };
  },
  async run(step) {
    const { items = [], due } = step.input;
    const all = await allLists(step);
    const { open } = step.state;
    const isShopping = items.some(isGrocery) && (!open || listKey(open) === TO_DO);
    const list =
      (await listMeant(step.input.list ?? (isShopping ? 'shopping' : undefined), open, all)) ?? TO_DO;
    if (step.input.unclear && items.length === 0)
      notFollowed('add to a list', 'Add milk to my shopping list');
    const texts =
      items.length > 0
        ? items
        : itemsIn(
            await ask(whatItem, { question: `What should I add to your ${list} list?` }),
            list === TO_DO,
          );
    if (step.input.unclear) await makeSure(texts, list, step.text);
    step.state.open = list;
    return add(step, list, texts, due);
  },
  present: presentAdded,
});

export const newListAction = defineAction({
  name: 'new-list',
  description: 'Start a new list.',
  examples: NEW_LIST,
  input: z.object({ list: z.string().optional(), items: z.array(z.string()).optional(), unclear }),
  output,
  state: ListState,
  requests: [listName],
  effects: [changeList],
  read(text) {
    const { list, rest } = takeListName(text);
    return {
      list,
      unclear: !/\b(?:check)?list\b/i.test(text) || isQuestion(tidied(text)) || undefined,
      items: itemsIn(/(?:\bwith|\band (?:add|put)|:) (.+?)(?: (?:on|to|in) it)?$/i.exec(rest)?.[1] ?? ''),
    };
  },
  async run(step) {
    if (step.input.unclear) notFollowed('start a list', 'Start a list called Packing');
    const name =
      step.input.list ||
      unquoted(await ask(listName, { question: 'What should the list be called?' })).replace(
        /^call it | list$/gi,
        '',
      );
    step.state.open = oneLine(name);
    return add(step, oneLine(name), step.input.items ?? []);
  },
  present: presentAdded,
});
