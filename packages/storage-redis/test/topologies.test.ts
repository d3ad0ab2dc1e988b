import { freePort, hasRedis } from '@baton/test-servers';
import { describe, expect, it } from 'vitest';
import { exercise, expectToResume, pause, SOON, saver, server, store } from './servers.js';

describe.skipIf(!hasRedis)('more than one Redis', () => {
  it("spreads threads over a three-node cluster, and survives a node's restart", async () => {
    const nodes = [];
    for (const [from, to] of [
      [0, 5460],
      [5461, 10_922],
      [10_923, 16_383],
    ] as const) {
      const bus = await freePort();
      const node = await server(
        `cluster-enabled yes\ncluster-port ${bus}\nappendonly yes\nappendfsync always`,
      );
      await node.client.call('CLUSTER', 'ADDSLOTSRANGE', from, to);
      await nodes[0]?.client.call('CLUSTER', 'MEET', '127.0.0.1', node.port, bus);
      nodes.push(node);
    }
    for (const { client } of nodes)
      await expect.poll(() => client.cluster('INFO'), SOON).toContain('cluster_state:ok');

    const url = `redis+cluster://${nodes.map(({ port }) => `127.0.0.1:${port}`).join(',')}`;
    const [opened, alone] = [await store(url), await saver(url)];
    const ids = ['a', 'b', 'c', 'd', 'e', '{a}', '{}', 'a}{b'];
    for (const id of ids) await Promise.all([exercise(opened, `user ${id}`, id), pause(alone, id)]);
    for (const { client } of nodes) expect(await client.dbsize()).toBeGreaterThan(0);
    expect(await opened.users()).toHaveLength(ids.length);
    expect((await opened.diagnose()).map(({ status }) => status)).toEqual(['ok', 'ok', 'ok']);

    await nodes[1]!.restart();
    for (const id of ids) await expectToResume(alone, id);
    await expect(store(nodes[0]!.url).then((one) => exercise(one, 'a', 'b'))).rejects.toThrow(
      'node of a cluster',
    );
  });

  it('finishes a paused thread, on the same lease, through a Sentinel failover', async () => {
    const master = await server('repl-diskless-sync-delay 0');
    const replica = await server(`replicaof 127.0.0.1 ${master.port}`);
    await expect.poll(() => replica.client.info('replication'), SOON).toContain('master_link_status:up');
    const config = `sentinel monitor main 127.0.0.1 ${master.port} 1
      sentinel down-after-milliseconds main 1000
      sentinel failover-timeout main 3000`;
    const sentinel = await server(config, ['--sentinel']);
    const replicas = async () => JSON.stringify(await sentinel.client.call('SENTINEL', 'REPLICAS', 'main'));
    await expect.poll(replicas, SOON).toContain('"master-link-status","ok"');

    const url = `redis+sentinel://127.0.0.1:${sentinel.port}/main`;
    const opened = await store(url);
    const writer = (await opened.lease('ann', 't', 60_000))!;
    await pause(writer.saver());
    const onReplica = (await store(replica.url)).thread('ann', 't');
    await expect.poll(() => onReplica.dump(), SOON).toEqual(await writer.dump());

    await master.kill();
    await expectToResume(writer.saver());
    expect(await replica.client.info('replication')).toContain('role:master');
    await exercise(opened, 'bob');
    await expect(store(url.replace('main', 'other'))).rejects.toThrow('no Sentinel');
  });
});
