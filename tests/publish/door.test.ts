import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workAndReport } from '../../core/engine/foreground.ts';
import { updatePost } from '../../core/operator/actions/amend.ts';
import { approvePost, rejectPost } from '../../core/operator/actions/decide.ts';
import { pauseDomains } from '../../core/operator/actions/pause.ts';
import { retry } from '../../core/operator/actions/recover.ts';
import { resolvePost } from '../../core/operator/actions/resolve.ts';
import { submitArticle } from '../../core/operator/actions/submit.ts';
import { unpublishPost } from '../../core/operator/actions/unpublish.ts';
import { statusOf } from '../../core/operator/views/status.ts';
import { measurementsOf } from '../../core/runs/cycle/collect/read-metrics.ts';
import { loadDomain } from '../../core/workspace/domain.ts';
import { hookAnswering, openBlog } from '../support/blog.ts';
import { inProcess, testClock } from '../support/in-process.ts';
import { strategy, workspace } from '../support/workspace.ts';

const HOUR = 3_600_000;
const by = { by: 'test' };
const SITE = { type: 'folder', path: 'out', url: 'https://example.com/{slug}' };

const blogWith = (settings: object) => openBlog({ settings });

test('one approval covers every post of a draft, applies once, and cross-posts carry the canonical address', async () => {
  const hook = await hookAnswering(200);
  const blog = await workspace({ settings: { approval: 'ask', channels: [SITE, hook.channel] } });
  const run = await blog.run('--offline');
  expect(run).toMatchObject({ code: 0, outcome: 'awaiting-approval' });
  expect((await blog.json('status')).pending).toMatchObject([{ id: run.posts[0].id, kind: 'post', domain: 'blog' }]);
  expect(blog.list('out')).toEqual([]);
  const approvals = await Promise.all(run.posts.map(({ id }) => blog.json('approve', id)));
  expect(approvals.map(({ code }) => code)).toEqual([0, 0]);
  expect(hook.sent()).toMatchObject([{ canonical: 'https://example.com/offline-digest-queue-migration' }]);
  expect(await blog.json('reject', run.posts[0].id)).toMatchObject({
    code: 1,
    error: { message: expect.stringContaining('too late') },
  });
  expect(await blog.json('approve', 'p-00000000')).toMatchObject({ code: 2 });
});

test("a rejection is final, and its reason reaches the next run's roles", async () => {
  const blog = await blogWith({ approval: 'ask' });
  const [{ id }] = (await blog.post()).posts;
  await rejectPost(blog.workspace, id, by, 'Too dry');
  await expect(approvePost(blog.workspace, id, by)).rejects.toThrow('it is rejected');
  expect(await blog.run()).toMatchObject({ outcome: 'skipped', cost_usd: 0 });
  blog.write({ 'notes/new.md': 'News.' });
  blog.answers.strategist = { output: { reasoning: '', briefs: [] } };
  await blog.run();
  for (const { prompt } of blog.api.requests)
    expect(prompt).toContain('rejected "Offline digest: Queue migration": Too dry');
  expect(blog.api.requests).toHaveLength(2);
});

test("nothing goes out without the gate's approval of that exact text", async () => {
  const blog = await blogWith({ approval: 'ask' });
  const [first, second] = [await blog.post(), await blog.post()];
  const [{ hash }] = blog.records('blog/factcheck-approved.jsonl');
  blog.write({ [`data/blog/artifacts/${hash}`]: blog.read(`data/blog/artifacts/${hash}`).replace('45 ms', '4 ms') });
  await approvePost(blog.workspace, first.posts[0].id, by);
  expect(await blog.states(first)).toEqual(['failed']);
  rmSync(join(blog.root, 'data/blog/factcheck-approved.jsonl'));
  await approvePost(blog.workspace, second.posts[0].id, by);
  expect(await blog.states(second)).toEqual(['failed']);
  expect(blog.list('out')).toEqual([]);
});

test('runs are skipped while max_pending drafts wait, until those expire', async () => {
  const blog = await blogWith({ approval: 'ask', max_pending: 1 });
  const first = await blog.post();
  expect(await blog.post()).toMatchObject({ outcome: 'skipped', reason: expect.stringContaining('max_pending') });
  blog.clock.pass(7 * 24 * HOUR);
  expect(await blog.states(first)).toEqual(['expired']);
  expect((await blog.notices()).map(({ level }) => level)).toEqual(['decision', 'info']);
  expect(await blog.run({ offline: true })).toMatchObject({ outcome: 'awaiting-approval' });
});

test('a lost reply is sent again with the same id and body, and a later refusal does not settle the doubt', async () => {
  const hook = await hookAnswering(502, 400, 200);
  const blog = await blogWith({ channels: [hook.channel] });
  expect(await blog.post()).toMatchObject({ outcome: 'published' });
  expect(new Set(hook.requests.map(({ headers, body }) => headers['webhook-id'] + body)).size).toBe(1);
  expect(blog.records('blog/journal.jsonl', 'step.failed').map(({ action }) => action)).toEqual([
    'reconcile',
    'reconcile',
  ]);
});

test('what cannot be settled is never sent again, until the operator says that it is absent', async () => {
  const blog = await blogWith({
    channels: [{ type: 'command', command: 'cat >/dev/null; echo try >> tries; test -f fixed' }],
  });
  const run = await blog.post();
  const [{ id }] = run.posts;
  expect(run).toMatchObject({
    outcome: 'waiting',
    failure: { class: 'unknown-outcome' },
    posts: [{ state: 'unknown' }],
  });
  for (const _ of [1, 2, 3]) await blog.states(run).then(() => blog.clock.pass(HOUR));
  expect(await statusOf(blog.workspace)).toMatchObject({ healthy: false, pending: [{ id, state: 'unknown' }] });
  await retry(blog.workspace, id, 'test');
  expect(await blog.states(run)).toEqual(['unknown']);
  expect(blog.read('tries')).toBe('try\n');

  blog.write({ fixed: '' });
  await resolvePost(blog.workspace, id, { found: 'absent' }, { by: 'test' });
  expect(await blog.states(run)).toEqual(['published']);
  expect(await statusOf(blog.workspace)).toMatchObject({ healthy: true, pending: [] });
});

test('when the canonical copy is refused, a cross-post goes on without the link and a short post does not', async () => {
  const [site, cross, short] = [await hookAnswering(422, 200), await hookAnswering(200), await hookAnswering(200)];
  const blog = await blogWith({
    channels: [site.channel, { ...cross.channel, name: 'cross' }, { ...short.channel, name: 'short', format: 'short' }],
  });
  const run = await blog.post();
  expect(run).toMatchObject({ outcome: 'failed', failure: { class: 'rejected' } });
  expect(await blog.states(run)).toEqual(['failed', 'published', 'failed']);
  await retry(blog.workspace, String(run.id), 'test');
  expect(await blog.states(run)).toEqual(['published', 'published', 'published']);
  expect([cross.requests.length, short.requests.length]).toEqual([1, 1]);
});

test('publish_at with a daily cap spreads posts over its slots, and a held post holds up no run', async () => {
  const blog = await blogWith({ publish_at: '0 9 * * mon,wed,fri', channels: [{ ...SITE, max_per_day: 1 }] });
  expect(await blog.post()).toMatchObject({ outcome: 'scheduled', next_at: '2026-03-02T09:00:00.000Z' });
  await blog.post();
  const counts = [];
  for (const time of ['02T08:59', '02T09:00', '03T09:00', '04T08:59', '04T09:00']) {
    blog.clock.set(`2026-03-${time}:00Z`);
    await blog.advance();
    counts.push(blog.list('out').length);
  }
  expect(counts).toEqual([0, 1, 1, 1, 2]);
});

test('a post held by min_gap waits for the operator if the domain changes to approval: ask', async () => {
  const channels = [{ ...SITE, min_gap: '2h' }];
  const blog = await blogWith({ channels });
  await blog.post();
  const second = await blog.post();
  expect(second.outcome).toBe('scheduled');
  blog.write({ 'domains/blog/strategy.md': strategy({ channels, approval: 'ask' }) });
  blog.clock.pass(3 * HOUR);
  expect(await blog.states(second)).toEqual(['awaiting-approval']);
});

test('unpublish takes a post down, and it is not sent again', async () => {
  const blog = await blogWith({});
  const run = await blog.post();
  await unpublishPost(blog.workspace, run.posts[0].id, 'test');
  expect(await blog.states(run)).toEqual(['unpublished']);
  expect(await blog.run({ offline: true })).toMatchObject({ outcome: 'skipped' });
  expect(blog.list('out')).toEqual([]);
});

test('while a domain is paused, a command sends the posts that it was asked for and no others', async () => {
  const blog = await workspace({ settings: { approval: 'ask' } });
  const { workspace: opened } = await inProcess(blog.root, testClock(new Date().toISOString()));
  const domain = await loadDomain(opened, 'blog');
  const submit = async (name: string) => {
    const { run } = await submitArticle(opened, domain, { name, text: `# ${name}\n\nText.` }, by);
    return (await workAndReport(opened, domain, run)).posts[0].id;
  };
  const held = await submit('held');
  await pauseDomains(opened, [], 'test');
  await approvePost(opened, held, by);

  await blog.cli('approve', await submit('wanted'));
  expect(blog.list('out')).toEqual(['wanted.md']);
});

test('update and unpublish ask for an unknown post to be resolved, and then say why they cannot reach it', async () => {
  const channel = {
    type: 'command',
    command: 'cat >/dev/null; false',
    update_command: 'cat',
    unpublish_command: 'cat',
  };
  const blog = await blogWith({ channels: [channel] });
  const [{ id }] = (await blog.post()).posts;
  const update = () => updatePost(blog.workspace, id, { name: 'a.md', text: '# The queue\n\nIt moved.' }, by);
  const unpublish = () => unpublishPost(blog.workspace, id, 'test');
  for (const attempt of [update, unpublish]) await expect(attempt()).rejects.toThrow(`harness-ops resolve ${id}`);

  await resolvePost(blog.workspace, id, { found: 'published', url: 'https://example.com/queue' }, { by: 'test' });
  const why = /settled with "resolve".*\n.*yourself: https:\/\/example.com\/queue/;
  await expect(unpublish()).rejects.toThrow(why);
  expect(await blog.worked(update())).toMatchObject({ posts: [{ update: 'unsupported', resolved: true }] });
  expect((await blog.notices()).map(({ body }) => body)).toContainEqual(expect.stringMatching(why));
});

test('a published post goes by the title that readers see, and not by that of an update which was blocked', async () => {
  const blog = await blogWith({});
  const [{ id, title }] = (await blog.post()).posts;
  const text = '# Latency fell by 99%\n\nIt moved.';
  const { posts } = await blog.worked(updatePost(blog.workspace, id, { name: 'a.md', text }, by));
  expect(posts).toMatchObject([{ title, update: 'blocked' }]);
  expect((await measurementsOf(blog.workspace, await blog.domain())).posts).toMatchObject([{ title }]);
});
