/** Days, both included. `unclear` is a date that could not be read for certain. */
export interface Period {
  from?: string | undefined;
  to?: string | undefined;
  unclear?: string | undefined;
}

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const WEEKDAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];
const COUNTS = [
  'a',
  'one',
  'two',
  'three',
  'four',
  'five',
  'six',
  'seven',
  'eight',
  'nine',
  'ten',
  'eleven',
  'twelve',
];
const MONTH =
  '(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
const YEAR = '((?:18|19|20)\\d\\d)';
const UNIT = '(day|week|month|quarter|year|yr|yeer|yaer|mnth)s?';
const COUNT = `(\\d{1,3}|${COUNTS.join('|')})`;
const LEAD = '(?<=\\b(?:in|since|for|during|from|of|to|until|and|about|between|before|after|through) )';

const day = (year: number, month: number, date: number): string =>
  new Date(Date.UTC(year, month, date)).toISOString().slice(0, 10);
const months = (year: number, month: number, length: number): Period => ({
  from: day(year, month, 1),
  to: day(year, month + length, 0),
});

/** The period that a message names, and the message without it. A bare year counts only where `years` says so. */
export function readPeriod(
  message: string,
  today: string,
  years = true,
): { period: Period | undefined; rest: string } {
  const [year = 0, thisMonth = 1, date = 0] = today.split('-').map(Number);
  const month = thisMonth - 1;
  const weekday = new Date(today).getUTCDay();
  const single = (value: string): Period => ({ from: value, to: value });
  const exact = (whole: string, y: number, m: number, d: number): Period =>
    m >= 0 && m < 12 && Number(day(y, m, d).slice(8)) === d ? single(day(y, m, d)) : { unclear: whole };
  const named = (whole: string, name = '', d = '', y = ''): Period => {
    const index = MONTHS.indexOf(name.slice(0, 3));
    return exact(whole, Number(y) || year - Number(day(year, index, Number(d)) > today), index, Number(d));
  };
  const back = (amount = '', unit = ''): string => {
    const n = Number(amount) || Math.max(1, COUNTS.indexOf(amount));
    const days = { d: 1, w: 7 }[unit[0] ?? ''];
    if (days) return day(year, month, date - n * days);
    const target = month - n * ({ m: 1, q: 3 }[unit[0] ?? ''] ?? 12);
    return [day(year, target, date), day(year, target + 1, 0)].sort()[0] ?? today;
  };
  const calendar = (unit = '', ago = 0): Period => {
    const monday = date - ((weekday + 6) % 7) - 7 * ago;
    if (unit[0] === 'd') return single(day(year, month, date - ago));
    if (unit[0] === 'w') return { from: day(year, month, monday), to: day(year, month, monday + 6) };
    if (unit[0] === 'm') return months(year, month - ago, 1);
    return unit[0] === 'q' ? months(year, month - (month % 3) - 3 * ago, 3) : months(year - ago, 0, 12);
  };

  const rules: [string, (...groups: string[]) => Period][] = [
    [
      '(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)',
      (whole = '', y, m, d) => exact(whole, Number(y), Number(m) - 1, Number(d)),
    ],
    [
      `(\\d\\d?)([/.-])(\\d\\d?)\\2(\\d{4}|\\d\\d)`,
      (whole = '', a, mark, b, y) => {
        const [first, second, full] = [Number(a), Number(b), Number(y) + (Number(y) < 100 ? 2000 : 0)];
        if (second > 12) return exact(whole, full, first - 1, second);
        return first > 12 || first === second || mark === '.'
          ? exact(whole, full, second - 1, first)
          : { unclear: whole };
      },
    ],
    [
      `(\\d\\d?)(?:st|nd|rd|th)? (?:of )?${MONTH}(?:,? ${YEAR})?`,
      (whole = '', d, name, y) => named(whole, name, d, y),
    ],
    [
      `${MONTH} (\\d\\d?)(?:st|nd|rd|th)?(?:,? ${YEAR})?`,
      (whole = '', name, d, y) => named(whole, name, d, y),
    ],
    [`${MONTH} ${YEAR}`, (_, name = '', y) => months(Number(y), MONTHS.indexOf(name.slice(0, 3)), 1)],
    [
      `q([1-4])(?: (?:of )?${YEAR})?`,
      (_, quarter, y) => months(Number(y) || year, Number(quarter) * 3 - 3, 3),
    ],
    [
      `(?:${LEAD}|last )${MONTH}`,
      (_, name = '') =>
        months(year - Number(MONTHS.indexOf(name.slice(0, 3)) > month), MONTHS.indexOf(name.slice(0, 3)), 1),
    ],
    ['(?:the )?year before last', () => calendar('year', 2)],
    ['ytd|year[ -]to[ -]date|(?:start|beginning) of (?:the|this) year', () => ({ from: day(year, 0, 1) })],
    [`${COUNT} ${UNIT} ago`, (_, amount, unit) => single(back(amount, unit))],
    [
      `(?:(?:last|past|previous|over) ${COUNT}|past|the last)[ -]${UNIT}`,
      (_, amount, unit) => ({ from: back(amount, unit) }),
    ],
    [`${COUNT}[ -]${UNIT}(?= (?:return|perf))`, (_, amount, unit) => ({ from: back(amount, unit) })],
    [
      `(this|current|last|lst|lat|previous) (?:tax )?${UNIT}(?:'s)?`,
      (_, which = '', unit) => calendar(unit, /^[tc]/.test(which) ? 0 : 1),
    ],
    [
      `(?:last |on )(${WEEKDAYS.join('|')})`,
      (_, name = '') => single(day(year, month, date - ((weekday - WEEKDAYS.indexOf(name) + 7) % 7 || 7))),
    ],
    ["yesterday(?:'s)?", () => calendar('day', 1)],
    ["today(?:'?s)?", () => single(today)],
    ['all[ -]time|ever|overall|since (?:the )?(?:start|beginning|inception)', () => ({})],
    [
      `${years ? '(?<![$€£\\d.,])' : '(?<=\\bin )'}${YEAR}(?![.,]\\d| shares| units)`,
      (_, y) => months(Number(y), 0, 12),
    ],
  ];

  let rest = message;
  const found: { at: number; period: Period }[] = [];
  for (const [pattern, read] of rules) {
    for (const match of rest.matchAll(new RegExp(`\\b(?:${pattern})\\b`, 'gi'))) {
      found.push({ at: match.index, period: read(...Array.from(match, (group) => group?.toLowerCase())) });
      rest =
        rest.slice(0, match.index) + ' '.repeat(match[0].length) + rest.slice(match.index + match[0].length);
    }
  }
  const [first, second] = found.sort((one, other) => one.at - other.at);
  if (!first) return { period: undefined, rest };
  const unclear = first.period.unclear ?? second?.period.unclear;
  if (unclear) return { period: { unclear }, rest };
  const lead = message.slice(0, first.at).toLowerCase();
  const { from, to } = first.period;
  if (second?.period.to && from)
    return {
      period: {
        from: [from, second.period.from ?? from].sort()[0],
        to: [to ?? '', second.period.to].sort()[1],
      },
      rest,
    };
  if (/\b(since|after)( the (start|beginning) of)? $/.test(lead)) return { period: { from }, rest };
  if (/\b(as of|as at|until|up to|end of) $/.test(lead)) return { period: { to }, rest };
  return {
    period:
      /\bbefore $/.test(lead) && from
        ? { to: new Date(Date.parse(from) - 864e5).toISOString().slice(0, 10) }
        : first.period,
    rest,
  };
}
