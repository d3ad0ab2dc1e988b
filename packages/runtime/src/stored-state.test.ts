import { confirm, defineAction, defineAgent, defineRequest } from '@baton/kit';
import { defineCollection, defineSlice, defineState } from '@baton/state-contracts';
import { createSupervisor } from '@baton/supervisor';
import { backends } from '@baton/test-servers';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { z } from 'zod';
import { createRuntime } from './index.js';

function shop(version, request = 'sure') {
  const shape =
    version === 1 ? { schema: z.string() } : { schema: z.int(), version, migrations: { 1: Number } };
  const stock = defineCollection({ name: 'shop.stock', owner: 'shop', ...shape });
  const last = defineSlice({
    name: 'shop.last',
    owner: 'shop',
    scope: 'thread',
    initial: version === 1 ? '' : 0,
    ...shape,
  });
  const sure = defineRequest({ name: request, kind: 'confirmation', schema: z.null() });
  const action = defineAction({
    ...{ name: 'count', description: '', examples: [], claim: () => 1, requests: [sure] },
    input: z.object({}),
    output: z.object({}),
    state: defineState('shop', { last }),
    async run({ text, records, state }) {
      if (text === 'wait') await confirm(sure, { question: 'Sure?', args: null });
      else await records(stock).update(text, () => text);
      if (text === '7') state.last = text;
      return {};
    },
  });
  return defineAgent({ name: 'shop', description: '', actions: [action], collections: [stock] });
}

describe.each(backends)('stored state on $name', (backend) => {
  let running: Awaited<ReturnType<typeof backend.start>>;
  let store: Awaited<ReturnType<typeof running.openStore>>;
  const release = (agent, through = store) =>
    createRuntime({ supervisor: createSupervisor([agent]), store: through, home: running.env.BATON_HOME });
  beforeEach(async () => {
    running = await backend.start();
    store = await running.openStore();
    for (const user of ['ann', 'bob']) await release(shop(1)).forUser(user).ask('t', '7');
  });
  afterEach(() => running.stop());

  it('is checked without a write, and each thing that would not load or resume is listed', async () => {
    const ann = release(shop(1)).forUser('ann');
    await ann.ask('paused', 'many');
    await ann.ask('paused', 'wait');
    const snapshot = () =>
      Promise.all([ann.threads.export('t'), store.collection('ann', 'shop.stock').revision()]);
    const before = await snapshot();
    expect(await release(shop(2, 'certain')).checkStore()).toMatchObject({
      threads: 3,
      records: 3,
      outdated: 4,
      problems: [
        { user: 'ann', thread: 'paused', code: 'cannot_resume' },
        { user: 'ann', collection: 'shop.stock', key: 'many', code: 'state_invalid' },
      ],
    });
    expect(await snapshot()).toEqual(before);
  });

  it('is brought forward by a migration that is interrupted and run again', async () => {
    const failing = Object.create(store);
    failing.threads = (user) =>
      user === 'bob' ? Promise.reject(new Error('Interrupted')) : store.threads(user);
    await expect(release(shop(2), failing).migrateStore()).rejects.toThrow('Interrupted');
    expect(await release(shop(2)).migrateStore()).toMatchObject({ outdated: 2, problems: [] });
    expect(await release(shop(2)).checkStore()).toMatchObject({ outdated: 0, problems: [] });
    for (const user of ['ann', 'bob']) {
      expect(await release(shop(2)).forUser(user).threads.show('t')).toMatchObject({
        status: 'done',
        state: { 'shop.last': 7 },
      });
      expect(await store.collection(user, 'shop.stock').read(['7'])).toMatchObject([
        { value: { v: 2, data: 7 } },
      ]);
    }
  });
});
