import { backends } from '@baton/test-servers';
import { AIMessage } from '@langchain/core/messages';
import {
  Annotation,
  Command,
  DeltaChannel,
  entrypoint,
  interrupt,
  MessagesAnnotation,
  Send,
  START,
  StateGraph,
  task,
} from '@langchain/langgraph';
import type { BaseCheckpointSaver } from '@langchain/langgraph-checkpoint';
import { describe, expect, it } from 'vitest';
import { runProcess } from './processes.js';
import { AWKWARD, all, code, latest, on, sandbox, save } from './sandbox.js';

const contents = (state: any) => state.messages.map((message: any) => message.content);

function chat(checkpointer: BaseCheckpointSaver) {
  const agent = new StateGraph(MessagesAnnotation)
    .addNode('reply', (state) => ({ messages: [new AIMessage(`re ${state.messages.at(-1)?.content}`)] }))
    .addEdge(START, 'reply')
    .compile();
  return new StateGraph(MessagesAnnotation)
    .addNode('agent', agent)
    .addEdge(START, 'agent')
    .compile({ checkpointer });
}

describe.each(backends)('a saver alone under a graph, on $name', (backend) => {
  const box = sandbox(backend);

  it('hands rich values and look-alike JSON from a paused process to the one that resumes', async () => {
    expect(await runProcess('pause', box.env()).next()).toBe('paused');
    expect(await runProcess('resume', box.env()).next()).toBe('same');
  });

  it('refuses a class instance at the write, by path, and keeps the thread usable', async () => {
    class Invoice {}
    const graph = new StateGraph(Annotation.Root({ order: Annotation<any>, bad: Annotation<boolean> }))
      .addNode('bill', ({ bad }) => ({ order: { lines: [bad ? new Invoice() : 1] } }))
      .addEdge(START, 'bill')
      .compile({ checkpointer: await box.saver() });
    await expect(graph.invoke({ bad: true }, on('t'))).rejects.toThrow(
      'order.lines[0]: it is an instance of Invoice',
    );
    expect((await graph.invoke({ bad: false }, on('t'))).order).toEqual({ lines: [1] });
  });

  it('stores a message that a node changed in place and did not return', async () => {
    const graph = new StateGraph(MessagesAnnotation)
      .addNode('redact', ({ messages }) => void Object.assign(messages[3]!, { content: 'redacted' }))
      .addEdge(START, 'redact')
      .compile({ checkpointer: await box.saver() });
    const state = await graph.invoke({ messages: Array.from({ length: 40 }, (_, i) => `m${i}`) }, on('t'));
    expect(contents(state)[3]).toBe('redacted');
    expect(contents(await latest(await box.saver()))).toEqual(contents(state));
  });

  it('never changes a checkpoint when both branches of a fork go on', async () => {
    const saver = await box.saver();
    const graph = chat(saver);
    await graph.invoke({ messages: ['a'] }, on('t'));
    const fork = (await graph.getState(on('t'))).config;
    await graph.invoke({ messages: ['left'] }, on('t'));
    const left = (await graph.getState(on('t'))).config;
    const before = await all(saver.list(on('t')));
    await graph.invoke({ messages: ['right'] }, fork);
    const right = (await graph.getState(on('t'))).config;

    const cold = chat(await box.saver());
    expect(contents(await cold.invoke({ messages: ['l'] }, left))).toEqual([
      'a',
      're a',
      'left',
      're left',
      'l',
      're l',
    ]);
    expect(contents((await cold.getState(right)).values)).toEqual(['a', 're a', 'right', 're right']);
    for (const { config, checkpoint } of before)
      expect(await (await box.saver()).get(config)).toEqual(checkpoint);
  });

  it('resumes parallel sends and functional tasks from a new saver', async () => {
    const build = (checkpointer: BaseCheckpointSaver) =>
      new StateGraph(MessagesAnnotation)
        .addNode('ask', (input: any) => ({ messages: [`${input.at.getTime()} ${interrupt('?')}`] }))
        .addConditionalEdges(START, () => [1, 2].map((at) => new Send('ask', { at: new Date(at) })))
        .compile({ checkpointer });
    const paused: any = await build(await box.saver()).invoke({ messages: [] }, on('t'));
    const resume = Object.fromEntries(paused.__interrupt__.map(({ id }: any) => [id, 'yes']));
    expect(contents(await build(await box.saver()).invoke(new Command({ resume }), on('t')))).toEqual([
      '1 yes',
      '2 yes',
    ]);

    let runs = 0;
    const stamp = task('stamp', () => new Date(++runs));
    const flow = (checkpointer: BaseCheckpointSaver) =>
      entrypoint({ name: 'flow', checkpointer }, async (_: string) => [
        await stamp(),
        interrupt('1'),
        interrupt('2'),
      ]);
    await flow(await box.saver()).invoke('go', on('f'));
    await flow(await box.saver()).invoke(new Command({ resume: 'a' }), on('f'));
    expect(await flow(await box.saver()).invoke(new Command({ resume: 'b' }), on('f'))).toEqual([
      new Date(1),
      'a',
      'b',
    ]);
  });

  it("reports a node's own error, and runs it again", async () => {
    let fails = true;
    const graph = new StateGraph(MessagesAnnotation)
      .addNode('flaky', () => (fails ? Promise.reject(new RangeError('not yet')) : { messages: ['done'] }))
      .addEdge(START, 'flaky')
      .compile({ checkpointer: await box.saver() });
    await expect(graph.invoke({ messages: [] }, on('t'))).rejects.toThrow('not yet');
    fails = false;
    expect(contents(await graph.invoke(null, on('t')))).toEqual(['done']);
  });

  it.each(['sync', 'async', 'exit'] as const)(
    'prunes and keeps what a delta channel needs (%s)',
    async (durability) => {
      const build = (checkpointer: BaseCheckpointSaver) => {
        const log = new DeltaChannel<number[], number[]>((old, writes) => old.concat(...writes), {
          snapshotFrequency: 7,
        });
        return new StateGraph(Annotation.Root({ log: () => log } as any))
          .addNode('count', (state: any) => ({ log: [state.log.length] }))
          .addEdge(START, 'count')
          .compile({ checkpointer });
      };
      const saver = await box.saver();
      for (let turn = 0; turn < 12; turn++) await build(saver).invoke({}, { ...on('t'), durability });
      expect(await saver.prune('t', 1)).toBeGreaterThan(0);
      expect((await build(await box.saver()).getState(on('t'))).values.log).toEqual([...Array(12).keys()]);
    },
  );

  it('grows in step with the conversation, and pruning frees the past', async () => {
    const saver = await box.saver();
    const size = async () =>
      (await box.rows('graph:t')).reduce((sum, [key, value]) => sum + key.length + value.length, 0);
    const talk = async () => {
      for (let turn = 0; turn < 40; turn++)
        await chat(saver).invoke({ messages: [`${turn}`.repeat(100)] }, on('t'));
      return size();
    };
    const [half, whole] = [await talk(), await talk()];
    expect(whole).toBeLessThan(2.2 * half);
    expect(whole).toBeLessThan(80 * 8000);

    const state = await latest(saver);
    expect(await saver.prune('t', 1)).toBe(80 * 3 - 1);
    expect(await size()).toBeLessThan(whole / 5);
    expect(await all(saver.list(on('t')))).toHaveLength(1);
    expect(await latest(await box.saver())).toEqual(state);
  });

  it('stays right when another saver writes, prunes or deletes', async () => {
    const [mine, other] = [await box.saver(), await box.saver()];
    const big = { text: 'x'.repeat(5000), list: Array.from({ length: 2000 }, (_, i) => i) };
    await save(mine, { big });
    await save(other, { small: 1 });
    expect(await latest(mine)).toEqual({ small: 1 });
    for (const remove of [() => other.prune('t', 1), () => other.deleteThread('t')]) {
      await remove();
      await save(mine, { big });
      expect(await latest(await box.saver())).toEqual({ big });
    }
    await other.deleteThread('t');
    expect(await latest(mine)).toBeUndefined();
    expect(await box.spaces()).toEqual([]);
  });

  it('loses nothing when writes, prunes and cold reads race', async () => {
    const [writer, pruner] = [await box.saver(), await box.saver()];
    for (let round = 0; round < 15; round++) {
      const text = `${round % 3}`.repeat(3000);
      const [, , seen] = await Promise.all([
        save(writer, { text }),
        pruner.prune('t', 1),
        latest(await box.saver()),
      ]);
      if (round > 0) expect(seen.text).toHaveLength(3000);
      expect(await latest(await box.saver())).toEqual({ text });
    }
  });

  it('isolates any two thread ids', async () => {
    const saver = await box.saver();
    for (const id of AWKWARD) await save(saver, { id }, id);
    expect((await all(saver.list({}))).map(({ config }) => config.configurable?.thread_id).sort()).toEqual(
      AWKWARD.toSorted(),
    );
    for (const id of AWKWARD) {
      expect(await latest(saver, id)).toEqual({ id });
      await saver.deleteThread(id);
      expect(await latest(saver, id)).toBeUndefined();
    }
  });

  it('finishes the writes under way when it closes, and refuses later ones', async () => {
    const saver = await box.saver();
    const config = await save(saver, {});
    await Promise.all([saver.putWrites(config, [['a', 1]], 'task'), saver.close()]);
    expect((await (await box.saver()).getTuple(config))?.pendingWrites).toEqual([['task', 'a', 1]]);
    await expect(saver.getTuple(config)).rejects.toMatchObject(code('storage_closed'));
  });
});
