import { StandaloneSaver } from '@baton/storage';
import { RedisBackend } from './redis-backend.js';
import { parseRedisUrl, type RedisOptions } from './redis-url.js';

/** A LangGraph checkpointer on plain Redis or Valkey: one server, Sentinel or Cluster. */
export class RedisSaver extends StandaloneSaver {
  /** Connects, or throws `storage_unavailable` at once. */
  static async fromUrl(url: string, options: RedisOptions = {}): Promise<RedisSaver> {
    const target = parseRedisUrl(url, options);
    return new RedisSaver(await RedisBackend.open(target), { ttlSeconds: target.ttlSeconds });
  }
}
