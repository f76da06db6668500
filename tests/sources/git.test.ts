import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/folders.ts';
import { source } from './reading.ts';

function repository() {
  const root = temporaryFolder();
  let day = 0;
  const git = (...words: string[]) => {
    const env = { PATH: process.env.PATH, HOME: root, GIT_COMMITTER_DATE: `${1_780_000_000 + 86_400 * day++} +0900` };
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...words], { cwd: root, env });
  };
  git('init', '-q');
  const commit = (message: string) => git('commit', '-q', '--allow-empty', '--allow-empty-message', '-m', message);
  const read = async (settings = {}) => (await source({ type: 'git', ...settings }, { root }).read()).items;
  return { root, git, commit, read };
}

test('gives commits and tags, newest first, with whole messages', async () => {
  const { git, commit, read } = repository();
  commit('First');
  git('tag', 'light');
  commit('');
  commit('起動を速くする\n\nFrom 900 ms to 120 ms.\n\n\nMeasured twice.');
  git('tag', '-a', 'v1.0', '-m', 'One\n\nNotes');
  expect(await read()).toMatchObject([
    { key: 'refs/tags/v1.0', title: 'v1.0', text: 'Tag v1.0\n\nOne\n\nNotes' },
    { title: '起動を速くする', text: '起動を速くする\n\nFrom 900 ms to 120 ms.\n\nMeasured twice.' },
    { title: 'light', text: 'Tag light\n\nFirst' },
    { key: expect.stringMatching(/^[\da-f]{40}$/), title: 'First', date: '2026-05-29T20:26:40.000Z' },
  ]);
  expect((await read({ limit: 1 })).map(({ title }) => title)).toEqual(['v1.0', '起動を速くする']);
  expect((await read({ commits: false })).map(({ title }) => title)).toEqual(['v1.0', 'light']);
});

test('an empty repository gives nothing, and a shallow one what it has', async () => {
  const { root, git, commit, read } = repository();
  expect(await read()).toEqual([]);
  commit('First');
  commit('Second');
  git('clone', '-q', '--depth=1', `file://${root}`, 'shallow');
  expect(await read({ path: 'shallow' })).toMatchObject([{ title: 'Second' }]);
});

test('a folder that is missing or no repository is named', async () => {
  const context = { root: temporaryFolder() };
  await expect(source({ type: 'git', path: 'gone' }, context).read()).rejects.toThrow('gone does not exist');
  await expect(source({ type: 'git' }, context).read()).rejects.toThrow('In ., git exited with status 128');
});
