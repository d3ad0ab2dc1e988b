import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Host } from '@baton/kit/host';
import type { JsonObject } from '@baton/state-contracts';
import type { Composition } from './composition.js';
import type { RunOptions, RuntimeOptions } from './options.js';

/** A runtime at work for one user. */
export interface Setting extends RuntimeOptions {
  readonly user: string;
  readonly composition: Composition;
  readonly now: () => Date;
  readonly timeZone: string;
}

/** What a run spent on the model. */
export interface Usage {
  calls: number;
  inputTokens: number;
  outputTokens: number;
}

/** The surroundings that agents get for one run or import. `stamp` goes on each of its log lines. */
export function userHost(
  setting: Setting,
  options: RunOptions = {},
  stamp: JsonObject = {},
): Host & { usage: Usage } {
  const { user, store, home, embeddings, now } = setting;
  const { onEvent, signal = new AbortController().signal } = options;
  const usage = { calls: 0, inputTokens: 0, outputTokens: 0 };
  const model = setting.model?.({
    signal,
    onToken: (text) => onEvent?.({ type: 'token', text }),
    onCall({ input, output }) {
      usage.calls++;
      usage.inputTokens += input;
      usage.outputTokens += output;
    },
  });
  return {
    ...{ user, signal, model, embeddings, now, usage },
    timeZone: setting.timeZone,
    cacheDir: join(home, 'cache', folderOf(user)),
    exportDir: join(home, 'exports', folderOf(user)),
    collection: (name) => store.collection(user, name),
    log: (event, fields) => setting.log?.(event, { ...stamp, ...fields }),
    progress: (agent, text, count) => onEvent?.({ type: 'progress', agent, text, ...count }),
    count: (agent, metric, by) => setting.measure?.(`${agent.replaceAll('-', '_')}_${metric}`, by, {}),
  };
}

/** A name that is safe on any file system, and differs for any two users even where letter case does not count. */
function folderOf(user: string): string {
  if (/^[a-z0-9][a-z0-9_-]{0,63}$/.test(user)) return user;
  return `_${createHash('sha256').update(JSON.stringify(user)).digest('hex').slice(0, 32)}`;
}
