import type { Store } from '@baton/storage';
import { startRedis } from '@baton/test-servers';
import { Command, interrupt, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import type { BaseCheckpointSaver } from '@langchain/langgraph-checkpoint';
import { Redis } from 'ioredis';
import { expect, onTestFinished } from 'vitest';
import { openRedisStore, type RedisOptions, RedisSaver } from '../src/index.js';

/** A server for this test, with a plain client. */
export async function server(config = '', args: string[] = []) {
  const started = await startRedis({ config, args });
  const client = new Redis(started.url, { lazyConnect: true }).on('error', () => {});
  onTestFinished(async () => {
    client.disconnect();
    await started.stop();
  });
  return { ...started, client };
}

export async function store(url: string, options?: RedisOptions) {
  const opened = await openRedisStore(url, options);
  onTestFinished(() => opened.close());
  return opened;
}

export async function saver(url: string, options?: RedisOptions) {
  const opened = await RedisSaver.fromUrl(url, options);
  onTestFinished(() => opened.close());
  return opened;
}

const approval = (checkpointer: BaseCheckpointSaver) =>
  new StateGraph(MessagesAnnotation)
    .addNode('ask', () => ({ messages: [interrupt('Send it?') as string] }))
    .addEdge(START, 'ask')
    .compile({ checkpointer });
const on = (thread: string) => ({ configurable: { thread_id: thread }, durability: 'sync' as const });

export async function pause(checkpointer: BaseCheckpointSaver, thread = 't') {
  await approval(checkpointer).invoke({ messages: [thread] }, on(thread));
}

export async function expectToResume(checkpointer: BaseCheckpointSaver, thread = 't') {
  const { messages } = await approval(checkpointer).invoke(new Command({ resume: 'yes' }), on(thread));
  expect(messages.map(({ content }) => content)).toEqual([thread, 'yes']);
}

/** Does one of everything that a request can do. */
export async function exercise(opened: Store, user = 'ann', id = 't') {
  const writer = (await opened.lease(user, id, 60_000))!;
  await pause(writer.saver());
  await expectToResume(writer.saver());
  await writer.putNotes({ a: 1 });
  await writer.putSummary('done');
  await writer.renew();
  await writer.dropScopes('step');
  expect(await writer.prune(1)).toBe(2);
  await writer.release();
  expect(await opened.threads(user)).toContainEqual({ id, summary: 'done' });
  expect(
    await opened.collection(user, id).write([{ key: 'k', value: { v: 1, data: 1 }, expected: undefined }]),
  ).toBe(true);
  expect(await opened.collections(user)).toContain(id);
}

export const SOON = { timeout: 30_000, interval: 50 };
