import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/folders.ts';
import { commandLine, strategy } from '../support/workspace.ts';

const BROKEN = { type: 'command', name: 'uptime', command: 'echo no route >&2; exit 3' };

test('a failing source stops no other, Facts come last, and nothing is stored', async () => {
  const sources = [BROKEN, { type: 'files', name: 'notes', path: 'notes', max_age: '1d' }];
  const { json, list } = commandLine(
    temporaryFolder({
      'domains/blog/strategy.md': strategy({ sources }, '## Facts\nWe began in 2019.\n'),
      'notes/old.md': '---\ntitle: Old\ndate: 2001-01-01\n---\nStill here.\n',
    }),
  );
  const { evidence, failures, code } = await json('collect', 'blog');
  expect(evidence).toEqual([
    { id: 'E1', source: 'notes', title: 'Old', url: null, text: 'Still here.' },
    { id: 'E2', source: 'strategy.md', title: 'Facts', url: null, text: 'We began in 2019.' },
  ]);
  expect(failures).toMatchObject([
    { source: 'uptime', class: 'source-unavailable', message: expect.stringContaining('no route') },
  ]);
  expect(code).toBe(0);
  expect(list('.')).toEqual(['domains', 'notes']);
});

test("it fails when every source does, and still shows the operator's pending note", async () => {
  const { cli } = commandLine(temporaryFolder({ 'domains/blog/strategy.md': strategy({ sources: [BROKEN] }) }));
  await cli('note', 'blog', 'I restarted the queue.');
  expect(await cli('collect', 'blog')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^E1\nnotes .*\nI restarted the queue\./),
    stderr: expect.stringMatching(/^uptime: /),
  });
});
