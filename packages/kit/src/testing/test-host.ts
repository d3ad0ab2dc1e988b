import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { JsonObject, RecordStore } from '@baton/state-contracts';
import type { Host } from '../host/agent-scope.js';
import type { Scope } from '../scope.js';
import { memoryRecords } from './memory-records.js';

/** The surroundings that a test can set. By default: the real clock, UTC, no model, and new temporary folders. */
export type Surroundings = Partial<
  Pick<Scope, 'now' | 'timeZone' | 'model' | 'embeddings' | 'cacheDir' | 'exportDir'>
>;

/** What an agent logged, reported and counted. */
export interface Observed {
  readonly logs: JsonObject[];
  readonly progress: string[];
  readonly counts: Record<string, number>;
}

export function testHost(surroundings: Surroundings): { host: Host; observed: Observed } {
  const home = join(tmpdir(), 'baton-agent-tests', randomUUID());
  const collections = new Map<string, RecordStore>();
  const observed: Observed = { logs: [], progress: [], counts: {} };
  const host: Host = {
    user: 'test',
    timeZone: surroundings.timeZone ?? 'UTC',
    cacheDir: surroundings.cacheDir ?? join(home, 'cache'),
    exportDir: surroundings.exportDir ?? join(home, 'exports'),
    signal: new AbortController().signal,
    model: surroundings.model,
    embeddings: surroundings.embeddings,
    now: surroundings.now ?? ((): Date => new Date()),
    collection(name) {
      const store = collections.get(name) ?? memoryRecords();
      collections.set(name, store);
      return store;
    },
    log: (event, fields) => observed.logs.push({ event, ...fields }),
    progress: (_agent, text) => observed.progress.push(text),
    count(_agent, metric, by) {
      observed.counts[metric] = (observed.counts[metric] ?? 0) + by;
    },
  };
  return { host, observed };
}
