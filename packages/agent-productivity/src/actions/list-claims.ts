import type { Reading } from '@baton/kit';
import { asksToMove, CHANGE_VERBS } from '../requests/calendar-cues.js';
import { isOnlyChange } from '../requests/event-changes.js';
import { isGrocery } from '../requests/groceries.js';
import {
  ADDS_MORE,
  ASKS_OF_OPEN_LIST,
  addsToList,
  asksForList,
  IS_DONE,
  ITEM_VERBS,
  RAN_OUT,
  REMINDS,
  TAKES_OFF,
  WANTS_GOODS,
} from '../requests/list-cues.js';
import { itemsIn, takeListName } from '../requests/list-requests.js';
import { besidesTime, namesTime } from '../requests/time-words.js';
import { bestMatches, isQuestion, POSITION, tidied, topicOf } from '../requests/words.js';
import { allLists, openItems } from '../sources/list-store.js';
import { follows } from './follows.js';

const MAX_LENGTH = 120;
const LIST_ACTIONS = ['lists', 'add-item', 'new-list', 'remove-item', 'remind', 'move-task'];
const POINTS = new RegExp(
  `\\b${POSITION}\\b|^(?:\\w+ )?(?:that|it)(?: one| off)?$|^\\w+ (?:it|that) (?:as )?done$`,
  'i',
);

/** Something that the person means to do themselves, and so no order to the assistant. */
const INTENDS =
  /^(?:i (?:really )?(?:need|have|have got) to|i must|need to|remember to) (?!move|cancel|resched|change|push|schedule|add|put|e?mail|reply|know|see|find|hear|listen)/i;

async function isListed(topics: readonly (string | undefined)[], scope: Reading): Promise<boolean> {
  const open = topics.some(Boolean) ? openItems(await allLists(scope)) : [];
  return topics.some((topic) => topic && bestMatches(open, topic, (item) => item.text, true).length > 0);
}

export function claimShow(text: string, scope: Reading): number {
  const said = tidied(text);
  if (said.length > MAX_LENGTH) return 0;
  if (follows(scope, ...LIST_ACTIONS) && ASKS_OF_OPEN_LIST.test(said)) return 0.92;
  return asksForList(said) && (isQuestion(said) || !REMINDS.test(said)) ? 0.9 : 0;
}

export function claimAdd(text: string, scope: Reading): number {
  const said = tidied(text).slice(0, 400);
  if (
    isQuestion(said) ||
    REMINDS.test(said) ||
    /^(?:make|create|start|(?:add )?(?:a )?new)\b.*\blist\b/i.test(said)
  )
    return 0;
  if (addsToList(said)) return 0.93;
  const hasGoods = (words: string): boolean => !namesTime(words) && itemsIn(words).some(isGrocery);
  if (RAN_OUT.test(said)) return hasGoods(said.replace(RAN_OUT, '')) ? 0.9 : 0.75;
  if (
    /^(?:add|(?:we |i )?(?:also )?need) (?!to (?!buy|get|pick)|a (?:coffee|tea|beer))/i.test(text) &&
    hasGoods(said.replace(WANTS_GOODS, ''))
  )
    return 0.9;
  if (!follows(scope, ...LIST_ACTIONS) || TAKES_OFF.test(said) || IS_DONE.test(said)) return 0;
  const isMoreGoods =
    /^(?:oh,? )?(?:and|also|plus) /i.test(text) && follows(scope, 'add-item') && hasGoods(said);
  return isMoreGoods || ADDS_MORE.test(said) ? 0.9 : 0;
}

export function claimRemind(text: string): number {
  const said = tidied(text.slice(0, 400));
  if (
    REMINDS.test(said) &&
    !isQuestion(said) &&
    !/^(?:e?mail|tell|let|ask|reply|write|send (?!me)|message)/i.test(said)
  )
    return /^(?:don'?t|do not) forget (?:that |i |my )/i.test(said) && !namesTime(said) ? 0 : 0.95;
  return INTENDS.test(text) && namesTime(said) ? 0.85 : 0;
}

export async function claimRemove(text: string, scope: Reading): Promise<number> {
  const said = tidied(text);
  const isOrder = TAKES_OFF.test(said);
  if (
    said.length > MAX_LENGTH ||
    isQuestion(said) ||
    !(isOrder || IS_DONE.test(said) || /^undo\b/i.test(said))
  )
    return 0;
  if (/\b(?:calendar|contacts?|sample|draft|read|playlist|shares)\b/i.test(said)) return 0;
  const isFollowing = follows(scope, ...LIST_ACTIONS);
  if (isFollowing && POINTS.test(said)) return 0.92;
  const { list, rest } = takeListName(said);
  const topics = itemsIn(besidesTime(rest)).map((item) => topicOf(item, ITEM_VERBS));
  if (
    isOrder &&
    list &&
    topics.some(Boolean) &&
    /\b(?:from|off)\b|\breminder\b/i.test(said) &&
    !/\beverything\b/i.test(said)
  )
    return 0.92;
  if (!(await isListed(topics, scope))) return 0;
  // An event of the same name takes "cancel the dentist", unless a list was just spoken of.
  return isFollowing ? 0.92 : 0.9;
}

export async function claimMoveTask(text: string, scope: Reading): Promise<number> {
  const said = tidied(text);
  if (said.length > MAX_LENGTH) return 0;
  if (
    follows(scope, 'remind', 'move-task') &&
    (isOnlyChange(said) || /^(?:move|push|postpone|snooze) (?:it|that)\b/i.test(said))
  )
    return 0.96;
  if (!asksToMove(said)) return 0;
  if (/\b(?:reminder|task)\b/i.test(said)) return 0.96;
  return namesTime(said) && (await isListed([topicOf(besidesTime(said), CHANGE_VERBS)], scope)) ? 0.9 : 0;
}
