import { setTimeout } from 'node:timers/promises';
import { hasRedis } from '@baton/test-servers';
import { describe, expect, it } from 'vitest';
import { exercise, pause, SOON, saver, server, store } from './servers.js';

describe.skipIf(!hasRedis)("Redis's settings", () => {
  it('expires a paused thread whole, and keeps collections', async () => {
    const { url, client } = await server();
    const opened = await store(url, { ttlSeconds: 1 });
    const alone = await saver(`${url}?ttl=1`);
    await opened
      .collection('ann', 'ledger')
      .write([{ key: 'k', value: { v: 1, data: 1 }, expected: undefined }]);
    const writer = (await opened.lease('ann', 't', 60_000))!;
    await Promise.all([
      pause(writer.saver()),
      pause(alone),
      writer.putNotes({ a: 1 }),
      writer.putSummary('waiting'),
    ]);
    await setTimeout(300);
    await writer.renew();
    expect(await client.pttl('baton:thread:ann:t')).toBeGreaterThan(await client.pttl('baton:graph:t'));

    await expect.poll(() => writer.dump(), SOON).toBeUndefined();
    expect(await alone.getTuple({ configurable: { thread_id: 't' } })).toBeUndefined();
    await expect(writer.putNotes({ answer: 'yes' })).rejects.toMatchObject({ code: 'lease_lost' });
    expect(await opened.threads('ann')).toEqual([]);
    expect((await client.keys('*')).sort()).toEqual(['baton:records:ann:ledger', 'baton:user:ann']);
  });

  it('sweeps expired threads out of the index as new ones are made', async () => {
    const { url, client } = await server();
    const opened = await store(url, { ttlSeconds: 60 });
    for (let n = 0; n < 10; n++) {
      await (await opened.lease('ann', `t${n}`, 60_000))!.putSummary(n);
      await client.pexpire(`baton:thread:ann:t${n}`, 0);
    }
    expect(await client.zlexcount('baton:user:ann', '[i', '(j')).toBe(1);
  });

  it('keeps prefixes apart', async () => {
    const { url } = await server();
    await exercise(await store(url, { prefix: 'ab:' }), 'ann');
    const starred = await store(url, { prefix: 'a*:' });
    await exercise(starred, 'bob');
    expect(await starred.users()).toEqual(['bob']);
  });

  it('refuses a write whole when memory is full, and still lets a thread be read and deleted', async () => {
    const { url, client } = await server();
    const opened = await store(url);
    const writer = (await opened.lease('ann', 't', 60_000))!;
    await writer.putNotes({ a: 1 });
    await client.config('SET', 'maxmemory', 1);
    await expect(writer.putNotes({ a: undefined, b: 2 })).rejects.toThrow('out of memory');
    expect(await writer.scanNotes('')).toEqual([{ key: 'a', value: 1 }]);
    await writer.delete();
    expect(await client.dbsize()).toBe(0);
  });

  it("names a thread whose key holds another program's data", async () => {
    const { url, client } = await server();
    await client.set('baton:thread:ann:t', 'text');
    await expect((await store(url)).thread('ann', 't').dump()).rejects.toThrow('Thread "t" is damaged');
  });

  it.each([
    ['', [/persistence off/]],
    ['save 60 1', [/last snapshot/]],
    ['appendonly yes', [/appendfsync everysec/]],
    ['appendonly yes\nappendfsync always\nmaxmemory-policy allkeys-lru', [/eviction on \(allkeys-lru\)/]],
    ['appendonly yes\nappendfsync always', []],
  ])('warns of what puts data at risk: %j', async (config, warnings) => {
    const [first, ...rest] = await (await store((await server(config)).url)).diagnose();
    expect(first?.status).toBe('ok');
    expect(rest).toMatchObject(
      warnings.map((text) => ({ status: 'warning', message: expect.stringMatching(text) })),
    );
  });

  it('reports a server that has stopped', async () => {
    const redis = await server();
    const opened = await store(redis.url);
    await redis.kill();
    expect(await opened.diagnose()).toMatchObject([{ status: 'error' }]);
  });
});
