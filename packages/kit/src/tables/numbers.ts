import { BatonError } from '@baton/state-contracts';

/** The mark between a number's whole part and its fraction. */
export type DecimalMark = '.' | ',';

const SIGNS = /(?:US|CA?|AU?|NZ|HK|S|R)?\p{Sc}|\b(?:kr|Fr|Ft|lei)\b\.?|zł|Kč|%/gu;
const SHAPE = /^([+-]?)(\d[\d.,]*|[.,]\d+)(?:e([+-]?\d{1,2}))?(-?)$/i;
const GROUPED = /^[1-9]\d{0,2}(?:(?:[.,]\d{3})+|(?:,\d{2})+,\d{3})$/;
let codes: Set<string> | undefined;

/**
 * A reader for the numbers of one column or file, which gives plain decimal text such as `-1234.5`, or
 * `undefined` for what is no number. `1,234` is read with the stated `decimal` mark, or else as the other
 * `samples` show, or else with `fallback`; failing those, it throws `ambiguous_number`.
 */
export function numberReader(
  samples: Iterable<string>,
  options: { decimal?: DecimalMark; fallback?: DecimalMark } = {},
): (text: string) => string | undefined {
  let settled: { mark: DecimalMark | undefined } | undefined;
  const settle = (): DecimalMark | undefined => {
    const seen = new Set<DecimalMark>();
    for (const sample of samples) {
      const digits = SHAPE.exec(strip(sample))?.[2];
      const mark = digits && markOf(digits);
      if (mark && plain(digits, mark)) seen.add(mark);
    }
    return seen.size > 1 ? undefined : ([...seen][0] ?? options.fallback);
  };

  return (text) => {
    const [, before, digits, exponent, after] = SHAPE.exec(strip(text)) ?? [];
    if (!digits) return undefined;
    let mark = /[.,]/.test(digits) ? markOf(digits) : '.';
    if (!mark) {
      settled ??= { mark: options.decimal ?? settle() };
      mark = settled.mark;
    }
    if (!mark) {
      const readings = `${digits.replace(/[.,]/, '')} or ${digits.replace(',', '.')}`;
      throw new BatonError('ambiguous_number', `"${text}" could be ${readings}.`, {
        hint: 'State the decimal mark, or write the number without grouping.',
      });
    }
    const value = plain(digits, mark, Number(exponent ?? 0));
    return value && value !== '0' && (before === '-' || after) ? `-${value}` : value;
  };
}

function strip(text: string): string {
  if (/^-?[\d.,]{0,60}$/.test(text)) return text;
  if (text.length > 60) return '';
  codes ??= new Set([...Intl.supportedValuesOf('currency'), 'GBX', 'GBp']);
  return text
    .replace(/(?<![A-Za-z])[A-Z]{2}[A-Zp](?![A-Za-z])/g, (code) => (codes?.has(code) ? '' : code))
    .replace(SIGNS, '')
    .replace(/(?<=\d)[\s'’](?=\d{3}(?!\d))/g, '')
    .replace(/(?<!\d)\s+|\s+(?!\d)/g, '')
    .replace(/[−–]/g, '-')
    .replace(/[.,]-$/, '')
    .replace(/^\(-?(.*)\)$/, '-$1');
}

/** The decimal mark that the digits prove, if they prove one. */
function markOf(digits: string): DecimalMark | undefined {
  const marks = (digits.match(/[.,]/g) ?? []) as DecimalMark[];
  const last = marks.at(-1);
  if (marks.length > 1 && marks.every((mark) => mark === last)) return last === '.' ? ',' : '.';
  return marks.length === 1 && GROUPED.test(digits) ? undefined : last;
}

function plain(digits: string, mark: DecimalMark, exponent = 0): string | undefined {
  const [whole = '', fraction = '', ...more] = digits.split(mark);
  if (more.length > 0 || /\D/.test(fraction) || (/\D/.test(whole) && !GROUPED.test(whole))) return undefined;
  const padding = '0'.repeat(Math.abs(exponent));
  const lead = padding + whole.replace(/\D/g, '');
  const all = lead + fraction + padding;
  const units = all.slice(0, lead.length + exponent).replace(/^0+/, '') || '0';
  const rest = all.slice(lead.length + exponent).replace(/0+$/, '');
  return rest ? `${units}.${rest}` : units;
}
