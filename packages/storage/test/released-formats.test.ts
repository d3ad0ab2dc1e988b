import { readFileSync } from 'node:fs';
import { backends } from '@baton/test-servers';
import { AIMessage, HumanMessage } from '@langchain/core/messages';
import { describe, expect, it } from 'vitest';
import { on, sandbox } from './sandbox.js';

// What format 1 stored, byte for byte. Never regenerate it: a new format gets a new file.
const frozen: { spaces: Record<string, [string, string][]>; dump: unknown } = JSON.parse(
  readFileSync(new URL('./fixtures/format-1.json', import.meta.url), 'utf8'),
);

const values = {
  messages: Array.from(
    { length: 20 },
    (_, i) => new (i % 2 ? AIMessage : HumanMessage)({ id: `${i}`, content: `m${i}` }),
  ),
  text: 'long text '.repeat(500),
  numbers: Array.from({ length: 600 }, (_, i) => i),
  rich: [
    new Date(1),
    new Map([[1n, new Set([Number.NaN])]]),
    undefined,
    Buffer.from('b'),
    '^',
    JSON.parse('{"__proto__":1}'),
  ],
};

describe.each(backends)('format 1 on $name', (backend) => {
  const box = sandbox(backend);

  it('opens whole, from its rows and from its export', async () => {
    const store = await box.store();
    for (const [space, rows] of Object.entries(frozen.spaces)) {
      for (const [key, value] of rows) await box.setRow(space, key, Buffer.from(value, 'base64'));
    }
    expect(await store.threads('ann')).toEqual([{ id: 't:1', summary: 'summary' }]);
    expect(await store.collections('ann')).toEqual(['ledger']);
    expect((await store.collection('ann', 'ledger').read(['k']))[0]?.value).toEqual({
      v: 1,
      data: values.text,
    });

    await (await store.lease('ann', 'copy', 60_000))!.restore(frozen.dump);
    for (const id of ['t:1', 'copy']) {
      const tuple = await store.thread('ann', id).saver().getTuple(on(id));
      expect(tuple?.checkpoint.channel_values).toEqual(values);
      expect(tuple?.pendingWrites).toEqual([['task', '__interrupt__', { value: 'Send it?' }]]);
      expect(await store.thread('ann', id).scanNotes('')).toEqual([{ key: 'note\0', value: [1] }]);
    }
  });
});
