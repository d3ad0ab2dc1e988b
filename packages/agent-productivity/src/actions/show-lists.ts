import { defineAction } from '@baton/kit';
import { z } from 'zod';
import { today } from '../clock.js';
import { ASKS_OF_OPEN_LIST, asksForList } from '../requests/list-cues.js';
import { takeListName } from '../requests/list-requests.js';
import { readWhen } from '../requests/when.js';
import { bestMatches, tidied, topicOf } from '../requests/words.js';
import { allLists, listKey, listNamed, openItems, TO_DO } from '../sources/list-store.js';
import { counted, dayName, say } from '../wording.js';
import { claimShow } from './list-claims.js';
import { LISTS } from './list-examples.js';
import { itemsBlock, ListState, listed } from './list-view.js';
import { notFollowed, unclear } from './unclear.js';

const MAX_SHOWN = 500;
const ABOUT_LISTS = /list|\b(?:tasks?|to-?dos?|items?|jobs)\b/i;
const ASKS_IF_LISTED =
  /^(?:is|are|(?:did|have) (?:i|we) (?:already )?(?:put|add|added|got|set)|do i have(?! any)) (?!there\b|any)(.+)/i;

export const listsAction = defineAction({
  name: 'lists',
  description: 'Show a list, the tasks and reminders that are due, or which lists there are.',
  examples: LISTS,
  input: z.object({
    list: z.string().optional().describe('Its name. Tasks and reminders are on "to-do"'),
    dueBy: z.iso.date().optional(),
    dated: z.boolean().optional().describe('Leave out what has no due date'),
    overview: z.boolean().optional().describe('Name the lists, without their items'),
    item: z.string().optional().describe('Only say whether this is on the list'),
    unclear,
  }),
  output: z.object({
    heading: z.string(),
    items: z.array(listed),
    lists: z.array(z.object({ name: z.string(), open: z.int() })),
  }),
  state: ListState,
  claim: claimShow,
  async read(text, scope) {
    const { days, rest } = await readWhen(text, scope);
    const { list, rest: others } = takeListName(rest);
    const [, item] = ASKS_IF_LISTED.exec(others) ?? [];
    const implied =
      /\b(?:buy\w*|shop|shops|shopping|store|supermarket|groceries|we need|to get(?! done)|pick up)\b/i.test(
        text,
      )
        ? 'shopping'
        : /\b(?:to do|doing|done|outstanding|due|overdue|remind\w*|chores|errands)\b/i.test(text)
          ? TO_DO
          : undefined;
    const overview = /\blists\b/i.test(text) || undefined;
    return {
      list: overview ? undefined : (list ?? implied),
      dueBy: days?.[1] ?? (/\boverdue\b/i.test(text) ? today(scope) : undefined),
      overview,
      dated: /\b(?:over)?due\b/i.test(text) || undefined,
      unclear:
        !(
          implied ||
          ABOUT_LISTS.test(text) ||
          asksForList(tidied(text)) ||
          ASKS_OF_OPEN_LIST.test(tidied(text))
        ) || undefined,
      item:
        overview || !item
          ? undefined
          : topicOf(item, 'already still else left there set yet due overdue pending made reminder'),
    };
  },
  async run(step) {
    if (step.input.unclear) notFollowed('see a list', 'Show my shopping list');
    const all = await allLists(step);
    const { dueBy, dated, overview } = step.input;
    const name =
      step.input.list ?? (dueBy ? TO_DO : (step.state.open ?? (all.length === 1 ? all[0]?.name : undefined)));
    const list = name === undefined || overview ? undefined : listNamed(all, name);
    if (step.input.item) {
      const [found] = bestMatches(
        openItems(step.input.list && list ? [list] : all),
        step.input.item,
        ({ text }) => text,
        true,
      );
      const heading = found
        ? `Yes, "${found.text}" is on your ${found.list} list${found.due ? `, due ${dayName(found.due)}` : ''}.`
        : `No, "${step.input.item}" is not on your ${step.input.list ? `${step.input.list} list` : 'lists'}.`;
      return { heading, items: [], lists: [] };
    }
    if (!name && !overview && openItems(all).length > 0)
      return { heading: 'On your lists:', items: openItems(all).slice(0, MAX_SHOWN), lists: [] };
    if (!list && name && !overview && [TO_DO, 'shopping'].includes(listKey(name)))
      return { heading: `Your ${listKey(name)} list is empty.`, items: [], lists: [] };
    if (!list) {
      const missing = name && !overview ? `You have no ${name} list. ` : '';
      const rest =
        all.length > 0
          ? `You have ${counted(all.length, 'list')}:`
          : missing
            ? ''
            : 'You have no lists yet. Try "Add milk to my shopping list".';
      return {
        heading: `${missing}${rest}`.trim(),
        items: [],
        lists: all.map((one) => ({ name: one.name, open: openItems([one]).length })),
      };
    }
    step.state.open = list.name;
    const open = openItems([list]);
    const items = open.filter(({ due }) => (due ? !dueBy || due.slice(0, 10) <= dueBy : !dated));
    const isPart = items.length < open.length;
    const by = dueBy ? ` by ${dayName(dueBy)}` : '';
    const title = dated ? `Due${by}` : isPart ? `To do${by}` : `Your ${list.name} list`;
    const none = dated || isPart ? `Nothing is due${by}.` : `${title} is empty.`;
    const cut = items.length > MAX_SHOWN ? ` (the first ${MAX_SHOWN} of ${items.length})` : '';
    return {
      heading: items.length > 0 ? `${title}${cut}:` : none,
      items: items.slice(0, MAX_SHOWN),
      lists: [],
    };
  },
  present({ heading, items, lists }) {
    if (items.length > 0) return [itemsBlock(heading, items)];
    const rows = lists.map(({ name, open }) => ({
      title: name,
      detail: counted(open, 'item'),
      buttons: [{ label: 'Show', message: `Show my ${name} list` }],
    }));
    return [rows.length > 0 ? { type: 'list', title: heading, items: rows } : say(heading)];
  },
});
