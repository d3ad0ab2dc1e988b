export { redisClients } from './redis-clients.js';
export { RedisSaver } from './redis-saver.js';
export { openRedisStore } from './redis-store.js';
export type { RedisOptions } from './redis-url.js';
