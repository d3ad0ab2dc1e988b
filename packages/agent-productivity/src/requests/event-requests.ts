import { addDays, type Clock, instantOf, isDate, isoAt, MINUTE } from '../clock.js';
import { capitalised } from '../wording.js';
import { Phrase } from './phrase.js';
import { numberOf, takeLength } from './times.js';
import { readWhen, type Span, saysWhen, spanFrom } from './when.js';
import { tidied, topicOf, unquoted } from './words.js';

const CALENDAR_WORDS = `calendar agenda schedule scheduled diary planner event appointment meeting plan planned happening doing
  booked day time date upcoming coming next like looking many much else other thing stuff set read open view display pull bring
  detail info information more today busy free lined ahead start begin end take place everything entry named called titled
  now current currently remind reminder pending over go run through attend supposed one left still then instead activity again confirm put engagement commitment`;

/** The words that tell which event is meant. */
export const eventTopic = (text: string, more = ''): string | undefined =>
  topicOf(text, `${CALENDAR_WORDS} ${more}`);

const ON_CALENDAR =
  /\b(?:(?:to|on|in|into|onto) )?(?:my|the|our) (?:\w+ )?(?:calendar|schedule|diary|agenda|planner)\b|\b(?:to|on|in) calendar\b/gi;
const ADDING =
  /^(?:(?:add|put|create|make|schedule|book|set|arrange|plan|mark|block|pencil|squeeze|stick|pop|enter|insert|save|note|organi[sz]e|reserve|i have|i've got|there is|there's|new|fix|i'm|i am)\b(?: (?:the date for|up|in|down|out|off|me|that)\b)*\s*)+/i;

/** The title and place in what is left of a request once its times are out. */
export function readTitle(rest: string): { title?: string; location?: string } {
  const quoted = /"([^"]+)"/.exec(rest)?.[1];
  const plain = rest
    .replace(/"[^"]+"/, '')
    .replace(ON_CALENDAR, ' ')
    .replace(/ ?,? (?:and |so |please )?(?:add|put|save) (?:it|that)(?: in| down)?\s*$/i, '')
    .replace(/\s+/g, ' ')
    .trim();
  const [, before = plain, location] =
    /^(.*?),? (?:at|location:?|in(?= (?:the )?(?:\w+ )?room)) (.+)$/i.exec(plain) ?? [];
  const title = before
    .replace(ADDING, '')
    .replace(/^(?:(?:an?|the|my|this|it|new|some|recurring|repeating|calendar)\b\s*)+/i, '')
    .replace(/^.*?\b(?:called|named|titled|entitled|labell?ed)\s+/i, '')
    .replace(
      /^(?:(?:event|entry|reminder|time)\b(?! with)|appointment(?= for| to))[:,]?\s*(?:(?:for|about|of|to|that)\b\s*)?/i,
      '',
    )
    .replace(
      /^(?:(?:as|for|an?|the|my)\b\s*|[:,-]\s*)+|(?:\s+(?:on|at|for|from|to|and|is|in|as an? event)|\s*[,:-])+$/gi,
      '',
    )
    .trim();
  return { title: quoted ?? (capitalised(title) || undefined), location };
}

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

const CHANGE_WORDS =
  'no actually make change move push shift put set instead rather better say try sorry meant mean time day start starting long last oh wait yes but then only lets ok okay please back forward later earlier sooner bring';

/** A span after a change such as "make it 3pm", or undefined if the text says anything else. */
export async function changedSpan(text: string, span: Span, clock: Clock): Promise<Span | undefined> {
  const isBare = (rest: string): boolean =>
    !topicOf(rest.replace(/\b(?:what|whats|what's|show|do i|am i)\b(?! about)/i, 'asking'), CHANGE_WORDS);
  const tidy = tidied(text);
  const moved = readShift(tidy);
  if (moved) return isBare(moved.rest) ? shifted(span, moved.shift, clock.timeZone) : undefined;
  const [, until] = /^(?:\w+ it )?(?:until|till|ends?(?: it)? at|finish(?: it)? at) (.+)$/i.exec(tidy) ?? [];
  if (until) {
    const endTime = (await readWhen(until, clock)).time;
    return endTime === undefined ? undefined : spanFrom({ endTime, rest: '' }, clock, span);
  }
  const when = await readWhen(
    tidy.replace(
      /\b(?:it|to) (?=(?:\d\d?|[a-z]+)(?: instead)?$)(?=\d|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)/i,
      'it at ',
    ),
    clock,
  );
  return saysWhen(when) && isBare(when.rest) ? spanFrom(when, clock, span) : undefined;
}

export function newTitle(text: string): string | undefined {
  const [, title] =
    /^(?:(?:no|actually),? )?(?:(?:call|name|title|rename) it(?: to)?|(?:change|set|make) the (?:title|name)(?: to)?|title:) (.+)$/i.exec(
      text.trim(),
    ) ?? [];
  return title && unquoted(title);
}

const TIME_WORD =
  /^(?:today|tomorrow|yesterday|tonight|week|weekend|month|year|days?|weeks|morning|afternoon|evening|\w+day|january|february|march|april|may|june|july|august|september|october|november|december|\d{4}-\d\d-\d\d)$/i;

/** Whether a text only names another time, as "and next week?" does. */
export function isOnlyPeriod(text: string): boolean {
  if (text.length > 60) return false;
  const words =
    topicOf(tidied(text), 'next last after before following previous coming then instead rest')?.split(' ') ??
    [];
  const named = words.filter((word) => !/^\d\d?(?:st|nd|rd|th|am|pm)?$/.test(word));
  return (
    (named.length > 0 || /\d(?:th|st|nd|rd|[ap]m)/.test(text)) &&
    named.every((word) => TIME_WORD.test(word)) &&
    !/\b(?:is|it|was)\b/i.test(text)
  );
}
