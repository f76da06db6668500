import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/folders.ts';
import { source } from './reading.ts';

const read = (command: string | string[], settings = {}) =>
  source({ type: 'command', command, ...settings }, { root: temporaryFolder({ 'a b.txt': '42 users\r\n' }) }).read();

test('gives what a program prints in the workspace, without colours or its complaints', async () => {
  expect((await read(['cat', 'a b.txt'])).items).toEqual([{ key: 'output', title: 'Output of cat', text: '42 users' }]);
  expect((await read(String.raw`printf '\033[31m7\033[0m errors'; echo noise >&2`)).items[0].text).toBe('7 errors');
  expect((await read('true')).items).toEqual([]);
});

test('silence is no news from a program that has printed before, unless it complains', async () => {
  const after = async (command: string, cursor?: string) => source({ type: 'command', command }).read({ cursor });
  const { cursor } = await after('echo 42 users');
  expect(await after('true', cursor)).toEqual({ items: [], cursor });
  expect((await after('true')).fault).toContain('has printed nothing so far');
  expect((await after('cat missing.json | sort', cursor)).fault).toMatch(/only to stderr.*missing\.json/);
});

test('long output is divided', async () => {
  const { items } = await read('seq 1 20000');
  expect(items.length).toBeGreaterThan(4);
  expect(items.flatMap(({ text }) => text.split('\n'))).toHaveLength(20_000);
});

test('the output of a program that failed or overran is never evidence', async () => {
  await expect(read('KEY=abc; echo half; echo broken >&2; exit 3')).rejects.toThrow('sh exited with status 3: broken');
  await expect(read('echo half; sleep 60', { timeout: '100ms' })).rejects.toThrow('did not finish within 0.1s');
  await expect(read('head -c 100 /dev/zero')).rejects.toThrow('not text');
});
