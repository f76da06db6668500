import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { verifyState } from '../../core/store/maintenance.ts';
import { temporaryFolder } from '../support/folders.ts';
import { kinds, line, note, notes } from './notes.ts';
import { all, open, startPeer } from './stores.ts';

async function blog(content?: string | Buffer) {
  const root = temporaryFolder(content === undefined ? {} : { 'data/blog/journal.jsonl': content });
  const store = await open({ root });
  const reopen = async () => (await open({ root })).journal(notes, 'blog');
  return { root, store, reopen, path: join(root, 'data/blog/journal.jsonl'), journal: store.journal(notes, 'blog') };
}

test('reading a fresh workspace leaves no trace', async () => {
  const { root, store, journal } = await blog();
  await Promise.all([journal.read(), all(journal.history()), store.domains(), store.holder('daemon')]);
  await Promise.all([
    store.isAlive(store.self),
    store.artifacts('blog').expire(0, new Set()),
    verifyState(store, kinds),
  ]);
  await store.close();
  expect(readdirSync(root)).toEqual([]);
});

test('state is private, and an idle journal keeps no file open', async () => {
  const { root, store, journal } = await blog();
  await journal.transact(note('x'.repeat(200_000)), await store.lease('daemon'));
  await store.artifacts('blog').put('draft');
  const before = readdirSync('/dev/fd').length;
  for (let domain = 0; domain < 30; domain++) await store.journal(notes, `d${domain}`).transact(note('a'));
  expect(readdirSync('/dev/fd').length).toBeLessThanOrEqual(before);
  const shared = readdirSync(root, { recursive: true }).filter((name) => statSync(join(root, name)).mode & 0o077);
  expect(shared).toEqual([]);
});

describe('a torn last line', () => {
  test('cut at every byte, it keeps earlier and later records, and its own bytes', async () => {
    const { store, path } = await blog('');
    const random = fc.sample(fc.string({ unit: 'binary', maxLength: 6 }), { seed: 3, numRuns: 2 });
    const texts = ['日本語の記事🎌 "}" \\', ...random];
    const lines = texts.map((text, index) => Buffer.from(line(index + 1, text)));
    const whole = Buffer.concat(lines);
    const running = store.journal(notes, 'blog');
    const restarted = () => store.journal({ ...notes }, 'blog');
    for (let cut = 0; cut <= whole.length; cut++) {
      writeFileSync(path, whole.subarray(0, cut));
      rmSync(`${path}.torn`, { force: true });
      const endOf = (count: number) => Buffer.concat(lines.slice(0, count)).length;
      const kept = texts.filter((_, index) => endOf(index + 1) - 1 <= cut);
      await (cut % 2 ? running : restarted()).transact(note('後'));
      expect((await restarted().read()).texts).toEqual([...kept, '後']);
      const torn = whole.subarray(endOf(kept.length), cut);
      const setAside = existsSync(`${path}.torn`) ? readFileSync(`${path}.torn`).subarray(0, -1) : Buffer.alloc(0);
      expect(setAside.toString('hex')).toBe(torn.toString('hex'));
    }
  });

  test('a reader leaves an append in progress alone, and sees it when it is done', async () => {
    const { journal, path } = await blog(line(1, 'a'));
    const bytes = Buffer.from(line(2, '日本'));
    for (const [index, byte] of bytes.entries()) {
      appendFileSync(path, Buffer.of(byte));
      expect((await journal.read()).texts).toEqual(index < bytes.length - 2 ? ['a'] : ['a', '日本']);
    }
    expect(readdirSync(join(path, '..'))).toEqual(['journal.jsonl']);
  });

  test('the zeros that a power cut leaves are one', async () => {
    const { journal } = await blog(`${line(1, 'a')}${'\0'.repeat(50)}`);
    expect(await journal.transact(note('b'))).toEqual({ texts: ['a', 'b'] });
  });
});

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a byte order mark', (text) => `\ufeff${text}`],
  ['no final newline', (text) => text.trimEnd()],
  ['blank lines', (text) => `${text.replaceAll('\n', '\n\n')}  `],
])('a journal saved with %s reads and goes on', async (_, save) => {
  const { journal, reopen, path } = await blog(line(1, 'a') + line(2, 'b'));
  await journal.read();
  writeFileSync(path, save(readFileSync(path, 'utf8')));
  await journal.transact(note('c'));
  expect(await (await reopen()).read()).toEqual({ texts: ['a', 'b', 'c'] });
  expect(await all(journal.history())).toHaveLength(3);
});

test.each([
  ['garbage', `${line(1, 'a')}garbage\n${line(3, 'c')}`, 'line 2 is damaged: it is not JSON'],
  ['a missing record', line(1, 'a') + line(3, 'c'), 'line 2 is damaged: it has seq 3 where 2 should be'],
  ['a wrong field', line(1, 'a') + line(2, 'b', { text: 7 }), 'line 2 is damaged: it is not a valid noted record'],
  ['bad bytes', Buffer.from(line(1, 'caf\xe9'), 'latin1'), 'line 1 is damaged: it is not UTF-8'],
  ['a whole last record whose newline is spoilt', `${line(1, 'a').trim()}x`, 'line 1 is damaged'],
  ['no newline at all', (line(1, 'a') + line(2, 'b')).replaceAll('\n', '\r'), 'line 1 is damaged'],
  ['something else altogether', 'overwritten', 'line 1 is damaged'],
  ['a newer format', line(1, 'a') + line(2, 'b', { v: 2 }).trim(), 'line 2 was written by a newer release'],
  ['an unknown type', line(1, 'a', { type: 'sung' }), 'line 1 was written by a newer release'],
])('%s stops that journal alone, and every byte stays', async (_, content, message) => {
  const { store, journal, path } = await blog(content);
  const failure = { class: 'storage', message: expect.stringContaining(`${path} ${message}`), fix: expect.any(String) };
  await expect(journal.read()).rejects.toMatchObject(failure);
  await expect(journal.transact(note('x'))).rejects.toMatchObject(failure);
  expect(readFileSync(path)).toEqual(Buffer.from(content));
  expect(await store.journal(notes, 'other').transact(note('x'))).toEqual({ texts: ['x'] });
});

describe('with a cached fold', () => {
  async function cached() {
    const place = await blog();
    await place.journal.transact(note('first', 'x'.repeat(300_000)));
    await place.journal.transact(note('last'));
    const edit = (from, to) => writeFileSync(place.path, readFileSync(place.path, 'utf8').replace(from, to));
    return { ...place, edit, cache: join(place.root, 'data/blog/.cache') };
  }

  test('damage of the same length before it is noticed, by a running process too', async () => {
    const { journal, reopen, edit } = await cached();
    edit('"first"', '"first!');
    for (const reader of [journal, await reopen()]) await expect(reader.read()).rejects.toThrow('line 1 is damaged');
    edit('"first!', '"first"');
    expect((await journal.read()).texts).toHaveLength(3);
  });

  test('an edit is noticed even after another process has appended and sealed the file', async () => {
    const { journal, reopen, edit } = await cached();
    edit('first', 'FIRST');
    await (await reopen()).transact(note('later'));
    expect((await journal.read()).texts).toEqual(['FIRST', expect.any(String), 'last', 'later']);
  });

  test('a restored or deleted journal wins over it', async () => {
    const { journal, reopen, path } = await cached();
    writeFileSync(path, line(1, 'restored'));
    for (const reader of [await reopen(), journal]) expect(await reader.read()).toEqual({ texts: ['restored'] });
    rmSync(path);
    expect(await journal.transact(note('anew'))).toEqual({ texts: ['anew'] });
  });

  test.each([
    [
      'changed',
      (path) => writeFileSync(path, readFileSync(path, 'utf8').replace('first', 'wrong').replace(/ \d/, ' 0')),
    ],
    ['cut short', (path) => writeFileSync(path, readFileSync(path).subarray(0, 70))],
    ['deleted', (path) => rmSync(path)],
  ])('a cache that is %s does no harm', async (_, spoil) => {
    const { reopen, cache } = await cached();
    expect(readdirSync(cache)).toHaveLength(2);
    for (const file of readdirSync(cache)) spoil(join(cache, file));
    expect((await (await reopen()).transact(note('next'))).texts).toEqual([
      'first',
      expect.any(String),
      'last',
      'next',
    ]);
  });
});

test('a decision is not written to a file that was restored while it was made', async () => {
  const { journal, path } = await blog(line(1, 'a'));
  const restoring = journal.transact(() => {
    writeFileSync(path, line(1, 'x') + line(2, 'y'));
    return note('b')();
  });
  await expect(restoring).rejects.toThrow('another program changed it');
  expect(await journal.read()).toEqual({ texts: ['x', 'y'] });
});

test('a write that runs out of room fails cleanly, and leaves no part of itself', async () => {
  const { root, path, journal } = await blog(line(1, 'a'));
  const peer = await startPeer({ root }, 'ulimit -f 4; exec "$@"');
  const failure = { class: 'storage', message: expect.stringContaining(path), fix: expect.stringContaining('space') };
  await expect(peer.call('append', 'x'.repeat(10_000))).rejects.toMatchObject(failure);
  expect(readFileSync(path, 'utf8')).toBe(line(1, 'a'));
  expect(await peer.call('append', 'b')).toBe(2);
  expect(await journal.read()).toEqual({ texts: ['a', 'b'] });
});
