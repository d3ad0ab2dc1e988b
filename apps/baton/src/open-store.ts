import { join } from 'node:path';
import type { Store } from '@baton/storage';
import type { Settings } from './settings.js';

/** Redis when it is configured, and otherwise the SQLite file. Only the one in use is loaded. */
export async function openStore(settings: Settings): Promise<Store> {
  const url = settings.BATON_REDIS_URL;
  if (url) return (await import('@baton/storage-redis')).openRedisStore(url);
  return (await import('@baton/storage-sqlite')).openSqliteStore(join(settings.BATON_HOME, 'baton.db'));
}
