import { ask, type Block, defineAction, defineRequest, effect, type Scope } from '@baton/kit';
import { z } from 'zod';
import { type Clock, instantOf, isDate, isoAt } from '../clock.js';
import { itemsIn, takeListName } from '../requests/list-requests.js';
import { momentAt, nextDayWith, readWhen, usualTime, type When } from '../requests/when.js';
import { tidied, unquoted } from '../requests/words.js';
import { addItems, allLists, listKey, listNamed, TO_DO } from '../sources/list-store.js';
import { dayName, note, oneLine, say } from '../wording.js';
import { follows } from './calendar-view.js';
import { moment } from './event-confirmation.js';
import { ADD_ITEM, NEW_LIST, REMIND } from './list-examples.js';
import { changeList, LIST_ACTIONS, ListState, listMeant, whichList } from './list-view.js';

const whatItem = defineRequest({ name: 'item', kind: 'clarification' });
const listName = defineRequest({ name: 'list-name', kind: 'clarification' });
const output = z.object({ list: z.string(), added: z.array(z.string()), due: z.string().optional() });
type Added = z.output<typeof output>;

function dueOf({ days, time: said, part }: When, clock: Clock): string | undefined {
  const time = said ?? (part && usualTime(part));
  return time === undefined
    ? days?.[1]
    : momentAt(days?.[0] ?? nextDayWith(time, clock), time, clock.timeZone);
}

async function add(scope: Scope, list: string, texts: readonly string[], when?: string): Promise<Added> {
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

const presentAdded = ({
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
      ? `Added ${added.map((text) => `"${text}"`).join(', ')} to your ${list} list${due ? `, due ${dayName(due)}` : ''}.`
      : `Your ${list} list is ready. Say what to add to it.`,
  ),
];

const RAN_OUT =
  /^(?:we|i)(?:'?re| are|'?m| am|'?ve| have)? (?:(?:all|nearly|almost|run|ran|running) )?(?:out of|low on) (?!(?:the )?(?:office|town|time|ideas|here|money)\b)/i;
const ADDING =
  /^(?:(?:and|also|add|put|include|append|insert|stick|write|jot|note|create|make sure|make|new|update|edit to|one more thing for|throw|(?:i |we )?need to (?:get|buy)|i need|we need|(?:we|i)(?:'?re| are|'?m| am|'?ve| have)? (?:(?:all|nearly|almost|run|ran|running) )?(?:out of|low on)|down|in|with)\b[:,]?\s*|:\s*)+|,?\s+(?:too|as well|on there|to it|added|to be added|is|are|(?:so |and )?(?:put|add) (?:it|them|some))$/gi;

export const addItemAction = defineAction({
  name: 'add-item',
  description: 'Add items or tasks to a list.',
  examples: ADD_ITEM,
  input: z.object({
    list: z.string().optional(),
    items: z.array(z.string()).optional(),
    due: moment.optional(),
  }),
  output,
  state: ListState,
  requests: [whichList, whatItem],
  effects: [changeList],
  claim(text, scope) {
    const said = tidied(text);
    if (
      /^(?:add|put) .+ (?:to|on) (?:my|the) (?:shopping|grocery|to-? ?do|task) list\b|\b(?:add|put) (?:it|them) (?:to|on) (?:my |the )?(?:shopping|groceries)\b/i.test(
        said,
      )
    )
      return 0.9;
    if (RAN_OUT.test(said)) return 0.75;
    const isMore =
      /^(?:(?:and |also )?add (?!.*\b(?:to (?!it\b)|contact|event|meeting|at \d|shares?))[^@]{2,50}|and [\p{L} ,]{2,30} (?:too|as well))$/iu.test(
        said,
      );
    return isMore && follows(scope, ...LIST_ACTIONS) ? 0.9 : 0;
  },
  async read(text, scope) {
    const { list: named, rest } = takeListName(text);
    const list = named ?? (/\b(?:we need|out of|low on|need to buy)\b/i.test(text) ? 'shopping' : undefined);
    const isTask = listKey(list ?? '') === TO_DO;
    const when = isTask || /\b(?:due|by)\b/i.test(rest) ? await readWhen(rest, scope, 'task') : undefined;
    return {
      list,
      items: itemsIn((when?.rest ?? rest).replace(ADDING, '').replace(/^to /i, ''), isTask),
      due: when && dueOf(when, scope),
    };
  },
  async run(step) {
    const { items = [], due } = step.input;
    const list = (await listMeant(step.input.list, step.state.open, await allLists(step))) ?? TO_DO;
    const texts =
      items.length > 0
        ? items
        : itemsIn(
            await ask(whatItem, { question: `What should I add to your ${list} list?` }),
            list === TO_DO,
          );
    step.state.open = list;
    return add(step, list, texts, due);
  },
  present: presentAdded,
});

export const newListAction = defineAction({
  name: 'new-list',
  description: 'Start a new list.',
  examples: NEW_LIST,
  input: z.object({ list: z.string().optional(), items: z.array(z.string()).optional() }),
  output,
  state: ListState,
  requests: [listName],
  effects: [changeList],
  read(text) {
    const { list, rest } = takeListName(text);
    return {
      list,
      items: itemsIn(/(?:\bwith|\band (?:add|put)|:) (.+?)(?: (?:on|to|in) it)?$/i.exec(rest)?.[1] ?? ''),
    };
  },
  async run(step) {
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

const REMINDING =
  /^(?:.*?\b(?:remind(?:ed|er)?|alert(?:ed)?|notif(?:y|ied|ication)|ping|nudge|forget|heads up)\b(?: me| in(?= for))?[:,]?\s*)?(?:(?:to|about|of|for|that|saying|called)\b\s*)?/i;

export const remindAction = defineAction({
  name: 'remind',
  description: 'Note a reminder or a task, with the day or time that it is due.',
  examples: REMIND,
  input: z.object({ text: z.string().optional(), due: moment.optional(), repeats: z.boolean().optional() }),
  output: output.extend({ repeats: z.boolean().optional() }),
  state: ListState,
  requests: [whatItem],
  effects: [changeList],
  claim: (text) =>
    /^(?:remind me (?:to|at|on|in|tomorrow|tonight|next|every)|set a reminder)\b/i.test(tidied(text))
      ? 0.9
      : 0,
  async read(text, scope) {
    const when = await readWhen(text, scope, 'task');
    const what = unquoted(when.rest.replace(REMINDING, '').replace(/,? (?:remind me|set a reminder)$/i, ''));
    return { text: what || undefined, due: dueOf(when, scope), repeats: when.repeat ? true : undefined };
  },
  async run(step) {
    let { text, due } = step.input;
    if (!text) {
      const when = await readWhen(await ask(whatItem, { question: 'What should I remind you of?' }), step);
      text = when.rest.replace(/^(?:to|about) /i, '') || 'Reminder';
      due ??= dueOf(when, step);
    }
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
