import { partGroceries } from './groceries.js';
import { tidied, unquoted } from './words.js';

const FILLER =
  /^(?:(?:a|an|the|my|our|this|that|new|another|current|entire|whole|old|same|fresh|blank|empty|all|any|every|of)\b\s*)+/i;
const NOT_NAME =
  "to|on|onto|in|into|from|off|of|my|the|our|an?|what|which|show|read|open|check|me|create|make|start|delete|remove|clear|new|is|are|have|all|many|this|that|out|erase|see|view|display|up|list|any|available|whats|what's|hows|left|for|add|put|empty|wipe|about|email|send|and|you|tell|see|hear|back|need";
const BEFORE_LIST = `((?:to[ -]?do |(?!(?:${NOT_NAME})\\b)[\\p{L}\\p{N}'"-]+ ){0,3})`;
const LEAD =
  '(?:\\b(?:to|on|onto|in|into|from|off of|off|out of) )?(?:\\b(?:my|the|our|an?|this|that) )?(?:new )?';
const TO_DO =
  /(?:\b(?:to|on|in|from|off|as) )?(?:\b(?:my|the|a) )?\b(?:to-?dos?|to dos|to do(?=:)|tasks|reminders)\b|\b(?:an? )?(?:new )?(?:task|reminder)\b(?: (?:to|for|about|called)\b|:)?/i;

const named = (text = ''): string | undefined => unquoted(text.trim().replace(FILLER, '')) || undefined;

/** The list that a request names, and the request without it. */
export function takeListName(text: string): { list?: string; rest: string } {
  const tidy = tidied(text);
  const without = (part: string): string => tidy.replace(part, ' ').replace(/\s+/g, ' ').trim();
  const after = new RegExp(
    `${LEAD}\\blist (?:called|named|titled|of|for) (?!today|tomorrow|me\\b)(.+?)(?= with | and (?:add|put) |:|$)`,
    'iu',
  ).exec(tidy);
  // A "packing list for Denver" is the packing list.
  const isPurpose = new RegExp(
    `\\b(?!(?:${NOT_NAME}|another|fresh|blank)\\b)[\\p{L}-]+ list for `,
    'iu',
  ).test(tidy);
  if (after && !isPurpose && !/^(?:all )?(?:my |the )?lists/i.test(after[1] ?? '')) {
    return {
      list: named(after[1]?.replace(/^things (?:i (?:need|have) )?to do.*/i, 'to-do')),
      rest: without(after[0]),
    };
  }
  const all = [
    ...tidy.matchAll(
      new RegExp(
        `${LEAD}(?<![\\p{L}'-])${BEFORE_LIST}(?:check)?lists?\\b${isPurpose ? '(?: for (?!\\w*day|tomorrow|tonight)(?:the )?\\p{L}+$)?' : ''}`,
        'giu',
      ),
    ),
  ];
  const before = all.findLast(({ index, 0: whole }) => index > 0 || whole.length > 4);
  if (before) return { list: named(before[1]), rest: without(before[0]) };
  const [short, name] =
    /\b(?:to|on|from|off) (?:my |the )?(groceries|shopping|chores|errands)$/i.exec(tidy) ??
    /^(?:for the )?(groceries|grocery|shopping|packing)(?=:| -|,? add)/i.exec(tidy) ??
    [];
  if (short) return { list: name, rest: without(short) };
  const [tasks] = TO_DO.exec(tidy) ?? [];
  return tasks ? { list: 'to-do', rest: without(tasks) } : { rest: tidy };
}

const PAIRS = '(?:mac|macaroni)(?= \\S+ cheese)|salt(?= \\S+ vinegar)|half(?= \\S+ half)|fish(?= \\S+ chips)';
const BETWEEN_ITEMS = new RegExp(`[,;+](?: and\\b)?|(?<!${PAIRS})\\s(?:and|&|plus|n)\\s`, 'i');
/** "And" is often within one task, so it parts two only before a verb with an object of its own. */
const BETWEEN_TASKS =
  /[,;](?: and\b)?|\s\+\s|(?<=\S \S+) and (?=(?:call|ring|phone|book|buy|pay|renew|email|clean|fix|order|send|cancel|return|wash|water|mow|pick up) (?!it\b|them\b)\S)/i;

/** The items of an enumeration. */
export function itemsIn(text: string, isTask = false): string[] {
  const parts = /^"[^"]*"$/.test(text.trim())
    ? [text]
    : text
        .split(isTask ? BETWEEN_TASKS : BETWEEN_ITEMS)
        .flatMap((part) => (isTask ? part : partGroceries(part.trim())));
  return parts
    .map((part) => unquoted(part.trim().replace(/^(?:(?:some|an?|the|more|also|and) )+/i, '')))
    .filter(
      (part) =>
        part &&
        !/^(?:(?:new |this |that )?(?:item|thing|entry)s?|something|this|that|it|them|these|those)$/i.test(
          part,
        ),
    );
}
