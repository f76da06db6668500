import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeAtomically } from '../../core/io/files.ts';
import { temporaryFolder } from '../support/folders.ts';

test('a new file gets the mode given, and an existing one keeps its own', async () => {
  const path = join(temporaryFolder(), 'new/folder/file');
  await writeAtomically(path, 'one', { mode: 0o600 });
  expect(statSync(path).mode & 0o777).toBe(0o600);
  chmodSync(path, 0o664);
  await writeAtomically(path, 'two', { mode: 0o600 });
  expect([readFileSync(path, 'utf8'), statSync(path).mode & 0o777]).toEqual(['two', 0o664]);
});

test.each([{ target: 'old' }, {}])('a symlink stays one, and its target is written (%o)', async (files) => {
  const folder = temporaryFolder(files);
  symlinkSync('target', join(folder, 'link'));
  await writeAtomically(join(folder, 'link'), 'new');
  expect(lstatSync(join(folder, 'link')).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(folder, 'target'), 'utf8')).toBe('new');
});

test('a write that fails halfway leaves the old content and no litter', async () => {
  const folder = temporaryFolder({ file: 'old' });
  async function* failing() {
    yield 'half';
    throw new Error('cut');
  }
  await expect(writeAtomically(join(folder, 'file'), failing())).rejects.toThrow('cut');
  expect([readdirSync(folder), readFileSync(join(folder, 'file'), 'utf8')]).toEqual([['file'], 'old']);
});
