import type { Checkpoint, CheckpointMetadata } from '@langchain/langgraph-checkpoint';
import type { Range, Row } from '../backend.js';
import { END, field, under, unfield } from '../keys.js';
import { newToken } from '../space.js';
import type { Scope } from './scope.js';

/** What a checkpoint's row holds. */
export type CheckpointRecord = [
  parentId: string | null,
  checkpoint: Omit<Checkpoint, 'id'>,
  metadata: CheckpointMetadata,
];

/** What the row of one call to `putWrites` holds. */
export type WritesRecord = [taskId: string, taskPath: string, writes: [channel: string, value: unknown][]];

/** The rows of one checkpoint: its own, then its pending writes from oldest to newest. */
export interface Entry {
  readonly namespace: string;
  readonly id: string;
  readonly rows: readonly [Row, ...Row[]];
}

export function checkpointKey(scope: Scope, namespace: string, id: string): string {
  return scope.records + field(namespace) + END + field(id) + END;
}

const STAMP_LENGTH = 11;
const PROCESS = newToken().slice(0, 5);
let lastStamp = 0;

/** A new key under a checkpoint's. It sorts after every write that this process has seen, whatever its clock says. */
export function writesKey(scope: Scope, namespace: string, id: string): string {
  lastStamp = Math.max(lastStamp + 1, Date.now() * 1000);
  return checkpointKey(scope, namespace, id) + lastStamp.toString(36).padStart(STAMP_LENGTH, '0') + PROCESS;
}

/** Groups rows that come in descending order. Writes whose checkpoint is not stored yet are passed over. */
export async function* entriesIn(
  scope: Scope,
  pages: AsyncIterable<readonly Row[]> | Iterable<readonly Row[]>,
): AsyncGenerator<Entry> {
  let writes: Row[] = [];
  for await (const page of pages) {
    for (const row of page) {
      const [namespace = '', id = '', stamp] = row[0].slice(scope.records.length).split(END);
      if (stamp) {
        const time = Number.parseInt(stamp.slice(0, STAMP_LENGTH), 36);
        if (time > lastStamp && time < 2 ** 52) lastStamp = time;
        writes.push(row);
        continue;
      }
      const own = writes.filter(([key]) => key.startsWith(row[0])).reverse();
      writes = [];
      yield { namespace: unfield(namespace), id: unfield(id), rows: [row, ...own] };
    }
  }
}

/** Which checkpoints to find. With no namespace, those of all. */
export interface Selection {
  readonly namespace?: string | undefined;
  readonly id?: string | undefined;
  readonly before?: string | undefined;
}

/** The selected checkpoints, newest first. Within a namespace, the work is in proportion to those taken. */
export async function* entries(scope: Scope, selection: Selection): AsyncGenerator<Entry> {
  const { namespace, id, before } = selection;
  if (id && before && id >= before) return;
  if (namespace === undefined) {
    const sources = (await namespaces(scope)).map((each) =>
      entries(scope, { ...selection, namespace: each }),
    );
    return yield* newestFirst(sources);
  }
  const all = under(id ? checkpointKey(scope, namespace, id) : scope.records + field(namespace) + END);
  const to = before && !id ? checkpointKey(scope, namespace, before) : all.to;
  yield* entriesIn(scope, scope.space.pages({ from: all.from, to, reverse: true }, 6));
}

async function namespaces(scope: Scope): Promise<string[]> {
  const found: string[] = [];
  for (let range: Range = { ...under(scope.records), limit: 1 }; ; ) {
    const [row] = (await scope.space.read([], range)).rows;
    if (!row) return found;
    const [namespace = ''] = row[0].slice(scope.records.length).split(END);
    found.push(unfield(namespace));
    range = { ...range, from: under(scope.records + namespace + END).to };
  }
}

async function* newestFirst(sources: readonly AsyncGenerator<Entry>[]): AsyncGenerator<Entry> {
  const heads = new Map<AsyncGenerator<Entry>, Entry>();
  const advance = async (source: AsyncGenerator<Entry>): Promise<void> => {
    const next = await source.next();
    if (next.done) heads.delete(source);
    else heads.set(source, next.value);
  };
  await Promise.all(sources.map(advance));
  while (heads.size > 0) {
    const [source, entry] = [...heads].reduce((best, head) => (head[1].id > best[1].id ? head : best));
    yield entry;
    await advance(source);
  }
}
