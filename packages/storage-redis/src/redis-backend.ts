import { randomBytes } from 'node:crypto';
import type { Backend, Change, Finding, Range, Reading, Row } from '@baton/storage';
import { Connection } from './connection.js';
import { diagnose } from './diagnose.js';
import type { Target } from './redis-url.js';
import { COMMIT, READ } from './scripts.js';

type Argument = string | number | Buffer;

/** The commands that `defineCommand` adds. */
interface Scripts {
  batonReadBuffer(key: string, args: Argument[]): Promise<[now: number, values: Buffer[], rows: Buffer[]]>;
  batonCommit(key: string, args: Argument[]): Promise<number>;
}

export class RedisBackend implements Backend {
  private readonly id = randomBytes(9).toString('base64url');
  private readonly scripts: Scripts;
  private readonly prefix: string;
  private changes = 0;

  private constructor(private readonly connection: Connection) {
    connection.client.defineCommand('batonRead', { numberOfKeys: 1, lua: READ });
    connection.client.defineCommand('batonCommit', { numberOfKeys: 1, lua: COMMIT });
    this.scripts = connection.client as unknown as Scripts;
    this.prefix = connection.target.prefix;
  }

  static async open(target: Target): Promise<RedisBackend> {
    const connection = new Connection(target);
    const backend = new RedisBackend(connection);
    // A server that wants a password, or withholds scripts, says so only when it is asked for something.
    await connection.open(() => backend.scripts.batonReadBuffer(`${target.prefix}probe`, ['', '', '', 0]));
    return backend;
  }

  async read(space: string, keys: readonly string[], range?: Range): Promise<Reading> {
    const bounds = range
      ? [range.from, range.to, range.reverse ? 'down' : 'up', range.limit ?? -1]
      : ['', '', '', 0];
    const [now, values, rows] = await this.connection.send(() =>
      this.scripts.batonReadBuffer(this.prefix + space, [...bounds, ...keys]),
    );
    return {
      now,
      values: values.map((member) => (member.length > 0 ? toRow(member)[1] : undefined)),
      rows: rows.map(toRow),
    };
  }

  async commit(space: string, change: Change): Promise<number | undefined> {
    const { conditions = [], remove = [], set = [], ttl = 0 } = change;
    const args: Argument[] = [this.id, ++this.changes, ttl, conditions.length, remove.length];
    for (const { key, start, absent } of conditions) {
      args.push(key, start ? (absent ? 'either' : 'start') : 'absent', start?.length ? start : '');
    }
    for (const { from, to } of remove) args.push(from, to);
    // The script adds its rows together, so a key may come only once.
    for (const [key, value] of new Map(set)) args.push(key, value);
    const failed = await this.connection.send(() => this.scripts.batonCommit(this.prefix + space, args));
    return failed < 0 ? undefined : failed;
  }

  spaces(prefix: string): Promise<string[]> {
    const match = `${(this.prefix + prefix).replace(/[\\*?[\]]/g, '\\$&')}*`;
    return this.connection.send(async () => {
      const found = new Set<string>();
      for (const server of this.connection.masters()) {
        for await (const keys of server.scanStream({ match, count: 1000 }) as AsyncIterable<string[]>) {
          for (const key of keys) found.add(key.slice(this.prefix.length));
        }
      }
      return [...found];
    });
  }

  diagnose(): Promise<Finding[]> {
    return diagnose(this.connection);
  }

  async close(): Promise<void> {
    this.connection.close();
  }
}

function toRow(member: Buffer): Row {
  const end = member.indexOf(0);
  return [member.toString('utf8', 0, end < 0 ? member.length : end), member.subarray(end + 1)];
}
