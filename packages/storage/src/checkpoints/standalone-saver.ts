import { LRUCache } from 'lru-cache';
import type { Backend } from '../backend.js';
import { Database, type StorageOptions } from '../database.js';
import { END, firstId } from '../keys.js';
import { EVERY_ROW, HEADER } from '../space.js';
import { prune } from './prune.js';
import { missingFromConfig, Saver } from './saver.js';
import { Scope } from './scope.js';

/** The checkpointer for any LangGraph graph, with no leases. Its threads are apart from those of a `Store`. */
export class StandaloneSaver extends Saver {
  readonly #database: Database;
  // Writes share a commit when they go through the same scope.
  readonly #scopes = new LRUCache<string, Scope>({ max: 500 });

  protected constructor(backend: Backend, options: StorageOptions = {}) {
    super();
    this.#database = new Database(backend, options);
  }

  /** Frees all but the newest `keep` checkpoints of a thread, and returns how many went. */
  async prune(threadId: string, keep: number): Promise<number> {
    return prune(this.scopeToWrite(threadId), keep);
  }

  /** Frees all of a thread, even a damaged one. */
  async deleteThread(threadId: string): Promise<void> {
    const { space } = this.scopeToWrite(threadId);
    space.refuseNewer((await space.readUnchecked([HEADER])).values[0]);
    await space.commitUnchecked({ remove: [EVERY_ROW], sync: true });
    this.#database.cache.forget(space.name + END);
  }

  /** Finishes the writes under way, and closes the connection. */
  close(): Promise<void> {
    return this.#database.close();
  }

  protected scopeToRead(threadId: unknown): Scope | undefined {
    if (threadId === undefined || threadId === null) return undefined;
    if (typeof threadId === 'object') throw missingFromConfig('thread_id');
    const id = String(threadId);
    const scope =
      this.#scopes.get(id) ?? new Scope(this.#database.thread(undefined, id), '', this.#database.cache);
    this.#scopes.set(id, scope);
    return scope;
  }

  protected scopeToWrite(threadId: unknown): Scope {
    const scope = this.scopeToRead(threadId);
    if (!scope) throw missingFromConfig('thread_id');
    return scope;
  }

  protected async threadsToList(threadId: unknown): Promise<unknown[]> {
    if (threadId !== undefined && threadId !== null) return [threadId];
    return (await this.#database.backend.spaces('graph:')).sort().map(firstId);
  }
}
