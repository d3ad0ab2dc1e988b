import { NAMED_DAY } from './named-days.js';
import { NUMBERS, tidied, topicOf } from './words.js';

// Claims run on every message, so they spot times by these words and leave the reading of them to the readers.

const HOUR = `(?:\\d\\d?|${NUMBERS.join('|')})`;
const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|march|apr(?:il)?|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|(?<=in |of |\\d |th )may|may(?= \\d))';
const DAY =
  `${NAMED_DAY}|today|tomorrow|yesterday|tonight|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|mon|tue|wed|fri|sat|(?<!the )sun
  |weekend|fortnight|weeks?|month|year|morning|afternoon|evening|(?<=day |morrow |last )night|(?:few|\\d+|two|three|of) days|(?<=next |following |of the )day|day(?= after| before)
  |(?:\\d\\d? (?:of )?)?${MONTH}(?: \\d\\d?\\b)?|\\d\\d?(?:st|nd|rd|th)|\\d{4}-\\d\\d-\\d\\d|\\d\\d?/\\d\\d?`.replace(
    /\n */g,
    '',
  );
const CLOCK = `${HOUR}(?:[:.]\\d\\d)? ?(?:[ap]m|o'?clock|ish)|\\d\\d?:\\d\\d|noon|midday|midnight|lunchtime|(?:at|after|before|from|half(?: past)?|quarter (?:past|to)) ${HOUR}(?![:.]\\d)`;
const TIME = new RegExp(`\\b(?:${DAY}|${CLOCK})(?:'?s)?\\b`, 'gi');
const [ANY_DAY, ANY_CLOCK] = [DAY, CLOCK].map((words) => new RegExp(`\\b(?:${words})\\b`, 'i')) as [
  RegExp,
  RegExp,
];

export const namesDay = (text: string): boolean => ANY_DAY.test(text);
export const namesClock = (text: string): boolean => ANY_CLOCK.test(text);
export const namesTime = (text: string): boolean => text.search(TIME) >= 0;

/** A text without its days and times, and without the words that lead up to them. */
export const besidesTime = (text: string): string =>
  text
    .replace(TIME, ' ')
    .replace(/\b(?:next|last|after|before|following|previous|coming|rest|early|later)\b/gi, ' ');

/** The place before the number in "how about 3?". */
export const FOLLOW_UP_HOUR = /(?<=^(?:and|or|(?:what|how) about) )(?=\d\d?\??$)/i;

/** Whether a text only names another time, as "and next week?" does. */
export function isOnlyPeriod(text: string): boolean {
  const said = tidied(text).replace(FOLLOW_UP_HOUR, 'at ');
  return (
    said.length <= 60 &&
    namesTime(said) &&
    !/\b(?:is|it|was)\b/i.test(said) &&
    !topicOf(besidesTime(said), 'then instead day one')
  );
}
