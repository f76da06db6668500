import { mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pingHeartbeat } from '../../core/daemon/heartbeat.ts';
import { MINUTE } from '../../core/io/clock.ts';
import { initialise } from '../../core/operator/setup/init/init.ts';
import { statusOf } from '../../core/operator/views/status.ts';
import { serve } from '../support/server.ts';
import { policy } from '../support/workspace.ts';
import { harness, quiet, quietWorkspace, startScheduler } from './scheduling.ts';

const FILE = 'domains/blog/strategy.md';
const START = '2026-03-02T06:00Z';

test('an edit takes effect however it is saved', async () => {
  const blog = quietWorkspace();
  const path = (name: string) => join(blog.root, name);
  const daemon = await startScheduler(blog.root, START);
  const saves: Record<string, (text: string) => void> = {
    'in place': (text) => blog.write({ [FILE]: text }),
    'by rename': (text) => {
      blog.write({ saved: text });
      renameSync(path('saved'), path(FILE));
    },
    'as a link': (text) => {
      blog.write({ linked: text });
      rmSync(path(FILE));
      symlinkSync(path('linked'), path(FILE));
    },
    'behind the link': (text) => blog.write({ linked: text }),
    'with its folder': (text) => {
      rmSync(path('domains'), { recursive: true });
      blog.write({ [FILE]: text });
    },
  };
  for (const [how, save] of Object.entries(saves)) {
    save(quiet({}, how));
    await daemon.seconds(2);
    expect(daemon.files.domain('blog')?.prose).toBe(how);
  }
  expect(await daemon.notices()).toEqual([]);
});

test('files that are half written or missing for a moment cause no notice, and are not used', async () => {
  const blog = quietWorkspace({}, { 'harness.yaml': harness({ concurrency: 7 }) });
  const daemon = await startScheduler(blog.root, START);
  blog.write({ [FILE]: quiet().slice(0, 30), 'harness.yaml': '' });
  await daemon.seconds(3);
  for (const file of [FILE, 'harness.yaml']) rmSync(join(blog.root, file));
  await daemon.seconds(3);
  expect([daemon.files.names(), daemon.files.workspace.settings.concurrency]).toEqual([['blog'], 7]);
  blog.write({ [FILE]: quiet(), 'harness.yaml': harness({ concurrency: 8 }) });
  await daemon.seconds(6);
  expect([await daemon.notices(), daemon.files.workspace.settings.concurrency]).toEqual([[], 8]);
});

test('a broken strategy is one notice with its line, across a restart, and other domains go on', async () => {
  const blog = quietWorkspace({}, { 'domains/other/strategy.md': quiet() });
  const first = await startScheduler(blog.root, START);
  blog.write({ [FILE]: quiet({ schedule: 'at seven' }) });
  expect(await statusOf(first.workspace)).toMatchObject({ healthy: false, incidents: [] });
  await first.seconds(6);
  const daemon = await startScheduler(blog.root, '2026-03-02T07:00Z');
  await daemon.seconds(6);
  expect(await daemon.notices()).toMatchObject([{ level: 'failure', body: expect.stringContaining(`${FILE}:2`) }]);
  expect([blog.slots(), blog.slots('other')]).toEqual([[], ['2026-03-02T07:00']]);

  blog.write({ [FILE]: quiet() });
  await daemon.seconds(2);
  expect(await daemon.notices()).toMatchObject([{ level: 'failure' }, { level: 'recovery' }]);
  expect(blog.slots()).toEqual(['2026-03-02T07:00']);
});

test.each([
  ['harness.yaml', 'timezone: UTC\nconcurrency: many\n', 'harness.yaml:2'],
  ['harness.yaml', harness({ database_url: 'postgres://127.0.0.1/none' }), 'Restart the daemon'],
  ['harness.yaml', '', 'harness.yaml is gone, or empty'],
  ['recovery-policy.md', policy('transient | shrug | 1 | 1s'), 'recovery-policy.md:3'],
])('a bad edit of %s leaves the last good one in force', async (file, text, said) => {
  const blog = quietWorkspace();
  const daemon = await startScheduler(blog.root, START);
  blog.write({ [file]: text });
  await daemon.seconds(7);
  await daemon.at('2026-03-02T07:00Z');
  expect(await daemon.notices()).toMatchObject([{ body: expect.stringContaining(said) }]);
  expect(blog.records(undefined, 'run.ended')).toMatchObject([{ end: { ending: 'skipped' } }]);
});

test('a variable that several strategies lack is one incident, which .env mends', async () => {
  const text = quiet({ disclosure: '${DISCLOSURE}' });
  const blog = quietWorkspace({}, { [FILE]: text, 'domains/other/strategy.md': text });
  const daemon = await startScheduler(blog.root, START);
  await daemon.seconds(5);
  blog.write({ '.env': 'DISCLOSURE=Drafted by a model.\n' });
  await daemon.seconds(2);
  expect(await daemon.notices()).toMatchObject([
    { body: expect.stringContaining('Next: set DISCLOSURE in .env') },
    { level: 'recovery' },
  ]);
  expect(daemon.files.domain('other')?.settings.disclosure).toBe('Drafted by a model.');
});

test('a new domain has half an hour to get its variables, and the heartbeat goes on meanwhile', async () => {
  const { url, requests } = await serve((_, response) => response.end());
  const blog = quietWorkspace({}, { 'harness.yaml': harness({ heartbeat_url: url }) });
  const daemon = await startScheduler(blog.root, START);
  await initialise(blog.root, 'tool', { template: 'build' }, async () => daemon.workspace);
  await daemon.seconds(10);
  await pingHeartbeat(daemon.files);
  expect([await daemon.notices(), requests.length]).toEqual([[], 1]);
  expect((await statusOf(daemon.workspace)).problems).toMatchObject([{ domains: ['tool'] }]);
  daemon.clock.pass(30 * MINUTE);
  await daemon.seconds(1);
  expect(await daemon.notices()).toMatchObject([{ body: expect.stringContaining('set REPOSITORY in .env') }]);
});

test("a new domain is taken up, and a removed one's incident closes", async () => {
  const blog = quietWorkspace({}, { 'harness.yaml': harness({ agent: { command: '/nowhere/claude' } }) });
  const daemon = await startScheduler(blog.root, START);
  await daemon.at('2026-03-02T07:00Z');
  expect(await daemon.notices()).toMatchObject([{ body: expect.stringContaining('Claude Code was not found') }]);

  rmSync(join(blog.root, 'domains/blog'), { recursive: true });
  mkdirSync(join(blog.root, 'domains/news'));
  symlinkSync('../harness.yaml', join(blog.root, 'domains/link-to-a-file'));
  await daemon.seconds(2);
  blog.write({ 'domains/news/strategy.md': quiet() });
  await daemon.seconds(4);
  expect(daemon.files.names()).toEqual(['news']);
  expect(await statusOf(daemon.workspace)).toMatchObject({ healthy: true, incidents: [] });
});

test('a strategy that goes missing from its folder is one notice, and a folder that is removed is none', async () => {
  const blog = quietWorkspace({}, { 'domains/other/strategy.md': quiet() });
  const daemon = await startScheduler(blog.root, START);
  renameSync(join(blog.root, FILE), join(blog.root, `${FILE}~`));
  rmSync(join(blog.root, 'domains/other'), { recursive: true });
  await daemon.seconds(12);
  expect(await daemon.notices()).toMatchObject([{ title: 'blog: its strategy is gone' }]);
});
