import { type DateOrder, type DecimalMark, headerWords } from '@baton/kit/tables';
import { BatonError } from '@baton/state-contracts';
import { isCurrency } from '../ledger/currencies.js';
import { BROKER_COLUMNS } from './broker-columns.js';
import { MEANINGS, type Meaning } from './transaction-words.js';

/** What the person said about a file with `--map`. */
export interface ImportMap {
  /** Column to heading. For account, currency, symbol and type, a value that is no heading holds for every row. */
  columns: Record<string, string>;
  words: Map<string, Meaning>;
  dates?: DateOrder;
  decimal?: DecimalMark;
}

const COLUMNS = [...Object.keys(BROKER_COLUMNS), 'type', 'fee', 'tax'];
const MARKS: Record<string, DecimalMark> = { comma: ',', point: '.', dot: '.' };

export function importMap(pairs: Readonly<Record<string, string>> = {}): ImportMap {
  const map: ImportMap = { columns: {}, words: new Map() };
  for (const [key, value] of Object.entries(pairs)) {
    const lower = value.toLowerCase();
    const meaning = MEANINGS.find((known) => known === lower);
    const column = COLUMNS.find((known) => known.toLowerCase() === key.toLowerCase());
    if (key === 'dates' && (lower === 'dmy' || lower === 'mdy')) map.dates = lower;
    else if (key === 'decimal' && Object.hasOwn(MARKS, lower)) map.decimal = MARKS[lower];
    else if (column)
      map.columns[column] =
        column === 'currency' && isCurrency(value.toUpperCase()) ? value.toUpperCase() : value;
    else if (meaning) map.words.set(headerWords(key), meaning);
    else {
      throw new BatonError('invalid_input', `"${key}=${value}" is not something that --map can set.`, {
        hint: `Use COLUMN=HEADING (${COLUMNS.join(', ')}), WORD=TYPE (${MEANINGS.slice(0, 15).join(', ')}), dates=dmy|mdy or decimal=comma|point.`,
      });
    }
  }
  return map;
}
