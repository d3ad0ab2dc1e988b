import type { Phrase } from './phrase.js';
import { NUMBERS } from './words.js';

const HOURS = `(?:${NUMBERS.join('|')}|\\d\\d?)`;
const MINUTES: Readonly<Record<string, number>> = {
  five: 5,
  ten: 10,
  fifteen: 15,
  quarter: 15,
  twenty: 20,
  'twenty five': 25,
  thirty: 30,
  half: 30,
  forty: 40,
  'forty five': 45,
  fifty: 50,
  ninety: 90,
};
const MINUTE_WORDS = `(?:${Object.keys(MINUTES)
  .sort((a, b) => b.length - a.length)
  .join('|')})`;

export function numberOf(word = ''): number {
  const lower = word.toLowerCase();
  return /^an?$/.test(lower) ? 1 : NUMBERS.indexOf(lower) + 1 || MINUTES[lower] || Number(lower);
}

const clock = (hour: string, minutes: number): string =>
  `${numberOf(hour)}:${String(minutes).padStart(2, '0')}`;
const rewrite =
  (pattern: string, to: (...groups: string[]) => string) =>
  (text: string): string =>
    text.replace(new RegExp(`\\b${pattern}(?!\\w)`, 'gi'), (_, ...groups: string[]) => to(...groups));

const IN_FIGURES = [
  (text: string): string =>
    text
      .replace(/(?<=\d|\s)([ap])\. ?m\b\.?|(?<=\d )([ap]) m\b/gi, '$1$2m')
      .replace(/\b(?:a )?couple(?: of)? (?=hours)/gi, '2 ')
      .replace(/\b(twenty|thirty|forty)-(?=\w)/gi, '$1 '),
  rewrite(`(${HOURS}(?::\\d\\d)?)[ -]?ish`, (hour) => (hour.includes(':') ? hour : clock(hour, 0))),
  rewrite('(?:12 |twelve )?(noon|midday|midnight)', (word) => (/night/i.test(word) ? '12am' : '12pm')),
  rewrite(`(?:a )?(half|quarter|five|ten|twenty|twenty five) (?:past|after) (${HOURS})`, (part, hour) =>
    clock(hour, numberOf(part)),
  ),
  rewrite(`(?<!a )half (${HOURS})(?![:.]\\d| ?(?:hours?|hrs?|min))`, (hour) => clock(hour, 30)),
  rewrite(`(?:a )?quarter (?:to|till) (${HOURS})`, (hour) => clock(String(numberOf(hour) - 1 || 12), 45)),
  rewrite(`(${NUMBERS.join('|')}) ((?!five|half|quarter|ninety)${MINUTE_WORDS})(?! ?min)`, (hour, minutes) =>
    clock(hour, numberOf(minutes)),
  ),
  rewrite(`(${HOURS}) ?o'? ?clock`, (hour) => clock(hour, 0)),
  rewrite(`(${HOURS})(?= (?:in the (?:morning|afternoon|evening)|at night|tonight))`, (hour) =>
    clock(hour, 0),
  ),
  rewrite(`(${HOURS}) ?([ap]m)`, (hour, half) => `${/\d/.test(hour) ? hour : numberOf(hour)}${half}`),
  rewrite('(\\d\\d?)[. ]?([0-5]\\d) ?([ap]m)', (hour, minutes, half) => `${hour}:${minutes}${half}`),
  rewrite(
    '((?:at|to|it|that|about|for|\\w+day|tomorrow|\\w+,|\\d\\d?(?:st|nd|rd|th| [a-z]{3,9})) \\d\\d?)[.h]([0-5]\\d)(?!\\.\\d)',
    (hour, minutes) => `${hour}:${minutes}`,
  ),
];

/** Times that are said in words, written in figures. */
export const inFigures = (text: string): string => IN_FIGURES.reduce((sofar, change) => change(sofar), text);

const AMOUNT = `(${MINUTE_WORDS}|${NUMBERS.join('|')}|an?|\\d+(?:\\.\\d+)?)`;
const LENGTH = `(?:(half(?: an?)?[ -]hour)|${AMOUNT}( and a half)?(?: free| spare| clear)?[ -]?(hours?|hrs?|h|minutes?|mins?)( and a half)?)(?: long)?\\b`;

/** A length of time in minutes, with given words before and after it. */
export function takeLength(phrase: Phrase, before = '', after = ''): number | undefined {
  const [found, half, amount, halfMore, unit, halfAfter] = phrase.take(`\\b${before}${LENGTH}${after}`) ?? [];
  if (!found) return undefined;
  return half
    ? 30
    : Math.round((numberOf(amount) + (halfMore || halfAfter ? 0.5 : 0)) * (unit?.startsWith('h') ? 60 : 1));
}

const PARTS: Readonly<Record<string, [number, number]>> = {
  morning: [5 * 60, 12 * 60],
  afternoon: [12 * 60, 18 * 60],
  evening: [17 * 60, 24 * 60],
  night: [17 * 60, 24 * 60],
};
const TIME = `(?<![\\d:/-])(${HOURS})(?::([0-5]\\d))?(?: ?([ap]m))?(?![\\w:/])`;
const MONTH =
  '\\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t?ember|ober|t)?\\b';

/** Times of day, in minutes from midnight. */
export interface Times {
  time?: number;
  endTime?: number;
  /** A stretch of the day, such as the afternoon. */
  part?: [number, number];
}

export function takeTimes(phrase: Phrase): Times {
  phrase.rest = phrase.rest
    .replace(/\btonight\b/i, 'today night')
    .replace(/\bthis (?=morning|afternoon|evening)/i, 'today ')
    .replace(/\b(?:every|each) (?=morning|afternoon|evening|night)/i, 'every day ')
    .replace(/\blunch ?time\b/i, '12:30')
    .replace(/\bfirst thing(?= tomorrow| on| \w+day)/i, 'the morning')
    .replace(/\blast night\b/i, 'yesterday night');
  const [, partName] =
    phrase.take(
      /(?<=(?:\bthe|\bmy|\bat|days?|tomorrow|every|free|[ap]m|eve|mon|tue|wed|fri|sat|sun|\d|\dth)'?s? |^)(morning|afternoon|evening|night)s?\b/,
    ) ?? [];
  const part = PARTS[partName ?? ''];
  const isLate = part
    ? part[0] >= 720
    : /\b(?:dinner|supper|party|drinks|concert|movie|cinema|pub|gig|theatre|quiz)\b/i.test(phrase.rest) ||
      undefined;
  const minutesOf = (hourWord?: string, minutes?: string, half?: string): number | undefined => {
    const hour = numberOf(hourWord);
    if (hour > 23) return undefined;
    // With no am or pm, 1 to 6 are the afternoon, and a leading zero is the 24-hour clock.
    const isAfternoon = half
      ? half === 'pm'
      : hour === 12 || (!hourWord?.startsWith('0') && (isLate ?? hour < 7));
    return (hour > 12 ? hour : (hour % 12) + (isAfternoon ? 12 : 0)) * 60 + Number(minutes ?? 0);
  };

  const range = `${TIME.replace('(?![\\w:/])', '')} ?(?:-|–|to|until|till|and) ?${TIME.replace('/-]', '/]')}`;
  const notDate = `(?<!${MONTH} )`;
  const span =
    phrase.take(`${notDate}\\b${range}(?<=[ap]m|:\\d\\d)`) ??
    phrase.take(`\\b(?:from|between|at) ${range}(?! (?:of )?${MONTH})`) ??
    phrase.take(`(?<=(?:day|tomorrow|\\d(?:st|nd|rd|th)),? |, )${range}(?! (?:of )?${MONTH})`) ??
    phrase.take(`${notDate}\\b${range}(?= (?:on )?(?:\\w+day|tomorrow|today|the \\d))`) ??
    phrase.take(`${notDate}\\b${range}(?= on (?:${MONTH} \\d|\\d))`) ??
    phrase.take(`(?<=${MONTH} \\d\\d? )${range}`);
  if (span) {
    const endTime = minutesOf(span[4], span[5], span[6]) ?? 0;
    const alike = minutesOf(span[1], span[2], span[3] ?? span[6]) ?? 0;
    const time = !span[3] && span[6] && alike > endTime ? (alike + 720) % 1440 : alike;
    return { time, endTime: endTime <= time && !span[6] && endTime + 720 > time ? endTime + 720 : endTime };
  }
  const bound = phrase.take(`\\b(after|before) ${TIME}(?! ${MONTH})`);
  const limit = bound && minutesOf(bound[2], bound[3], bound[4]);
  if (limit !== undefined) return { part: bound?.[1] === 'after' ? [limit, 1440] : [0, limit] };
  const single =
    phrase.take(`\\b${TIME}(?<=[ap]m|:\\d\\d)`) ??
    phrase.take(`(?:\\b(?:at|around)|@) ?${TIME}(?! (?:\\w+ )?(?:st|street|road|rd|ave|avenue)\\b)`) ??
    phrase.take(`^${TIME}(?=$| (?:on|tomorrow|today))`) ??
    phrase.take(`(?<=(?:day|tomorrow|\\dth),? )${TIME}$`) ??
    phrase.take(`(?<!table |dinner |lunch )\\bfor ${TIME}(?= (?:on |this )?(?:tomorrow|\\w+day))`);
  return { time: single && minutesOf(single[1], single[2], single[3]), part };
}
