import { randomBytes } from 'node:crypto';
import { backends } from '@baton/test-servers';
import { describe, expect, it } from 'vitest';
import { runProcess } from './processes.js';
import { AWKWARD, all, code, sandbox } from './sandbox.js';

const set = (key: string, data: any, expected?: string) => ({ key, value: { v: 1, data }, expected });

describe.each(backends)('collections on $name', (backend) => {
  const box = sandbox(backend);

  it('apply a batch whole or not at all', async () => {
    const records = (await box.store()).collection('ann', 'ledger');
    expect(await records.revision()).toBe('');
    expect(await records.write([set('a', 1)])).toBe(true);
    const [a] = await records.read(['a']);
    const revision = await records.revision();
    for (const stale of [
      set('a', 2),
      set('a', 2, ''),
      set('a', 2, a!.revision.slice(0, 3)),
      set('c', 2, a!.revision),
    ]) {
      expect(await records.write([set('b', 1), stale])).toBe(false);
    }
    expect(await records.read(['b', 'a'])).toEqual([undefined, a]);
    expect(await records.revision()).toBe(revision);
    expect(await records.write([set('b', 1), { key: 'a', value: undefined, expected: a!.revision }])).toBe(
      true,
    );
    expect((await records.read(['a', 'b'])).map((record) => record?.value.data)).toEqual([undefined, 1]);
    expect(await records.revision()).not.toBe(revision);
  });

  it('refuse a revision from before a record was deleted and made again', async () => {
    const records = (await box.store()).collection('ann', 'ledger');
    await records.write([set('a', 1)]);
    const [old] = await records.read(['a']);
    await records.write([{ key: 'a', value: undefined, expected: old!.revision }]);
    await records.write([set('a', 1)]);
    expect(await records.write([set('a', 2, old!.revision)])).toBe(false);
  });

  it('scan any prefix in the order of UTF-8 bytes', async () => {
    const records = (await box.store()).collection('ann', 'ledger');
    const keys = AWKWARD.filter((key) => !/\p{Cs}/u.test(key)).sort((a, b) =>
      Buffer.compare(Buffer.from(a), Buffer.from(b)),
    );
    await records.write(keys.toReversed().map((key) => set(key, key)));
    for (const prefix of keys) {
      const found = (await all(records.scan(prefix))).flat().map(({ key }) => key);
      expect(found).toEqual(keys.filter((key) => key.startsWith(prefix)));
    }
  });

  it('are apart for each user and name', async () => {
    const store = await box.store();
    for (const name of AWKWARD)
      expect(await store.collection('ann', name).write([set('k', name)])).toBe(true);
    expect((await store.collections('ann')).sort()).toEqual(AWKWARD.toSorted());
    expect(await store.collection('bob', 'acme').write([set('k', 1, 'stale')])).toBe(false);
    expect(await store.collections('bob')).toEqual([]);
    expect(await store.users()).toEqual(['ann']);
  });

  it('take large batches and large values', async () => {
    const records = (await box.store()).collection('ann', 'ledger');
    const large = randomBytes(3e6).toString('base64');
    await records.write([set('large', large), ...Array.from({ length: 20_000 }, (_, i) => set(`n/${i}`, i))]);
    expect((await records.read(['large']))[0]?.value.data === large).toBe(true);
    expect(new Set((await all(records.scan('n/'))).flat().map(({ value }) => value.data)).size).toBe(20_000);
    await expect(records.write(Array(250_001).fill(set('a', 1)))).rejects.toMatchObject(code('too_large'));
  });

  it('name a damaged record, and still read the others', async () => {
    const records = (await box.store()).collection('ann', 'ledger');
    await records.write([set('a', 100), set('b', 2)]);
    const [, value] = (await box.rows('records:ann:ledger')).find(([key]) => key === 'ra')!;
    await box.setRow(
      'records:ann:ledger',
      'ra',
      Buffer.from(value.toString('latin1').replace(':100', ':900'), 'latin1'),
    );
    await expect(records.read(['a'])).rejects.toThrow('Collection "ledger" is damaged: the record "a"');
    expect((await records.read(['b']))[0]?.value.data).toBe(2);
  });

  it('keep every acknowledged write of racing processes that are killed', async () => {
    const writers = [runProcess('count', box.env()), runProcess('count', box.env())];
    const totals: number[] = [];
    await Promise.all(
      writers.map(async ({ child, next }) => {
        for (let line = await next(), count = 1; line; line = await next(), count++) {
          totals.push(Number(line));
          if (count === 150) child.kill('SIGKILL');
        }
      }),
    );
    expect(totals.length).toBeGreaterThanOrEqual(300);
    expect(new Set(totals).size).toBe(totals.length);
    const store = await box.store();
    const records = store.collection('ann', 'ledger');
    const total = (await records.read(['total']))[0]?.value.data as number;
    expect(total).toBeGreaterThanOrEqual(Math.max(...totals));
    expect((await all(records.scan('entry/'))).flat()).toHaveLength(total);
    expect((await store.diagnose())[0]?.status).toBe('ok');
  });
});
