import { createHash } from 'node:crypto';
import { BatonError, type Json } from '@baton/state-contracts';
import type { Row } from './backend.js';
import { seal } from './frame.js';
import { END } from './keys.js';
import { EVERY_ROW, FORMAT, HEADER, LEASE, type Space } from './space.js';
import { SUMMARY } from './user-index.js';
import { fillPart, partId } from './values/encoding.js';
import { Part } from './values/shape.js';

type TextRow = [key: string, text: string];

export const isContent = ([key]: Row): boolean => key !== HEADER && key !== LEASE;

/** A thread's rows as text, with a checksum over all of them. */
export async function dump(space: Space): Promise<Json | undefined> {
  const stored = (await space.read([], EVERY_ROW)).rows.filter(isContent);
  if (stored.length === 0) return undefined;
  const rows = stored.map((row): TextRow => [row[0], space.open(row)]);
  // Better to learn of damage now than when the export is needed.
  if (!isWhole(rows)) throw space.damaged('a value of a checkpoint');
  return { format: FORMAT, sha256: checksum(rows), rows };
}

/** The rows to store for a dump, and its summary, once all of it has been checked. */
export function parseDump(input: unknown): { rows: Row[]; summary: Json | undefined } {
  const { format, sha256, rows } = (input ?? {}) as Record<string, unknown>;
  if (typeof format === 'number' && format > FORMAT) {
    throw invalid(
      `it is in format ${format}, and this release reads up to format ${FORMAT}`,
      'Upgrade Baton.',
    );
  }
  if (format !== FORMAT || !Array.isArray(rows) || rows.length === 0 || !rows.every(isTextRow)) {
    throw invalid('it is not the export of a thread');
  }
  if (sha256 !== checksum(rows)) throw invalid('it was changed or cut short after it was made');
  if (!isWhole(rows)) throw invalid('some of its records are missing or unreadable');
  const summary = rows.find(([key]) => key === SUMMARY);
  return {
    rows: rows.map(([key, text]) => [key, seal(key, text)]),
    summary: summary && (JSON.parse(summary[1]) as Json),
  };
}

function invalid(reason: string, hint = 'Export the thread again.'): BatonError {
  return new BatonError('invalid_export', `Cannot import this: ${reason}.`, { hint });
}

function isTextRow(row: unknown): row is TextRow {
  if (!Array.isArray(row) || row.length !== 2 || !row.every((item) => typeof item === 'string')) return false;
  return /^(m$|n|s)/.test(String(row[0])) && !/[\0\p{Cs}]/u.test(String(row[0]));
}

function checksum(rows: readonly TextRow[]): string {
  const sha256 = createHash('sha256');
  for (const row of rows) sha256.update(JSON.stringify(row));
  return sha256.digest('hex');
}

/** Whether every row parses, every part is what its name says, and every part that is referred to is there. */
function isWhole(rows: readonly TextRow[]): boolean {
  const keys = new Set(rows.map(([key]) => key));
  let whole = keys.size === rows.length;
  try {
    for (const [key, text] of rows) {
      if (!key.startsWith('s')) {
        JSON.parse(text);
        continue;
      }
      const parts = `${key.slice(0, key.indexOf(END))}${END}p`;
      if (key.startsWith(parts)) whole &&= key === parts + partId(text);
      fillPart(new Part(''), text, (id) => {
        whole &&= keys.has(parts + id);
        return new Part(id);
      });
    }
  } catch {
    return false;
  }
  return whole;
}
