import { BatonError } from '@baton/state-contracts';
import type { RunnableConfig } from '@langchain/core/runnables';
import {
  BaseCheckpointSaver,
  type ChannelVersions,
  type Checkpoint,
  type CheckpointListOptions,
  type CheckpointMetadata,
  type CheckpointTuple,
  getCheckpointId,
  type PendingWrite,
} from '@langchain/langgraph-checkpoint';
import { capture, captureInPlace } from '../values/capture.js';
import { mapObject } from '../values/shape.js';
import { checkpointKey, entries, writesKey } from './entries.js';
import { configOf, readTuple } from './read-tuple.js';
import type { Scope } from './scope.js';

/** LangGraph's checkpointer over scopes. A subclass says which scope a `thread_id` means. */
export abstract class Saver extends BaseCheckpointSaver {
  protected abstract scopeToRead(threadId: unknown): Scope | undefined;
  protected abstract scopeToWrite(threadId: unknown): Scope;
  /** The threads that `list` covers when it is given `threadId`. */
  protected abstract threadsToList(threadId: unknown): Promise<unknown[]>;

  async getTuple(config: RunnableConfig): Promise<CheckpointTuple | undefined> {
    const { thread_id: threadId, checkpoint_ns: namespace } = config.configurable ?? {};
    const scope = this.scopeToRead(threadId);
    if (!scope) return undefined;
    for (;;) {
      const entry = await entries(scope, { namespace: namespace ?? '', id: getCheckpointId(config) }).next();
      if (entry.done) return undefined;
      // No tuple means that the entry was pruned just now, so there may be a newer one.
      const tuple = await readTuple(scope, threadId, entry.value);
      if (tuple) return tuple;
    }
  }

  async *list(config: RunnableConfig, options: CheckpointListOptions = {}): AsyncGenerator<CheckpointTuple> {
    const selection = {
      namespace: config.configurable?.checkpoint_ns ?? undefined,
      id: getCheckpointId(config),
      before: options.before && getCheckpointId(options.before),
    };
    let left = options.limit ?? Number.POSITIVE_INFINITY;
    if (left <= 0) return;
    for (const threadId of await this.threadsToList(config.configurable?.thread_id)) {
      const scope = this.scopeToRead(threadId);
      if (!scope) continue;
      for await (const entry of entries(scope, selection)) {
        const tuple = await readTuple(scope, threadId, entry, options.filter ?? {});
        if (!tuple) continue;
        yield tuple;
        if (--left <= 0) return;
      }
    }
  }

  /**
   * A checkpoint refers to every channel's value by content, so a value that did not change costs a reference, one
   * changed in place is stored as it now is, and no checkpoint depends on another or on versions being unique.
   */
  async put(
    config: RunnableConfig,
    checkpoint: Checkpoint,
    metadata: CheckpointMetadata,
    newVersions: ChannelVersions = checkpoint.channel_versions,
  ): Promise<RunnableConfig> {
    const threadId: unknown = config.configurable?.thread_id;
    const scope = this.scopeToWrite(threadId);
    const namespace: string = config.configurable?.checkpoint_ns ?? '';
    const parentId = getCheckpointId(config) || null;
    const { id, channel_values: values = {}, channel_versions, versions_seen, ...rest } = checkpoint;

    // A versioned channel outside `newVersions` is carried over, and a first checkpoint has nothing to carry.
    const isFirst = parentId === null && metadata?.source !== 'fork';
    const isHeld = ([channel]: [string, unknown]): boolean =>
      !isFirst || channel in newVersions || !(channel in channel_versions);
    const body = {
      ...mapObject(rest, captureInPlace),
      // These two are LangGraph's own plain numbers or strings, and are encoded before anything can change them.
      channel_versions,
      versions_seen,
      channel_values: mapObject(Object.fromEntries(Object.entries(values).filter(isHeld)), capture),
    };
    const record = [parentId, body, captureInPlace(metadata, 'metadata')];
    await scope.write(checkpointKey(scope, namespace, id), record, true);
    return configOf(threadId, namespace, id);
  }

  async putWrites(
    config: RunnableConfig,
    writes: PendingWrite[],
    taskId: string,
    taskPath = '',
  ): Promise<void> {
    const scope = this.scopeToWrite(config.configurable?.thread_id);
    const id = getCheckpointId(config);
    if (!id) throw missingFromConfig('checkpoint_id');
    const record = [taskId, taskPath, writes.map(([channel, value]) => [channel, capture(value, channel)])];
    await scope.write(writesKey(scope, config.configurable?.checkpoint_ns ?? '', id), record, false);
  }
}

export function missingFromConfig(name: string): BatonError {
  return new BatonError('invalid_config', `The config has no ${name}.`, {
    hint: `Pass { configurable: { ${name}: '…' } }.`,
  });
}
