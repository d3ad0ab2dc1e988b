import { randomBytes } from 'node:crypto';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'libsql';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { openSqliteStore, SqliteSaver } from '../src/index.js';

let folder: string;
let file: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'baton-sqlite-'));
  file = join(folder, 'baton.db');
});
afterEach(() => rmSync(folder, { recursive: true }));

async function writeNotes(count: number, path = file) {
  const store = await openSqliteStore(path);
  const writer = (await store.lease('ann', 't', 60_000))!;
  for (let n = 0; n < count; n++) await writer.putNotes({ [n]: randomBytes(200_000).toString('base64') });
  return { store, writer };
}

it('makes the file and its folder, for its owner alone', async () => {
  const nested = join(folder, 'a b/c.db');
  await (await SqliteSaver.fromPath(nested)).close();
  expect(statSync(nested).mode & 0o777).toBe(0o600);
});

it('works in memory', async () => {
  const { store, writer } = await writeNotes(1, ':memory:');
  expect(await writer.scanNotes('')).toHaveLength(1);
  await store.close();
});

it('keeps its log short, and is whole in the one file once closed', async () => {
  const { store } = await writeNotes(60);
  expect(statSync(`${file}-wal`).size).toBeLessThan(5e6);
  await store.close();
  expect(statSync(`${file}-wal`, { throwIfNoEntry: false })?.size ?? 0).toBeLessThan(10_000);
  copyFileSync(file, join(folder, 'copy.db'));
  const copy = await openSqliteStore(join(folder, 'copy.db'));
  expect(await copy.thread('ann', 't').scanNotes('')).toHaveLength(60);
  await copy.close();
});

it("gives a deleted thread's space back to the disk", async () => {
  const { store, writer } = await writeNotes(30);
  await writer.delete();
  await store.close();
  expect(statSync(file).size).toBeLessThan(50_000);
});

it('waits for another writer without blocking the event loop', async () => {
  const { store, writer } = await writeNotes(0);
  const other = new Database(file);
  other.exec('BEGIN IMMEDIATE');
  setTimeout(() => other.exec('COMMIT'), 100);
  await writer.putNotes({ a: 1 });
  expect(other.inTransaction).toBe(false);
  await store.close();
});

it('refuses a file that is not a database, and leaves it alone', async () => {
  writeFileSync(file, 'My notes. '.repeat(100));
  await expect(openSqliteStore(file)).rejects.toMatchObject({
    code: 'storage_damaged',
    message: expect.stringContaining(file),
  });
  expect(readFileSync(file, 'utf8')).toBe('My notes. '.repeat(100));
});

it('names a path that cannot be opened', async () => {
  await expect(openSqliteStore(folder)).rejects.toMatchObject({
    code: 'storage_unavailable',
    message: expect.stringContaining(folder),
  });
});

it('refuses tables of a newer layout', async () => {
  await (await openSqliteStore(file)).close();
  new Database(file).exec('UPDATE baton_layout SET version = 2');
  await expect(openSqliteStore(file)).rejects.toMatchObject({ code: 'format_too_new' });
});

it('reports damaged pages', async () => {
  await (await writeNotes(5)).store.close();
  const copy = join(folder, 'copy.db');
  writeFileSync(copy, readFileSync(file).fill(0xff, 100_000, 120_000));
  const store = await openSqliteStore(copy);
  expect((await store.diagnose())[0]?.status).toBe('error');
  await expect(store.thread('ann', 't').dump()).rejects.toMatchObject({ code: 'thread_damaged' });
  await store.close();
});
