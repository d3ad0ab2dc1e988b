import { threadSummary } from '@baton/state-contracts/runtime';
import type { ThreadWriter } from '@baton/storage';
import { AsyncLocalStorageProviderSingleton } from '@langchain/core/singletons';
import type { RunContext } from './graph/run-context.js';
import { turnGraph } from './graph/turn-graph.js';
import type { RunOptions } from './options.js';
import { type Message, readMessages, STEP_SCOPES } from './thread-notes.js';
import { isUnfinished, openState, ROOT, type ThreadState } from './thread-state.js';
import { type TurnResult, turnResult } from './turn-result.js';
import { type Setting, userHost } from './user-host.js';

const MAX_SUPERSTEPS = 200;

export function runContext(
  setting: Setting,
  id: string,
  thread: ThreadWriter,
  options: RunOptions,
): RunContext {
  const host = userHost(setting, options, { thread: id, run: options.id });
  const collection: typeof host.collection = (name) => {
    const records = setting.store.collection(setting.user, name);
    return {
      read: (keys) => records.read(keys),
      scan: (prefix) => records.scan(prefix),
      revision: () => records.revision(),
      // A user's records lie outside the thread's fence, so the lease is checked just before each write.
      write: (changes) => thread.renew().then(() => records.write(changes)),
    };
  };
  return { setting, id, thread, host: { ...host, collection }, emit: (event) => options.onEvent?.(event) };
}

/** Invokes the graph, with the state's changes as its input or, with none, from where it was cut off. */
export async function drive(run: RunContext, state: ThreadState): Promise<ThreadState> {
  const { setting, thread, host } = run;
  const started = performance.now();
  const graph = turnGraph(setting.composition, Object.keys(state.slices)).withConfig({});
  graph.checkpointer = thread.saver();
  const config = {
    configurable: { ...ROOT.configurable, baton_run: run },
    durability: 'sync',
    recursionLimit: MAX_SUPERSTEPS,
  } as const;
  // Called from a node of some other graph, LangGraph would otherwise nest this one in it, on that one's checkpointer.
  const invoke = async (input: object | null): Promise<ThreadState> =>
    openState(await AsyncLocalStorageProviderSingleton.runWithConfig({}, () => graph.invoke(input, config)));

  await summarise(setting, thread, state);
  let ended = await invoke(Object.keys(state.changes).length > 0 ? state.changes : null);
  // It was cut off in the node of an agent that is no longer loaded. Dispatch fails that step.
  if (isUnfinished(ended.run)) ended = await invoke({});

  if (ended.run.phase !== 'waiting') await thread.dropScopes(STEP_SCOPES);
  await summarise(setting, thread, ended);
  const ms = performance.now() - started;
  host.log('run ended', {
    status: ended.run.phase,
    planner: ended.turn.decision.planner,
    ms: Math.round(ms),
  });
  setting.measure?.('turns', 1, { status: ended.run.phase });
  return ended;
}

export function summarise({ now }: Setting, thread: ThreadWriter, { run, turn }: ThreadState): Promise<void> {
  const status = run.phase === 'planning' ? 'running' : run.phase;
  return thread.putSummary(
    threadSummary.encode({ title: turn.conversation.title, status, updatedAt: now() }),
  );
}

/** The result of the thread's last run. */
export async function resultOf(
  { setting, thread, id, host }: RunContext,
  state: ThreadState,
): Promise<TurnResult> {
  const { messages } = state.run;
  const [reply] = await readMessages(thread, messages - 1, messages);
  return {
    ...turnResult(setting.composition, id, state, reply as Message),
    ...(setting.model && { usage: host.usage }),
  };
}
