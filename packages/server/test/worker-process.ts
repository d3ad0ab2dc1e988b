import { openRedisStore, redisClients } from '@baton/storage-redis';
import { startWorker } from '../src/index.js';
import { clerkRuntime } from './clerk.js';

const { BATON_HOME: home, BATON_REDIS_URL: url = '' } = process.env;
const leaseMs = 1000;
const store = await openRedisStore(url);
const runtime = clerkRuntime(store, home, { leaseMs });
const worker = await startWorker({ runtime, store, leaseMs, redis: redisClients(url) });
process.once('SIGTERM', () => void worker.close().then(() => store.close()));
process.stdout.write('ready\n');
