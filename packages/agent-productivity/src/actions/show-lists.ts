import { defineAction } from '@baton/kit';
import { z } from 'zod';
import { today } from '../clock.js';
import { takeListName } from '../requests/list-requests.js';
import { readWhen } from '../requests/when.js';
import { tidied } from '../requests/words.js';
import { allLists, listNamed, openItems, TO_DO } from '../sources/list-store.js';
import { counted, dayName, say } from '../wording.js';
import { follows } from './calendar-view.js';
import { LISTS } from './list-examples.js';
import { itemsBlock, LIST_ACTIONS, ListState, listed } from './list-view.js';

const MAX_SHOWN = 500;

export const listsAction = defineAction({
  name: 'lists',
  description: 'Show a list, the tasks and reminders that are due, or which lists there are.',
  examples: LISTS,
  input: z.object({
    list: z.string().optional().describe('Its name. Tasks and reminders are on "to-do"'),
    dueBy: z.iso.date().optional(),
    overview: z.boolean().optional().describe('Name the lists, without their items'),
  }),
  output: z.object({
    heading: z.string(),
    items: z.array(listed),
    lists: z.array(z.object({ name: z.string(), open: z.int() })),
  }),
  state: ListState,
  claim(text, scope) {
    const said = tidied(text);
    if (
      /^(?:what(?:'?s| is)|(?:is )?anything) (?:over)?due(?: (?:today|tomorrow|soon|(?:this|next|on|by) \w+))?$/i.test(
        said,
      )
    )
      return 0.9;
    return follows(scope, ...LIST_ACTIONS) &&
      /^(?:what(?:'?s| is)(?: left)? (?:on|in) (?:it|there)|what(?:'?s| is) left|(?:read|show) (?:me )?it(?: back)?)(?: now)?$/i.test(
        said,
      )
      ? 0.92
      : 0;
  },
  async read(text, scope) {
    const { days, rest } = await readWhen(text, scope);
    const { list } = takeListName(rest);
    const implied = /\b(?:buy|shop|store|groceries)\b/i.test(text)
      ? 'shopping'
      : /\b(?:to do|due|overdue|remind\w*|chores|errands)\b/i.test(text)
        ? TO_DO
        : undefined;
    const overview = /\blists\b/i.test(text) || undefined;
    return {
      list: overview ? undefined : (list ?? implied),
      dueBy: days?.[1] ?? (/\boverdue\b/i.test(text) ? today(scope) : undefined),
      overview,
    };
  },
  async run(step) {
    const all = await allLists(step);
    const { dueBy, overview } = step.input;
    const name =
      step.input.list ?? (dueBy ? TO_DO : (step.state.open ?? (all.length === 1 ? all[0]?.name : undefined)));
    const list = name === undefined || overview ? undefined : listNamed(all, name);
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
    const items = open.filter(({ due }) => !dueBy || !due || due.slice(0, 10) <= dueBy);
    const title = `Your ${list.name} list${items.length < open.length && dueBy ? `, without what is due after ${dayName(dueBy)}` : ''}`;
    const cut = items.length > MAX_SHOWN ? ` (the first ${MAX_SHOWN} of ${items.length})` : '';
    return {
      heading: items.length > 0 ? `${title}${cut}:` : `${title}${title.includes(',') ? ',' : ''} is empty.`,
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
