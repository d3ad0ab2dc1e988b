import { stringify } from 'csv-stringify/sync';

/** CSV text in which a spreadsheet keeps a cell that starts with `=`, `+`, `-` or `@` as text, unless it is a plain number. */
export function writeCsv(rows: readonly (readonly (string | number | undefined)[])[]): string {
  return stringify(rows.map((row) => row.map((cell) => guard(String(cell ?? '')))));
}

const guard = (cell: string): string =>
  /^\s*[=+\-@]|^[\t\r]/.test(cell) && !/^-\d+(\.\d+)?$/.test(cell) ? `'${cell}` : cell;
