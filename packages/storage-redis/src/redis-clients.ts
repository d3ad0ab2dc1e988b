import type { Cluster, Redis } from 'ioredis';
import { createClient } from './connection.js';
import { parseRedisUrl, type RedisOptions } from './redis-url.js';

/**
 * Plain ioredis clients for the place that a store's URL names, for a queue beside the store. They may block and
 * subscribe, and hold their commands through an outage.
 */
export function redisClients(
  url: string,
  options: RedisOptions = {},
): { readonly prefix: string; connect(): Redis | Cluster } {
  const target = parseRedisUrl(url, options);
  const retry = (attempt: number): number => Math.min(attempt * 50, 1000);
  return { prefix: target.prefix, connect: () => createClient(target, retry, { isPatient: true }) };
}
