import { type DecimalMark, dateReader, numberReader } from '@baton/kit/tables';
import { BatonError } from '@baton/state-contracts';
import { type Decimal, dec } from '../ledger/decimal.js';
import type { ImportMap } from './import-map.js';
import { fault } from './statement.js';

const BLANK = /^(?:|[-–—]+|n\/?a|null|none|not available|free|#n\/a|\p{Sc}\s*-*)$/iu;

export const isBlank = (text: string): boolean => BLANK.test(text);

/** The decimal mark that all of a file's figures agree on. A file separated by commas uses points unless they say otherwise. */
export function decimalMark(samples: Iterable<string>, separator: string): DecimalMark | undefined {
  try {
    return numberReader(samples, { fallback: separator === ',' ? '.' : undefined })('1.234') === '1.234'
      ? '.'
      : ',';
  } catch {
    return undefined;
  }
}

/** Reads one column's figures. A blank is `undefined`; anything else that is no number is the row's fault. */
export function figureReader(
  heading: string,
  samples: readonly string[],
  marks: { decimal?: DecimalMark; fallback?: DecimalMark },
): (text: string) => Decimal | undefined {
  const read = numberReader(samples, marks);
  return (text) => {
    if (isBlank(text)) return undefined;
    try {
      return dec(
        read(text) ??
          fault(
            `"${text.slice(0, 40)}" under "${heading}" is not a number; the row's cells may be out of place.`,
          ),
      );
    } catch (error) {
      if (!BatonError.is(error, 'ambiguous_number')) throw error;
      return fault(`${error.message} Import again with --map decimal=comma or --map decimal=point.`);
    }
  };
}

/** Reads a file's dates. If day and month cannot be told apart, the whole file is refused. */
export function dayReader(samples: Iterable<string>, map: ImportMap): (text: string, line: number) => string {
  const read = dateReader(samples, { order: map.dates });
  return (text, line) => {
    try {
      return read(text) ?? fault(text ? `"${text.slice(0, 40)}" is not a date.` : 'The row has no date.');
    } catch (error) {
      if (!BatonError.is(error, 'ambiguous_date')) throw error;
      throw new BatonError(error.code, `Line ${line}: ${error.message}`, {
        hint: 'Import again with --map dates=dmy (day first) or --map dates=mdy (month first).',
      });
    }
  };
}

/** The time of day in a cell, as `HH:MM:SS`. */
export function timeIn(text: string): string | undefined {
  const [, hour, minute, second = '00', half] =
    /(?<![\d:+-])(\d\d?):(\d\d)(?::(\d\d))?(?:\s*([ap])m)?/i.exec(text) ?? [];
  if (!hour) return undefined;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
  return `${String(hours).padStart(2, '0')}:${minute}:${second}`;
}
