import { addDays, dateOf } from '../clock.js';
import type { Phrase } from './phrase.js';

/** By the anonymous Gregorian computus. */
function easter(year: number): string {
  const [cycle, century, rest] = [year % 19, Math.floor(year / 100), year % 100];
  const lunar = Math.floor((century - Math.floor((century + 8) / 25) + 1) / 3);
  const moon = (19 * cycle + century - Math.floor(century / 4) - lunar + 15) % 30;
  const sunday = (32 + 2 * (century % 4) + 2 * Math.floor(rest / 4) - moon - (rest % 4)) % 7;
  const late = Math.floor((cycle + 11 * moon + 22 * sunday) / 451);
  return dateOf(Date.UTC(year, 2, 22 + moon + sunday - 7 * late));
}

const thanksgiving = (year: number): string =>
  `${year}-11-${22 + ((11 - new Date(Date.UTC(year, 10, 22)).getUTCDay()) % 7)}`;

/** A longer name comes before one that it starts with. */
const DAYS: readonly (readonly [string, string | ((year: number) => string)])[] = [
  ['(?:christmas|xmas) eve', '12-24'],
  ['(?:christmas|xmas)(?: day)?', '12-25'],
  ['boxing day', '12-26'],
  ["new year'?s? day", '01-01'],
  ["new year'?s? eve|new year'?s|nye|hogmanay", '12-31'],
  ["valentine'?s(?: day)?", '02-14'],
  ["st\\.? patrick'?s day", '03-17'],
  ["hallowe'?en", '10-31'],
  ['bonfire night', '11-05'],
  ['good friday', (year) => addDays(easter(year), -2)],
  ['easter monday', (year) => addDays(easter(year), 1)],
  ['easter(?: sunday| day)?', easter],
  ['thanksgiving(?: day)?', thanksgiving],
];

export const NAMED_DAY = `(?:${DAYS.map(([name]) => name).join('|')})`;

/** In "the Christmas party" and "mail about Easter", the name is no date. */
const AS_DATE = {
  before: '(?<!\\b(?:the|my|our|an?|happy|merry|(?<!what |how )about) )',
  after:
    '(?=$|[,.?]| (?:at|on|in|from|to|for|and|instead|then|please|look|is|morning|afternoon|evening|night|\\d))',
};

/** Takes out a day such as Boxing Day: its next date, or its last. With `isStrict` it needs "on", "by" or the like. */
export function takeNamedDay(
  phrase: Phrase,
  now: string,
  { isPast, isStrict }: { isPast: boolean; isStrict: boolean },
): string | undefined {
  const before = isStrict ? '(?<=\\b(?:on|by|before|since|due|me) )' : AS_DATE.before;
  for (const [name, date] of DAYS) {
    if (!phrase.take(`${before}\\b(?:${name})${AS_DATE.after}`)) continue;
    const dates = [-1, 0, 1]
      .map((step) => Number(now.slice(0, 4)) + step)
      .map((year) => (typeof date === 'string' ? `${year}-${date}` : date(year)));
    return isPast ? dates.findLast((day) => day <= now) : dates.find((day) => day >= now);
  }
  return undefined;
}
