import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { repairState, verifyState } from '../../core/store/maintenance.ts';
import { StoreUnreachable } from '../../core/store/store.ts';
import { storeContract } from '../store/contract.ts';
import { kinds, line, note, notes } from '../store/notes.ts';
import { open, startPeer } from '../store/stores.ts';
import { temporaryFolder } from '../support/folders.ts';
import { type Postgres, sql, startPostgres } from '../support/postgres.ts';

let postgres: Postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.close());

const fresh = async () => ({ root: temporaryFolder(), databaseUrl: await postgres.createDatabase() });
const eventually = (look: () => unknown) => expect.poll(look, { timeout: 40_000, interval: 200 });

storeContract(fresh);

test('hosts that start together make the schema once, on a few connections each', async () => {
  const place = await fresh();
  const stores = await Promise.all(Array.from({ length: 6 }, () => open(place)));
  const domains = Array.from({ length: 30 }, (_, index) => `d${index}`);
  await Promise.all(
    stores.flatMap((store) => domains.map((domain) => store.journal(notes, domain).transact(note('a')))),
  );
  expect((await stores[0].journal(notes, 'd7').read()).texts).toHaveLength(6);
  const ours = `select from pg_stat_activity where datname = current_database() and application_name = 'harness-ops'`;
  expect((await sql(place.databaseUrl, ours)).length).toBeLessThanOrEqual(6 * 4);
});

test('a host frozen in a transaction holds nobody up for long, loses its lease, and cannot append when it wakes', async () => {
  const place = await fresh();
  const [frozen, idle, store] = [await startPeer(place), await startPeer(place), await open(place)];
  await idle.call('lease', 'telegram');
  await frozen.call('lease', 'domain:blog');
  const { result } = await frozen.interrupt('SIGSTOP');
  expect(await store.lease('domain:blog')).toBeUndefined();
  await store.journal(notes, 'blog').transact(note('operator'));
  await eventually(() => store.lease('domain:blog')).toBeDefined();
  expect(await store.lease('telegram')).toBeUndefined();
  frozen.child.kill('SIGCONT');
  expect(await result).toMatchObject({ name: 'StoreUnreachable' });
  await expect(frozen.call('append', 'late')).rejects.toMatchObject({ name: 'LeaseLost' });
  expect(await store.journal(notes, 'blog').read()).toEqual({ texts: ['operator'] });
});

describe('with the database away', () => {
  test.each(['fast', 'immediate'] as const)('calls fail, and work goes on after a stop (%s)', async (mode) => {
    const place = await fresh();
    const [store, other] = [await open(place), await open(place)];
    const journal = store.journal(notes, 'blog');
    const [kept, released] = [await store.lease('kept'), await store.lease('released')];
    await journal.transact(note('before'), kept);
    await postgres.stop(mode);
    onTestFinished(() => postgres.start());
    const calls = [journal.read(), journal.transact(note('lost')), other.lease('x'), store.artifacts('blog').put('x')];
    for (const { reason } of await Promise.allSettled(calls)) expect(reason).toBeInstanceOf(StoreUnreachable);
    await released.release();
    await postgres.start();
    expect(await other.lease('kept')).toBeUndefined();
    expect(await journal.transact(note('after'), kept)).toEqual({ texts: ['before', 'after'] });
    await eventually(() => other.lease('released')).toBeDefined();
  });

  test('calls queued for a server that never answers fail together, and name no password', async () => {
    let connections = 0;
    const silent = createServer((socket) => ++connections && socket.resume()).listen(0, '127.0.0.1');
    await once(silent, 'listening');
    onTestFinished(() => void silent.close());
    const databaseUrl = `postgres://harness:sesame@127.0.0.1:${silent.address().port}/state`;
    const store = await open({ root: temporaryFolder(), databaseUrl });
    const results = await Promise.allSettled(
      Array.from({ length: 50 }, (_, n) => store.journal(notes, `d${n}`).read()),
    );
    for (const { reason } of results) expect(reason).toBeInstanceOf(StoreUnreachable);
    expect(results[0].reason.message).not.toContain('sesame');
    expect(connections).toBeLessThanOrEqual(3);
  });
});

describe('history changed behind a running host', () => {
  test('damage before the cached fold is noticed, and repaired', async () => {
    const place = await fresh();
    const store = await open(place);
    const journal = store.journal(notes, 'blog');
    await journal.transact(note('a', 'b', 'x'.repeat(200_000)));
    await sql(place.databaseUrl, `update harness_ops.records set line = 'garbage' where seq = 2`);
    for (const reader of [store, await open(place)])
      await expect(reader.journal(notes, 'blog').read()).rejects.toThrow('blog/journal.jsonl in the database, line 2');
    expect((await verifyState(store, kinds)).problems).toMatchObject([{ line: 2, remedy: 'force' }]);
    const { backup } = await repairState(store, kinds, { force: true });
    expect(readFileSync(join(backup, 'blog/journal.jsonl'), 'utf8')).toContain('garbage');
    expect((await journal.transact(note('d'))).texts).toEqual(['a', expect.any(String), 'd']);
  });

  test('a restore, which fires no trigger, is noticed', async () => {
    const place = await fresh();
    const journal = (await open(place)).journal(notes, 'blog');
    await journal.transact(note('a', 'b'));
    const restore = `update harness_ops.records set line = '${line(2, 'other').trim()}' where seq = 2`;
    await sql(place.databaseUrl, `set session_replication_role = replica; ${restore}`);
    expect(await journal.read()).toEqual({ texts: ['a', 'other'] });
  });

  test('a damaged artifact is refused and set aside', async () => {
    const place = await fresh();
    const store = await open(place);
    const hash = await store.artifacts('blog').put('draft');
    await sql(place.databaseUrl, `update harness_ops.artifacts set content = 'edited'`);
    await expect(store.artifacts('blog').get(hash)).rejects.toThrow('does not match');
    expect((await repairState(store, kinds)).mended).toHaveLength(1);
    expect(await store.artifacts('blog').get(hash)).toBeUndefined();
  });
});

test('a database that cannot serve is refused, with the cause', async () => {
  const root = temporaryFolder();
  const read = async (databaseUrl: string) => (await open({ root, databaseUrl })).journal(notes).read();
  const refused = (failureClass: string, text: string) => ({
    class: failureClass,
    message: expect.stringContaining(text),
  });
  await expect(read(`${postgres.url}_absent`)).rejects.toMatchObject(refused('config', 'does not exist'));
  const latin = await postgres.createDatabase(`encoding 'LATIN1' template template0`);
  await expect(read(latin)).rejects.toMatchObject(refused('config', 'LATIN1'));
  const newer = await postgres.createDatabase();
  await read(newer);
  await sql(newer, 'update harness_ops.format set version = 2');
  await expect(read(newer)).rejects.toMatchObject(refused('storage', 'schema version 2'));
});
