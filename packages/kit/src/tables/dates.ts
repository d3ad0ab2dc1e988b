import { BatonError } from '@baton/state-contracts';
import { headerWords } from './columns.js';

/** Whether the day or the month comes first in a date such as 01/02/2024. */
export type DateOrder = 'dmy' | 'mdy';

const YEAR_FIRST = /^(\d{4})(?:[-/.] ?(\d\d?)[-/.] ?(\d\d?)(?!\d)|(\d\d)(\d\d)(?:\d{6})?(?!\d))/;
const YEAR_LAST = /^(?:\p{L}+\.?,? )?(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])/u;
const DAY_NAME =
  /^(?:\p{L}+ )?(\d\d?)(?:st|nd|rd|th|er)? ?(?:de |of )?(\p{L}{3,}) ?(?:de )?(\d{4}|\d\d)(?!\d)/u;
const NAME_DAY =
  /^(?:\p{L}+ )?(\p{L}{3,}) (\d\d?)(?:st|nd|rd|th)? (?:\d\d \d\d \d\d (?:\p{L}+ )?)?(\d{4}|\d\d)(?!\d)/u;
const LANGUAGES = ['en', 'en-GB', 'de', 'de-AT', 'fr', 'es', 'it', 'nl', 'pt', 'sv', 'da', 'nb', 'pl'];
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);
let months: Map<string, number> | undefined;

/**
 * A reader for the dates of one column or file, which gives the day as written, as `YYYY-MM-DD`, or `undefined`
 * for what is no date. A time after the date is ignored. `01/02/2024` is read in the stated `order`, or else as
 * the other `samples` show; failing those, it throws `ambiguous_date`.
 */
export function dateReader(
  samples: Iterable<string>,
  options: { order?: DateOrder } = {},
): (text: string) => string | undefined {
  const seen = new Map<DateOrder, string>();
  for (const sample of samples) {
    const both = readings(sample.trim());
    if (both && !both.dmy !== !both.mdy) seen.set(both.dmy ? 'dmy' : 'mdy', sample);
  }
  const order = options.order ?? (seen.size === 1 ? [...seen.keys()][0] : undefined);

  return (cell) => {
    const text = cell.trim().slice(0, 80);
    const both = readings(text);
    if (!both) return unambiguous(text);
    if (order) return both[order];
    if (!both.dmy || !both.mdy || both.dmy === both.mdy) return both.dmy ?? both.mdy;
    // No convention puts the month first and writes dots.
    if (both.dotted && seen.size === 0) return both.dmy;
    const why =
      seen.size > 1
        ? `the file has both "${seen.get('dmy')}" and "${seen.get('mdy')}"`
        : 'no other date in the file settles it';
    throw new BatonError('ambiguous_date', `"${text}" could be ${both.dmy} or ${both.mdy}, and ${why}.`, {
      hint: 'State whether the day or the month comes first, or write dates as YYYY-MM-DD.',
    });
  };
}

function readings(text: string): { dmy?: string; mdy?: string; dotted: boolean } | undefined {
  const [, first, mark, second, year] = YEAR_LAST.exec(text) ?? [];
  if (!year) return undefined;
  return { dmy: day(year, second, first), mdy: day(year, first, second), dotted: mark === '.' };
}

function unambiguous(text: string): string | undefined {
  const iso = YEAR_FIRST.exec(text);
  if (iso) return day(iso[1], iso[2] ?? iso[4], iso[3] ?? iso[5]);
  if (/^[2-6]\d{4}([.,]\d+)?$/.test(text))
    return dayAt(SPREADSHEET_EPOCH + Number.parseInt(text, 10) * 864e5);
  if (/^1\d{9}(\d{3}|\.\d+)?$/.test(text)) return dayAt(Number(text.slice(0, 10)) * 1000);
  const words = headerWords(text);
  const [, date, name, year] = DAY_NAME.exec(words) ?? [];
  if (name && monthOf(name)) return day(year, monthOf(name), date);
  const american = NAME_DAY.exec(words);
  return american?.[1] ? day(american[3], monthOf(american[1]), american[2]) : undefined;
}

function monthOf(name: string): number | undefined {
  if (!months) {
    months = new Map([['mrz', 3]]);
    for (const language of LANGUAGES) {
      for (const month of ['long', 'short'] as const) {
        const format = new Intl.DateTimeFormat(language, { month, timeZone: 'UTC' });
        for (let index = 0; index < 12; index++) {
          months.set(headerWords(format.format(Date.UTC(2001, index, 15))), index + 1);
        }
      }
    }
  }
  return months.get(name);
}

const dayAt = (time: number): string => new Date(time).toISOString().slice(0, 10);

function day(year = '', month: string | number = 0, date = ''): string | undefined {
  const full = year.length === 2 ? Number(year) + (Number(year) < 70 ? 2000 : 1900) : Number(year);
  const at = new Date(Date.UTC(full, Number(month) - 1, Number(date)));
  const exists = at.getUTCMonth() === Number(month) - 1 && at.getUTCDate() === Number(date);
  return exists && full >= 1600 && full <= 2200 ? dayAt(at.getTime()) : undefined;
}
