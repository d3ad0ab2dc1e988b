import type { Stored } from './json.js';

/** One record of a collection, with the token that a write must present to replace it. */
export interface StoredRecord {
  readonly key: string;
  readonly value: Stored;
  readonly revision: string;
}

/** One change in a batch. `value: undefined` deletes; `expected: undefined` requires that the key is absent. */
export interface RecordChange {
  readonly key: string;
  readonly value: Stored | undefined;
  readonly expected: string | undefined;
}

/** What a back end offers for one collection of one user. Agents use the typed `Records` instead. */
export interface RecordStore {
  /** The records at `keys`, in that order. */
  read(keys: readonly string[]): Promise<(StoredRecord | undefined)[]>;
  /** Every record whose key starts with `prefix`, in the order of the keys' UTF-8 bytes, a page at a time. */
  scan(prefix: string): AsyncIterable<readonly StoredRecord[]>;
  /** Applies all of the changes, or returns false and applies none when any record is not as expected. */
  write(changes: readonly RecordChange[]): Promise<boolean>;
  /** A token that every write replaces and that no other content ever has. `''` before the first write. */
  revision(): Promise<string>;
}
