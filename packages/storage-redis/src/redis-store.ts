import { createStore, type Store } from '@baton/storage';
import { RedisBackend } from './redis-backend.js';
import { parseRedisUrl, type RedisOptions } from './redis-url.js';

/** Baton's store on Redis or Valkey. It connects, or throws `storage_unavailable` at once. */
export async function openRedisStore(url: string, options: RedisOptions = {}): Promise<Store> {
  const target = parseRedisUrl(url, options);
  return createStore(await RedisBackend.open(target), { ttlSeconds: target.ttlSeconds });
}
