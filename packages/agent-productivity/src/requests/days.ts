import { addDays, type Clock, today } from '../clock.js';
import { ANY_MONTH, type Days, dayIn, months, realDate, takePeriod, WEEKDAYS, weekdayOf } from './periods.js';
import { Phrase } from './phrase.js';
import { numberOf } from './times.js';
import { ORDINALS } from './words.js';

const LATER_ORDINALS =
  'eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth'.split(
    ' ',
  );
const DAY_WORDS = [...ORDINALS, ...LATER_ORDINALS];

const DAY_FIRST_RANGE = new RegExp(
  `\\b(?:the )?(\\d\\d?)(?:st|nd|rd|th)?(?: (?:of )?(${ANY_MONTH}))? ?(?:to|until|till|-|–) ?(?:the )?(\\d\\d?)(?:st|nd|rd|th)? (?:of )?(${ANY_MONTH})`,
  'i',
);

/** ISO dates, which are taken before times so that their dashes are not read as a range. */
export function takeIsoDays(phrase: Phrase): Days | undefined {
  phrase.rest = phrase.rest.replace(/(\d{4}-\d\d-\d\d)T(\d\d:\d\d)(?::\d\d)?/g, '$1 $2');
  const date = '(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)\\b';
  const found = phrase.take(`\\b${date}(?: ?(?:to|until|till|through|and|-|–|\\.\\.) ?${date})?`);
  const at = (start: number): string =>
    realDate([0, 1, 2].map((part) => found?.[start + part]?.padStart(2, '0')).join('-'));
  return found && ([at(1), at(found[4] ? 4 : 1)].sort() as [string, string]);
}

/** The days that a phrase names. With `ahead`, a date without a year is the next such date, and otherwise the nearest. */
export async function takeDays(phrase: Phrase, clock: Clock, ahead: boolean): Promise<Days | undefined> {
  const now = today(clock);
  if (phrase.take(/\b(?:rest|end) of (?:the |my )?day\b/)) return [now, now];
  if (
    phrase.take(`\\bweek (?:of|beginning|commencing|starting)(?= (?:the |\\w+day )?\\d| ${ANY_MONTH} \\d)`)
  ) {
    const [day] = (await takeDays(phrase, clock, ahead)) ?? [];
    if (day) return [addDays(day, -weekdayOf(day)), addDays(day, 6 - weekdayOf(day))];
  }
  phrase.rest = phrase.rest
    .replace(/\b(?:next|coming) fortnight\b/i, 'next 2 weeks')
    .replace(/\b(?:the )?end of (?=(?:the|this|next) (?:week|month|year))/i, '')
    .replace(/(?<!\b(?:this|next|last|the|coming|my|previous|upcoming) )\bweekend\b/i, 'this weekend')
    .replace(new RegExp(`\\bthe (\\d\\d?) of (?=${ANY_MONTH})`, 'i'), '$1 ')
    .replace(/(?<=\b(?:on|\w+day) )(?=\d\d?(?:st|nd|rd|th)\b)/i, 'the ');
  const spoken = `(?:(twenty|thirty) )?(${DAY_WORDS.join('|')}|thirtieth)`;
  const figure = (_: string, tens = '', unit = ''): string =>
    `${(tens ? numberOf(tens) : 0) + (DAY_WORDS.indexOf(unit.toLowerCase()) + 1 || 30)}th`;
  phrase.rest = phrase.rest
    .replace(
      new RegExp(
        `(?<=${ANY_MONTH} (?:the )?|\\b(?:on|for|by|to) the )${spoken}\\b(?! (?:one|floor|time|week))`,
        'gi',
      ),
      figure,
    )
    .replace(new RegExp(`\\b${spoken}(?= (?:of )?${ANY_MONTH})`, 'gi'), figure)
    .replace(new RegExp(`(${ANY_MONTH}) the (?=\\d)`, 'gi'), '$1 ')
    .replace(DAY_FIRST_RANGE, (_, from, own, to, name) => `${own ?? name} ${from} to ${name} ${to}`);

  const [, week, weekMonth] = phrase.take(`\\b(first|second|third|last) week (?:of|in) (${ANY_MONTH})`) ?? [];
  const month = weekMonth && takePeriod(new Phrase(weekMonth), now);
  if (month) {
    const first =
      week === 'last'
        ? addDays(month[1], -6)
        : addDays(month[0], 7 * Math.max(0, ORDINALS.indexOf(week ?? '')));
    return [first, addDays(first, 6)];
  }
  const [, inMonth, which] =
    phrase.take(
      `\\bthe (\\d\\d?)(?:st|nd|rd|th)(?: of (this|next) month|\\b(?! (?:of|one|floor|${ANY_MONTH})))(?<!${ANY_MONTH}.*)`,
    ) ?? [];
  if (inMonth) {
    const isNext = which ? which === 'next' : Number(inMonth) < Number(now.slice(8));
    const day = realDate(
      `${months(Number(now.slice(0, 4)), Number(now.slice(5, 7)) - Number(!isNext))[0].slice(0, 8)}${inMonth.padStart(2, '0')}`,
    );
    phrase.take(`\\b(?:${WEEKDAYS.join('|')})\\b`);
    return [day, day];
  }
  const [, weeks, weekday] =
    phrase.take(`\\b(a|one|two|three) weeks? (?:on|from) (${WEEKDAYS.join('|')}|today|tomorrow)\\b`) ?? [];
  if (weekday) {
    const gap = { today: 0, tomorrow: 1 }[weekday] ?? (WEEKDAYS.indexOf(weekday) - weekdayOf(now) + 7) % 7;
    const day = addDays(now, gap + 7 * numberOf(weeks));
    return [day, day];
  }
  const [, shift] = phrase.take(/\bday (after tomorrow|before yesterday)\b/) ?? [];
  if (shift) return [0, 0].map(() => addDays(now, shift.startsWith('after') ? 2 : -2)) as [string, string];
  return takePeriod(phrase, now) ?? takeDates(phrase, clock, ahead);
}

/** 3/4 is in April outside the Americas. UTC is no place, so there the sooner of the two readings is meant. */
function readsDayFirst(text: string, clock: Clock): boolean {
  const [, one, other] = /\b(0?[1-9]|1[0-2])\/(0?[1-9]|1[0-2])\b(?!\/)/.exec(text) ?? [];
  if (!one || !other || !clock.timeZone.endsWith('UTC')) return !clock.timeZone.startsWith('America/');
  const wait = (month: string, day: string): string => {
    const date = `${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
    return `${Number(date < today(clock).slice(5))}${date}`;
  };
  return wait(other, one) <= wait(one, other);
}

async function takeDates(phrase: Phrase, clock: Clock, ahead: boolean): Promise<Days | undefined> {
  const chrono = await import('chrono-node/en');
  const now = today(clock);
  const isPast = /\b(?:last|ago|yesterday|did|was|were|had|since)\b/i.test(phrase.rest);
  const forwardDate = !isPast && (ahead || !/\d/.test(phrase.rest));
  // Only the parts of a result are used, so the reference is the person's date on this process's own clock.
  const reference = new Date(`${now}T03:00`);
  // The day-first parser is kept to such dates: it takes "May 20" for 2020.
  const isDayFirst = /\d[/.]\d/.test(phrase.rest) && readsDayFirst(phrase.rest, clock);
  const results = (isDayFirst ? chrono.GB : chrono.casual)
    .parse(phrase.rest, reference, { forwardDate })
    .filter(
      ({ start, text }) =>
        (start.isCertain('day') || start.isCertain('weekday')) &&
        !/^(?:(?:right )?now|sun|for .*|(?:the|an?) (?!.*(?:from|ago|\d)).*)$/i.test(text),
    );
  const [first, second] = results;
  if (!first) {
    const [named] =
      phrase.take(
        `\\b${ANY_MONTH} \\d\\d?(?:th|st|nd|rd)?\\b|\\b\\d\\d?(?:th|st|nd|rd)? (?:of )?${ANY_MONTH}`,
      ) ?? [];
    if (named) realDate(named);
    return undefined;
  }
  const dayOf = (parts: typeof first.start): string =>
    dayIn(parts.get('year') ?? 0, (parts.get('month') ?? 1) - 1, parts.get('day') ?? 1);
  const isJoined =
    second &&
    /^\s*(?:and|or|to|through|until|,)\s*$/i.test(
      phrase.rest.slice(first.index + first.text.length, second.index),
    );
  const last = isJoined ? second : first;
  phrase.cut(first.index, last.index + last.text.length - first.index);
  return [dayOf(first.start), dayOf(last.end ?? last.start)].sort() as [string, string];
}
