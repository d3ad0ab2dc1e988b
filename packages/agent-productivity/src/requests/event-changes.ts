import { addDays, type Clock, DAY, instantOf, isDate, isoAt, MINUTE, today, toWall } from '../clock.js';
import { bareWeekdayIn, weekdayOf } from './periods.js';
import { Phrase } from './phrase.js';
import { type Span, spanFrom } from './span.js';
import { besidesTime, namesTime } from './time-words.js';
import { numberOf, takeLength } from './times.js';
import { readWhen, saysWhen, type When } from './when.js';
import { NUMBERS, tidied, topicOf, unquoted } from './words.js';

/** Minutes by which a text moves something: "an hour later", "back by 30 minutes", "a week earlier". */
export function readShift(text: string): { shift: number; rest: string } | undefined {
  if (
    !/\b(?:later|earlier|sooner|back|forward|by|up|postpone|delay)\b/i.test(text) ||
    /\b(?:longer|shorter|extend)\b/i.test(text)
  )
    return undefined;
  const phrase = new Phrase(text);
  const [, count, unit] = phrase.take(/(?<!\bin )\b(an?|one|two|three|\d\d?) (day|week)s?\b/) ?? [];
  const minutes = unit
    ? numberOf(count) * (unit === 'day' ? 1440 : 10_080)
    : takeLength(phrase, '(?<!\\b(?:for|in) )');
  if (!minutes) return undefined;
  return {
    shift: /\b(?:earlier|sooner|forward|(?<!-|stand |catch )up)\b/i.test(text) ? -minutes : minutes,
    rest: phrase.rest,
  };
}

function shifted({ start, end }: Span, minutes: number, zone: string): Span {
  const move = (moment: string): string => {
    if (isDate(moment)) return addDays(moment, Math.trunc(minutes / 1440));
    const local = isoAt(instantOf(moment, zone), zone);
    if (minutes % 1440) return isoAt(Date.parse(local) + minutes * MINUTE, zone);
    return isoAt(
      instantOf(`${addDays(local.slice(0, 10), minutes / 1440)}${local.slice(10, 19)}`, zone),
      zone,
    );
  };
  return { start: move(start), end: move(end) };
}

export const CHANGE_WORDS = `no actually make change move push shift put set instead rather better say try sorry meant mean time day start starting long last oh wait yes but then only lets ok okay please back forward later earlier sooner bring
  hmm um oops nope nah yeah maybe perhaps work suit prefer id think mistake wrong should switch bump go same though not good fine thats`;

/** Whether a tidied text gives a new time and nothing else, as "make it 3pm" does. */
export const isOnlyChange = (said: string): boolean =>
  /\b(?:make|change|instead|meant|better|should be)\b/i.test(said) &&
  (namesTime(said) || /\d|hour/.test(said)) &&
  !/^(?:what|how) about/i.test(said) &&
  !topicOf(besidesTime(said).replace(/\b(?:\d+|half|hours?|minutes?)\b/gi, ''), CHANGE_WORDS);

/** The place before a number that can only be an hour. */
export const BARE_HOUR = new RegExp(
  `(?<=^|\\b(?:it|to|do|for|say|meant|try|be|about|no|maybe|that),? )(?=(?:\\d\\d?|${NUMBERS.join('|')})(?:$|,| (?:instead|then|is|works|would|on|\\w+day|tomorrow)))`,
  'i',
);
const EVENING = 18 * 60;

/** "Make it 8" keeps an evening event in the evening. */
function inSameHalf(when: When, text: string, { start }: Span, zone: string): When {
  const isEvening = !isDate(start) && (toWall(instantOf(start, zone), zone) % DAY) / MINUTE >= EVENING;
  const { time = 720, endTime } = when;
  return isEvening && time < 720 && endTime === undefined && !/(?:\d|\b)a\.?m\b|morning|\b0\d:/i.test(text)
    ? { ...when, time: time + 720 }
    : when;
}

/** These count from the event, and not from today. */
export const fromEvent = (text: string): string =>
  text.replace(
    /(?:\bto )?\bthe (?:next day|(?:following|previous) (?:day|week)|(?:day|week) (?:after|before))$/i,
    (whole) =>
      `a ${/week/i.test(whole) ? 'week' : 'day'} ${/before|previous/i.test(whole) ? 'earlier' : 'later'}`,
  );

/** Moved to "next week", an event keeps its day of the week. Moved to "Thursday", it takes the nearest that is ahead. */
function nearEvent(when: When, text: string, { start }: Span, clock: Clock): When {
  const [first, last] = when.days ?? [];
  const [old, weekday] = [start.slice(0, 10), bareWeekdayIn(text)];
  if (!first) return when;
  const on = (day: string): When => ({ ...when, days: [day, day] });
  if (last === addDays(first, 6) && weekdayOf(first) === 0) return on(addDays(first, weekdayOf(old)));
  if (weekday === undefined || last !== first) return when;
  const nearest = addDays(old, ((weekday - weekdayOf(old) + 10) % 7) - 3);
  return nearest > today(clock) ? on(nearest) : when;
}

/** A span after a change such as "make it 3pm", or undefined if the text says anything else. */
export async function changedSpan(text: string, span: Span, clock: Clock): Promise<Span | undefined> {
  const isBare = (rest: string): boolean =>
    !topicOf(
      rest.replace(/\b(?:what|whats|what's|show|do i|am i|anything|have i)\b(?! about)/i, 'asking'),
      CHANGE_WORDS,
    );
  const tidy = fromEvent(tidied(text))
    .replace(/,? (?:instead of|rather than|not) .*/i, '')
    .replace(/^not [^,]+, /i, '');
  const moved = readShift(tidy);
  if (moved) return isBare(moved.rest) ? shifted(span, moved.shift, clock.timeZone) : undefined;
  const [, until] = /^(?:\w+ it )?(?:until|till|ends?(?: it)? at|finish(?: it)? at) (.+)$/i.exec(tidy) ?? [];
  if (until) {
    const endTime = (await readWhen(until, clock)).time;
    return endTime === undefined ? undefined : spanFrom({ endTime, rest: '' }, clock, span);
  }
  const when = await readWhen(tidy.replace(BARE_HOUR, 'at '), clock);
  return saysWhen(when) && isBare(when.rest)
    ? spanFrom(inSameHalf(nearEvent(when, tidy, span, clock), tidy, span, clock.timeZone), clock, span)
    : undefined;
}

export function newTitle(text: string): string | undefined {
  const [, title] =
    /^(?:(?:no|actually),? )?(?:(?:call|name|title|rename) it(?: to)?|(?:change|set|make) the (?:title|name)(?: to)?|title:) (.+)$/i.exec(
      text.trim(),
    ) ?? [];
  return title && unquoted(title);
}
