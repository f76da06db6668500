import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UsageError } from '../../core/io/failure.ts';
import { exportState, importState, repairState, verifyState } from '../../core/store/maintenance.ts';
import { temporaryFolder } from '../support/folders.ts';
import { mangled } from '../support/mangled.ts';
import { kinds, line, note, notes } from './notes.ts';
import { all, open } from './stores.ts';

const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((text, index) => line(index + 1, text));

async function blog(content: string | Buffer) {
  const root = temporaryFolder({ 'data/blog/journal.jsonl': content });
  const store = await open({ root });
  return { root, store, path: join(root, 'data/blog/journal.jsonl'), journal: store.journal(notes, 'blog') };
}

test.each([
  ['a stray line between records', `${a}<<<<<<< HEAD\n${b}${c}`, 2],
  ['a repeated line', a + b + b + c, 3],
  ['swapped lines', a + c + b, 3],
  ['two records on a line', a.trim() + b + c, 1],
  ['half a record before the whole one', a + b.slice(0, 30) + b + c, 2],
  ['zeros before a record', `${a}\0\0\0${b}${c}`, 2],
  ['carriage returns for line ends', (a + b + c).replaceAll('\n', '\r'), 1],
  ['UTF-16', Buffer.from(`\ufeff${a}${b}${c}`, 'utf16le'), 1],
])('repair mends %s, after a backup', async (_, content, number) => {
  const { store, path, journal } = await blog(content);
  await expect(journal.read()).rejects.toMatchObject({ class: 'storage' });
  const { problems } = await verifyState(store, kinds);
  expect(problems[0]).toMatchObject({ file: path, line: number, remedy: 'repair' });
  const { backup, mended, left } = await repairState(store, kinds);
  expect([mended, left]).toEqual([problems, []]);
  expect(readFileSync(join(backup, 'blog/journal.jsonl'))).toEqual(Buffer.from(content));
  expect(readFileSync(path, 'utf8')).toBe(a + b + c);
  expect(await journal.read()).toEqual({ texts: ['a', 'b', 'c'] });
});

test.each([
  ['a spoilt record', `${a}garbage\n${c}`, ['a', 'c']],
  ['a spoilt first record', `garbage\n${b}`, ['b']],
  ['a spoilt last record', `${a}${b.slice(0, 30)}\n`, ['a']],
  ['deleted records', a + d, ['a', 'd']],
  ['two records with one seq', a + b + line(2, 'rival') + c, ['a', 'b', 'c']],
  ['an invalid record', a + line(2, 'b', { text: 7 }) + c, ['a', 'c']],
  ['a record that cannot be folded', a + line(2, 'z', { type: 'struck' }) + c, ['a', 'c']],
])('repair will not forget %s unless forced', async (_, content, texts) => {
  const { root, store, path, journal } = await blog(content);
  const refused = await repairState(store, kinds);
  expect(refused).toEqual({ mended: [], left: [expect.objectContaining({ why: expect.stringContaining('--force') })] });
  expect(readFileSync(path, 'utf8')).toBe(content);
  await expect(exportState(await open({ root }), join(root, 'data/blog/journal.jsonl'))).rejects.toThrow(UsageError);

  const { backup } = await repairState(store, kinds, { force: true });
  expect(readFileSync(join(backup, 'blog/journal.jsonl'), 'utf8')).toBe(content);
  expect(await journal.transact(note('next'))).toEqual({ texts: [...texts, 'next'] });
  expect((await verifyState(store, kinds)).problems).toEqual([]);
  const kept = (await all(journal.history())).slice(0, -1);
  expect(kept.map(({ seq }) => seq)).toEqual(texts.map((text) => ' abcd'.indexOf(text)));
});

test('a journal with a record from a newer release is left as it is, even by force', async () => {
  const content = a + a + line(2, 'b', { v: 2 });
  const { store, path } = await blog(content);
  const { left } = await repairState(store, kinds, { force: true });
  expect(left).toMatchObject([{ line: 2 }, { line: 3, remedy: 'upgrade' }]);
  expect(readFileSync(path, 'utf8')).toBe(content);
});

test('a torn last line is a note, and a sound journal is not touched', async () => {
  const { root, store } = await blog(a + b.slice(0, 30));
  expect(await verifyState(store, kinds)).toMatchObject({ records: 1, problems: [], notes: [{ line: 2 }] });
  expect(await exportState(store, join(root, 'state.jsonl'))).toMatchObject({ records: 1 });
  await store.journal(notes, 'blog').transact(note('b'));
  expect(await repairState(store, kinds)).toEqual({ mended: [], left: [] });
});

test('a damaged artifact is refused, found and set aside', async () => {
  const { root, store } = await blog(a);
  const hash = await store.artifacts('blog').put('draft');
  const file = join(root, 'data/blog/artifacts', hash);
  writeFileSync(file, 'edited');
  await expect(store.artifacts('blog').get(hash)).rejects.toMatchObject({ class: 'storage' });
  await expect(exportState(store, join(root, 'state.jsonl'))).rejects.toThrow(file);
  expect((await verifyState(store, kinds)).problems).toMatchObject([{ file }]);
  const { backup } = await repairState(store, kinds);
  expect(readFileSync(join(backup, 'blog/artifacts', hash), 'utf8')).toBe('edited');
  expect(await store.artifacts('blog').get(hash)).toBeUndefined();
});

test('damaged state is not exported, and no file is left', async () => {
  const { root, store, path } = await blog(a + c);
  await expect(exportState(store, join(root, 'state.jsonl'))).rejects.toThrow(`${path} line 2`);
  expect(existsSync(join(root, 'state.jsonl'))).toBe(false);
});

test('a path that is no export is named as such', async () => {
  const { root, path } = await blog(a);
  const store = await open({ root: temporaryFolder() });
  for (const file of [path, root, join(root, 'absent')])
    await expect(importState(store, file)).rejects.toThrow(UsageError);
  await expect(exportState(store, root)).rejects.toThrow('is a folder');
});

test('an import that was killed while moving into place is finished by the next process', async () => {
  const root = temporaryFolder({ 'data/journal.jsonl': a, 'data/.imported/blog/journal.jsonl': a + b });
  const store = await open({ root });
  expect(await store.journal(notes).read()).toEqual({ texts: ['a'] });
  expect(await store.journal(notes, 'blog').read()).toEqual({ texts: ['a', 'b'] });
  expect(existsSync(join(root, 'data/.imported'))).toBe(false);
});

test.each([
  ['a time that is none', line(2, 'b', { at: '2026-1x-01T00:00:00.000Z' })],
  ['a mark of lost records that runs backwards', line(1, 'b', { type: 'store.lost', from: 2 })],
])('%s is damage, named by its line', async (_, damaged) => {
  const { store, journal } = await blog(a + damaged + c);
  await expect(journal.read()).rejects.toThrow('line 2 is damaged');
  expect((await verifyState(store, kinds)).problems).toMatchObject([{ line: 2, remedy: 'force' }]);
});

test('a mangled journal is read or refused by line, verify agrees, and a forced repair makes it readable', async () => {
  const { store, path } = await blog('');
  const read = () => store.journal({ ...notes }, 'blog').read();
  const outcomes = new Set();
  const holds = async (text: string) => {
    writeFileSync(path, text);
    const refusal = await read().then(() => undefined, String);
    const { problems } = await verifyState(store, kinds);
    outcomes.add(refusal === undefined);
    if (refusal === undefined) return void expect(problems).toEqual([]);
    expect(refusal).toMatch(/journal\.jsonl line \d+ /);
    expect(problems).not.toEqual([]);
    if (problems.some(({ remedy }) => remedy === 'upgrade')) return;
    await repairState(store, kinds, { force: true });
    await read();
  };
  const journals = mangled(a + b + c + d, [...'{}",\\\n\r\0 19', b, d]);
  await fc.assert(fc.asyncProperty(journals, holds), { seed: 1, numRuns: 60 });
  expect(outcomes.size).toBe(2);
});
