import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { approve } from '../../core/operator/actions/decide.ts';
import { pauseDomains, resumeDomains } from '../../core/operator/actions/pause.ts';
import { startCycle } from '../../core/operator/actions/run.ts';
import { statusOf } from '../../core/operator/views/status.ts';
import { loadDomain } from '../../core/workspace/domain.ts';
import { domainLease } from '../../core/workspace/lease.ts';
import { bareOrigin } from '../channels/site/origin.ts';
import { eventually } from '../support/daemon.ts';
import { inProcess, testClock } from '../support/in-process.ts';
import { briefs, NOTE } from '../support/newsroom.ts';
import { serve } from '../support/server.ts';
import { strategy, workspace } from '../support/workspace.ts';
import { harness, quiet, quietWorkspace, startScheduler } from './scheduling.ts';

const START = '2026-03-02T06:00Z';
const WITH_NOTE = { sources: [{ type: 'files', path: 'notes/*.md' }] };

/** Another process, which has drafted a post with the offline agent. */
async function drafted(root: string) {
  const other = await inProcess(root, testClock(START));
  const { posts } = await other.run({ offline: true });
  return { ...other, approve: () => approve(other.workspace, posts[0]?.id ?? '', { by: 'test' }) };
}

test('a post that another process approves goes out, but not while its domain is paused', async () => {
  const blog = quietWorkspace({ ...WITH_NOTE, approval: 'ask' }, { 'notes/queue.md': NOTE });
  const other = await drafted(blog.root);
  const daemon = await startScheduler(blog.root, START);
  await pauseDomains(other.workspace, ['blog'], 'test');
  await other.approve();
  await daemon.seconds(2);
  expect(blog.list('out')).toEqual([]);
  await resumeDomains(other.workspace, ['blog'], 'test');
  await daemon.seconds(2);
  expect(blog.list('out')).toHaveLength(1);
});

test('a post is held until publish_at, with no work done meanwhile', async () => {
  const blog = quietWorkspace({ ...WITH_NOTE, publish_at: '06:30' }, { 'notes/queue.md': NOTE });
  await drafted(blog.root);
  const daemon = await startScheduler(blog.root, START);
  await daemon.at('2026-03-02T06:29:59Z');
  expect([daemon.jobs, blog.list('out')]).toEqual([[], []]);
  await daemon.seconds(1);
  expect(blog.list('out')).toHaveLength(1);
});

test('a submitted post that is not live is told of as its time runs out, with no record to prompt it', async () => {
  const site = await serve((_, response) => response.writeHead(404).end());
  const channel = {
    type: 'git',
    repo: bareOrigin().path,
    path: 'posts',
    url: `${site.url}/{slug}/`,
    live_within: '30m',
  };
  const blog = quietWorkspace({ ...WITH_NOTE, channels: [channel] }, { 'notes/queue.md': NOTE });
  await drafted(blog.root);
  const daemon = await startScheduler(blog.root, '2026-03-02T06:29:00Z');
  await daemon.seconds(3);
  expect(await daemon.notices()).toEqual([]);
  await daemon.at('2026-03-02T06:30:10Z');
  expect(await daemon.notices()).toMatchObject([{ body: expect.stringContaining('is not live') }]);
});

test("a due post does not wait behind another domain's run", async () => {
  const slow = quiet({ sources: [{ type: 'command', command: 'until [ -e go ]; do sleep 0.1; done' }] });
  const files = {
    'notes/queue.md': NOTE,
    'domains/slow/strategy.md': slow,
    'harness.yaml': harness({ concurrency: 1 }),
  };
  const blog = quietWorkspace({ ...WITH_NOTE, approval: 'ask' }, files);
  const other = await drafted(blog.root);
  const daemon = await startScheduler(blog.root, START);
  await startCycle(other.workspace, await loadDomain(other.workspace, 'slow'));
  daemon.scheduler.wake('slow');
  await daemon.scheduler.check();
  await other.approve();
  daemon.scheduler.wake('blog');
  await daemon.scheduler.check();
  await eventually(() => expect(blog.records(undefined, 'post.delivered')).toHaveLength(1));
  expect(blog.records('slow/journal.jsonl', 'run.ended')).toEqual([]);
  blog.write({ go: '' });
  await daemon.scheduler.close();
});

test('an expired log-in is one notice; waiting runs hold no place, go on when resumed, and merge their slots', async () => {
  const answers = { observer: { status: 401 }, strategist: briefs() };
  const settings = { schedule: '*/10 7 * * *' };
  const files = { 'domains/other/strategy.md': strategy(settings) };
  const blog = await workspace({ answers, settings, files, harness: { concurrency: 1 } });
  const daemon = await startScheduler(blog.root, START);
  await daemon.at('2026-03-02T07:00Z');
  await daemon.at('2026-03-02T07:35Z');
  const asked = blog.roles().length;
  expect(blog.records('other/journal.jsonl', 'step.failed')).toMatchObject([{ action: 'pause' }]);
  expect(blog.records(undefined, 'run.started')).toHaveLength(1);

  blog.answers.observer = undefined;
  await resumeDomains(daemon.workspace, [], 'test');
  await daemon.seconds(3);
  expect(blog.roles().slice(asked)).toEqual(['observer', 'strategist', 'observer', 'strategist']);
  expect(await daemon.notices()).toMatchObject([{ level: 'failure' }, { level: 'recovery' }]);
  expect(blog.records(undefined, 'slots.merged')).toMatchObject([{ count: 2, last: '2026-03-02T07:20:00.000Z' }]);
  expect(blog.records(undefined, 'run.started')[1]).toMatchObject({ slot: '2026-03-02T07:30:00.000Z', late: true });
});

test('a domain that another process has is left alone until its lease passes', async () => {
  const blog = quietWorkspace();
  const other = await inProcess(blog.root, testClock(START));
  const daemon = await startScheduler(blog.root, START);
  const lease = await other.workspace.store.lease(domainLease('blog'));
  await daemon.at('2026-03-02T07:00Z');
  await daemon.seconds(5);
  expect(daemon.jobs).toEqual([]);
  await lease?.release();
  await daemon.seconds(3);
  expect(blog.records(undefined, 'run.ended')).toHaveLength(1);
});

test('a damaged journal is one incident, is tried less and less often, and holds up no other domain', async () => {
  const blog = quietWorkspace({}, { 'domains/other/strategy.md': quiet() });
  const daemon = await startScheduler(blog.root, START);
  const [path, whole] = [join(blog.root, 'data/blog/journal.jsonl'), blog.read('data/blog/journal.jsonl')];
  appendFileSync(path, `nonsense\n${whole}`);
  await daemon.at('2026-03-02T07:00Z');
  await daemon.seconds(60);
  expect(daemon.log.filter((line) => line.includes('journal.jsonl'))).toHaveLength(5);
  expect(blog.slots('other')).toHaveLength(1);

  writeFileSync(path, whole);
  await daemon.seconds(5);
  expect(await daemon.notices()).toMatchObject([{ level: 'failure' }, { level: 'recovery' }]);
  expect(await statusOf(daemon.workspace)).toMatchObject({ healthy: true });
  expect(blog.slots()).toHaveLength(1);
});
