import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { inspect } from 'node:util';
import { freePort, hasRedis } from '@baton/test-servers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { exercise, expectToResume, pause, saver, server, store } from './servers.js';

async function expectRefusal(url: string, cause: RegExp) {
  const error = await store(url).catch((caught) => caught);
  expect(error).toMatchObject({ code: 'storage_unavailable', message: expect.stringMatching(cause) });
  expect(error.message).toContain('127.0.0.1');
  expect(inspect(error, { depth: 9 })).not.toContain('hunter2');
}

/** Stands before a server. After `loseReply`, it drops the connection in place of the next reply to a change. */
async function lossyProxy(port: number) {
  let meanwhile: (() => Promise<unknown>) | undefined;
  let lost = 0;
  const proxy = createServer((client) => {
    const upstream = connect(port, '127.0.0.1');
    for (const socket of [client, upstream]) socket.setNoDelay().on('error', () => {});
    client.on('close', () => upstream.destroy()).pipe(upstream);
    upstream.on('data', (reply) => {
      if (!meanwhile || reply.toString() !== ':-1\r\n') return void client.write(reply);
      void meanwhile().then(() => client.destroy());
      meanwhile = undefined;
      lost++;
    });
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => void proxy.close());
  return {
    url: `redis://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    lost: () => lost,
    loseReply(action: () => Promise<unknown> = async () => {}) {
      meanwhile = action;
    },
  };
}

describe.skipIf(!hasRedis)('connecting to Redis', () => {
  it('names the host and the cause when it is down', async () => {
    const { port, kill } = await server();
    await kill();
    await expectRefusal(`redis://:hunter2@127.0.0.1:${port}`, /connection was refused/);
    await expectRefusal(`redis+cluster://:hunter2@127.0.0.1:${port}`, /refused|closed/);
    await expectRefusal(`redis+sentinel://:hunter2@127.0.0.1:${port}/main`, /no Sentinel/);
  });

  it('says when the password is wrong or missing, or the database does not exist', async () => {
    const { port } = await server('requirepass right');
    await expectRefusal(`redis://:hunter2@127.0.0.1:${port}`, /refused the user name or password/);
    await expectRefusal(`redis://127.0.0.1:${port}`, /needs a password/);
    await expectRefusal(`redis://:right@127.0.0.1:${port}/99`, /DB index/);
    await exercise(await store(`redis://:right@127.0.0.1:${port}/2`));
  });

  it('serves requests as a user who may neither scan nor leave its prefix', async () => {
    const commands =
      '+eval +evalsha +time +zadd +zrem +zlexcount +zrangebylex +zrevrangebylex +zremrangebylex +del +pexpire +persist';
    const { port } = await server(`user default off\nuser ann on >p@ss/word ~app:* ${commands}`);
    const url = `redis://ann:${encodeURIComponent('p@ss/word')}@127.0.0.1:${port}`;
    await exercise(await store(`${url}?prefix=app:`));
    await pause(await saver(url, { prefix: 'app:', ttlSeconds: 60 }));
    await expectToResume(await saver(url, { prefix: 'app:' }));
    await expectRefusal(url, /NOPERM/);
  });

  it('uses TLS, and verifies the server', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'baton-tls-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const [cert, key] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', [...request.split(' '), '-out', cert, '-keyout', key], { stdio: 'ignore' });
    const port = await freePort();
    await server(`tls-port ${port}\ntls-cert-file ${cert}\ntls-key-file ${key}\ntls-ca-cert-file ${cert}`);
    await exercise(await store(`rediss://127.0.0.1:${port}?ca=${cert}&cert=${cert}&key=${key}`));
    await expectRefusal(`rediss://127.0.0.1:${port}?cert=${cert}&key=${key}`, /certificate/);
  });

  it('goes on through a crash and restart, with its lease and every write', async () => {
    const redis = await server('appendonly yes\nappendfsync always');
    const writer = (await (await store(redis.url)).lease('ann', 't', 60_000))!;
    await pause(writer.saver());
    await redis.kill();
    await Promise.all([expectToResume(writer.saver()), setTimeout(200).then(redis.restart)]);
  });

  it('stores whole values again after a restart that lost them', async () => {
    const redis = await server();
    const warm = await saver(redis.url);
    const config = { configurable: { thread_id: 't' } };
    await pause(warm);
    const { checkpoint, metadata } = (await warm.getTuple(config))!;
    await redis.restart();
    await warm.put(config, checkpoint, metadata!, checkpoint.channel_versions);
    expect(await (await saver(redis.url)).get(config)).toEqual(checkpoint);
  });

  it('neither repeats nor misreports a write whose reply was lost', async () => {
    const redis = await server();
    const proxy = await lossyProxy(redis.port);
    const [mine, other] = [await store(proxy.url), await store(redis.url)];
    const write = async (through: typeof mine, data: number) => {
      const records = through.collection('ann', 'ledger');
      const [old] = await records.read(['k']);
      return records.write([{ key: 'k', value: { v: 1, data }, expected: old?.revision }]);
    };
    await write(mine, 1);
    proxy.loseReply(() => write(other, 3));
    expect(await write(mine, 2)).toBe(true);
    expect((await mine.collection('ann', 'ledger').read(['k']))[0]?.value.data).toBe(3);

    proxy.loseReply();
    const writer = (await mine.lease('ann', 't', 1))!;
    proxy.loseReply(async () => (await other.lease('ann', 't', 1))!.putNotes({ by: 'other' }));
    await writer.putNotes({ by: 'mine', sent: true });
    expect(await writer.notes(['by', 'sent'])).toEqual(['other', true]);

    const last = (await mine.lease('ann', 't', 60_000))!;
    proxy.loseReply();
    await last.delete();
    expect(proxy.lost()).toBe(4);
  });
});
