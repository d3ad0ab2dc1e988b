import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openRedisStore } from '@baton/storage-redis';
import { freePort, hasRedis, startRedis } from '@baton/test-servers';
import { Redis } from 'ioredis';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { all, decide, SOON, say, serve, texts } from './served.js';

describe.runIf(hasRedis)('the queue', () => {
  let home: any;
  const undo: any[] = [];
  beforeEach(() => {
    home = mkdtempSync(join(tmpdir(), 'baton-queue-'));
  });
  afterEach(async () => {
    for (const step of undo.splice(0).reverse()) await step();
    rmSync(home, { recursive: true });
  });
  async function redis(config = '', args: string[] = []) {
    const server = await startRedis({ config, args });
    const admin = new Redis(server.url).on('error', () => {});
    undo.push(
      () => server.stop(),
      () => admin.disconnect(),
    );
    return { ...server, admin };
  }
  async function on(url) {
    const store = await openRedisStore(url);
    undo.push(() => store.close());
    const served = await serve({ env: { BATON_HOME: home, BATON_REDIS_URL: url }, openStore: () => store });
    undo.push(served.close);
    return served;
  }
  async function converse({ client, thread }, between = async () => {}) {
    const id = await thread();
    const events = await all(client.runs.stream(id, 'baton', say('post ann', { streamMode: 'custom' })));
    expect(events.at(-2).data).toMatchObject({ type: 'step', status: 'waiting' });
    await between();
    expect(texts(await client.runs.wait(id, 'baton', decide({ type: 'approve' }))).at(-1)).toBe(
      'Posted to ann.',
    );
  }

  it('keeps to its prefix and database, as a user with the documented permissions', async () => {
    const { port, admin } = await redis('user app on >pw ~app:* &app:* +@all -@dangerous +info');
    const served = await on(`redis://app:pw@127.0.0.1:${port}/2?prefix=app:`);
    await converse(served);
    expect([await admin.dbsize(), await admin.acl('LOG')]).toEqual([0, []]);
  });

  it('refuses at start-up a user that may not publish', async () => {
    const { port } = await redis('user app on >pw ~* resetchannels +@all');
    await expect(on(`redis://app:pw@127.0.0.1:${port}`)).rejects.toThrow('Cannot use the queue');
  });

  it('works over TLS', async () => {
    const [cert, key, port] = [join(home, 'cert.pem'), join(home, 'key.pem'), await freePort()];
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', [...request.split(' '), '-out', cert, '-keyout', key], { stdio: 'ignore' });
    await redis(`tls-port ${port}\ntls-cert-file ${cert}\ntls-key-file ${key}\ntls-auth-clients no`);
    await converse(await on(`rediss://127.0.0.1:${port}?ca=${cert}`));
  });

  it('works on a cluster', async () => {
    const nodes: any[] = [];
    for (const slots of [
      [0, 5000],
      [5001, 10_000],
      [10_001, 16_383],
    ]) {
      const bus = await freePort();
      const node = await redis(`cluster-enabled yes\ncluster-port ${bus}`);
      await node.admin.call('CLUSTER', 'ADDSLOTSRANGE', ...slots);
      await nodes[0]?.admin.call('CLUSTER', 'MEET', '127.0.0.1', node.port, bus);
      nodes.push(node);
    }
    for (const { admin } of nodes)
      await expect.poll(() => admin.cluster('INFO'), SOON).toContain('cluster_state:ok');
    const served = await on(`redis+cluster://127.0.0.1:${nodes[0].port}`);
    for (let round = 0; round < 4; round++) await converse(served);
  });

  it('goes on through a Sentinel failover', async () => {
    const master = await redis('repl-diskless-sync-delay 0');
    const replica = await redis(`replicaof 127.0.0.1 ${master.port}`);
    await expect.poll(() => replica.admin.info('replication'), SOON).toContain('master_link_status:up');
    const watch = `sentinel monitor main 127.0.0.1 ${master.port} 1\nsentinel down-after-milliseconds main 1000`;
    const sentinel = await redis(`${watch}\nsentinel failover-timeout main 3000`, ['--sentinel']);
    const replicas = async () => JSON.stringify(await sentinel.admin.call('SENTINEL', 'REPLICAS', 'main'));
    await expect.poll(replicas, SOON).toContain('"master-link-status","ok"');
    await converse(await on(`redis+sentinel://127.0.0.1:${sentinel.port}/main`), async () => {
      await master.admin.set('mark', 1);
      await master.admin.wait(1, 5000);
      await master.kill();
    });
  });

  it('is not ready while Redis is down, and goes on after its restart', async () => {
    const server = await redis('appendonly yes\nappendfsync always');
    const served = await on(server.url);
    const ready = async () => (await fetch(`${served.url}/readyz`)).status;
    await converse(served, async () => {
      await server.kill();
      expect(await ready()).toBe(503);
      await server.restart();
      await expect.poll(ready, SOON).toBe(200);
    });
  });
});
