const DAY = 86_400_000;
const FIXED_DAYS: readonly (readonly [RegExp, string])[] = [
  [/^(?:christmas|xmas) eve\b/, '24 december'],
  [/^(?:christmas|xmas)(?: day)?\b/, '25 december'],
  [/^new year'?s eve\b/, '31 december'],
  [/^(?:the )?new year(?:'?s)?(?: day)?/, '1 january'],
  [/^valentine'?s(?: day)?/, '14 february'],
  [/^halloween\b/, '31 october'],
];
const COUNT =
  /^how (?:many (days|weeks)(?: (?:is it|are there|has it been|left|to go))*|long(?: is it)?) (until|till|to|before|since|between|from) (.+)$/;
const WHICH_DAY =
  /^(?:what|which) (?:day(?: of the week)?|weekday|date) (?:is|was|does|did|will)(?: it)?(?: be)? (.+?)(?: (?:fall |be )?on| be)?$|^what(?:'?s| is| was| will be) the date (.+)$|^(?:what(?:'?s| is)|when is) (\d+ \w+ (?:from|after|before) .+)$/;

/** A question about dates, with the words that name each. */
interface DateQuestion {
  readonly dates: readonly string[];
  readonly unit?: string;
  readonly isPast: boolean;
}

function readDateQuestion(message: string): DateQuestion | undefined {
  const text = message
    .slice(0, 200)
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/[ ?.]+$/, '');
  const named = (words: string): string =>
    FIXED_DAYS.reduce((sofar, [name, date]) => sofar.replace(name, date), words);
  const [, unit = 'days', link, span] = COUNT.exec(text) ?? [];
  if (span) return { dates: span.split(/ (?:and|to|until) /).map(named), unit, isPast: link === 'since' };
  const day = WHICH_DAY.exec(text)?.slice(1).find(Boolean);
  return day ? { dates: [named(day)], isPast: /\b(?:was|did)\b/.test(text) } : undefined;
}

/** Whether a message may be one that `reckonDate` answers. An event's name, as in "what day is the review", is no date. */
export function asksOfDate(message: string): boolean {
  return (
    readDateQuestion(message)?.dates.every((words) => /\d/.test(words) && !/\b(?:my|our)\b/.test(words)) ??
    false
  );
}

/** The weekday of a date, a date so many days away, or the days between two. Undefined for any other message. */
export async function reckonDate(message: string, now: Date, timeZone: string): Promise<string | undefined> {
  const question = readDateQuestion(message);
  if (!question) return undefined;
  const { casual } = await import('chrono-node/en');
  const today = now.toLocaleDateString('sv', { timeZone });
  const days: number[] = [];
  for (const said of question.dates) {
    const [, count = 0, unit, way, words = said] =
      /^(\d{1,5}) (day|week)s? (from|after|before) (.+)$/.exec(said) ?? [];
    const shift = Number(count) * (unit === 'week' ? 7 : 1) * (way === 'before' ? -DAY : DAY);
    // Only a result's parts are used, so the reference is the person's date on this process's own clock.
    const [found] = casual.parse(words, new Date(`${today}T03:00`), { forwardDate: !question.isPast });
    const isWhole = found && words.replace(found.text, '').replace(/\b(?:the|on|in|time)\b|\W/g, '') === '';
    // 3/4 is March to some and April to others.
    if (!isWhole || /\b\d\d?[/.]\d\d?\b/.test(words)) return undefined;
    const [year, month, day] = (['year', 'month', 'day'] as const).map((part) => found.start.get(part) ?? 1);
    const date = Date.UTC(year ?? 0, (month ?? 1) - 1, day);
    const isNextYears = question.isPast && date > Date.parse(today) && !found.start.isCertain('year');
    days.push(shift + (isNextYears ? Date.UTC((year ?? 0) - 1, (month ?? 1) - 1, day) : date));
  }
  const spelt = (day: number): string =>
    new Date(day).toLocaleDateString('en-GB', { timeZone: 'UTC', dateStyle: 'full' });
  const [from = 0, to = 0] = [...(days.length > 1 ? [] : [Date.parse(today)]), ...days].sort((a, b) => a - b);
  if (!question.unit) return `That is ${spelt(days[0] ?? 0)}.`;
  const count = (to - from) / DAY;
  const weeks = question.unit === 'weeks' ? ` (${Number((count / 7).toFixed(1))} weeks)` : '';
  return `${count} ${count === 1 ? 'day' : 'days'}${weeks}, from ${spelt(from)} to ${spelt(to)}.`;
}
