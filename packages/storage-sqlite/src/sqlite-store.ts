import { createStore, type Store } from '@baton/storage';
import { openBackend } from './sqlite-backend.js';

/** Baton's store in one SQLite file, which is made if it is missing. */
export async function openSqliteStore(file: string): Promise<Store> {
  return createStore(await openBackend(file));
}
