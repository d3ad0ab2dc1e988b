import { createRuntime } from '@baton/runtime';
import { openRedisStore } from '@baton/storage-redis';
import { openSqliteStore } from '@baton/storage-sqlite';
import { createSupervisor } from '@baton/supervisor';
import { createResearchAgent, searxng } from '../src/index.js';

// Asks one question on the thread "killed", for a test that kills it half way.
const [host = '', question = '', home = '', redis] = process.argv.slice(2);
const research = createResearchAgent({
  sources: [searxng({ baseUrl: `http://${host}` })],
  allowHosts: [host],
  timeoutMs: 50_000,
});
const store = await (redis ? openRedisStore(redis) : openSqliteStore(`${home}/baton.db`));
await createRuntime({ supervisor: createSupervisor([research]), store, home, leaseMs: 1500 })
  .forUser('ana')
  .ask('killed', question);
