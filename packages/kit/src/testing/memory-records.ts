import { randomUUID } from 'node:crypto';
import type { RecordStore, StoredRecord } from '@baton/state-contracts';

/** A collection in memory, held as JSON text so that each read is a real reload. */
export function memoryRecords(): RecordStore {
  const rows = new Map<string, { text: string; revision: string }>();
  let revision = '';
  const read = (key: string): StoredRecord | undefined => {
    const row = rows.get(key);
    return row && { key, value: JSON.parse(row.text), revision: row.revision };
  };
  return {
    read: async (keys) => keys.map(read),
    revision: async () => revision,
    async *scan(prefix) {
      const keys = [...rows.keys()].filter((key) => key.startsWith(prefix));
      yield keys
        .sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
        .flatMap((key) => read(key) ?? []);
    },
    async write(changes) {
      if (changes.some(({ key, expected }) => rows.get(key)?.revision !== expected)) return false;
      revision = randomUUID();
      for (const { key, value } of changes) {
        if (value) rows.set(key, { text: JSON.stringify(value), revision });
        else rows.delete(key);
      }
      return true;
    },
  };
}
