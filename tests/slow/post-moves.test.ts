import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../core/io/clock.ts';
import { editPost, updatePost } from '../../core/operator/actions/amend.ts';
import { cancel, retry } from '../../core/operator/actions/recover.ts';
import { resolvePost } from '../../core/operator/actions/resolve.ts';
import { startCycle } from '../../core/operator/actions/run.ts';
import { unpublishPost } from '../../core/operator/actions/unpublish.ts';
import { findPost } from '../../core/operator/find.ts';
import { statusOf } from '../../core/operator/views/status.ts';
import { postJob } from '../../core/publish/post-job.ts';
import { send } from '../../core/publish/send.ts';
import { Withdrawn } from '../../core/recovery/halt.ts';
import { leaseDomain } from '../../core/workspace/lease.ts';
import { hookAnswering, openBlog } from '../support/blog.ts';
import { briefs, DRAFT } from '../support/newsroom.ts';
import { serve } from '../support/server.ts';
import { policy, strategy } from '../support/workspace.ts';

const by = { by: 'test' };
const SITE = { type: 'folder', path: 'out', url: 'https://example.com/{slug}' };
const EDITED = { name: 'draft.md', text: `# A quicker job queue\n\n${DRAFT.body}\n` };

test('cross-posts share the slot of the canonical copy, unless they have their own', async () => {
  const [cross, late] = [await hookAnswering(200), await hookAnswering(200)];
  const channels = [SITE, cross.channel, { ...late.channel, name: 'late', publish_at: '08:00' }];
  const blog = await openBlog({ settings: { publish_at: '0 9 * * mon', channels } });
  const run = await blog.post();
  blog.clock.set('2026-03-02T09:00:01Z');
  expect(await blog.states(run)).toEqual(['published', 'published', 'scheduled']);
  blog.clock.set('2026-03-03T08:00:01Z');
  expect(await blog.states(run)).toEqual(['published', 'published', 'published']);
});

test('a refused post is told of, even if the next one goes out in the same turn', async () => {
  const hook = await hookAnswering(422, 200);
  const blog = await openBlog({ settings: { publish_at: '09:00', channels: [hook.channel] } });
  const first = await blog.post();
  await blog.post();
  blog.clock.pass(3 * HOUR);
  expect(await blog.states(first)).toEqual(['failed']);
  expect((await blog.notices())[0]?.next).toEqual([{ action: 'retry', id: first.posts[0].id }]);
});

test('a post whose channel has been renamed does not fail in silence', async () => {
  const blog = await openBlog({ settings: { publish_at: '09:00' } });
  const run = await blog.post();
  blog.write({ 'domains/blog/strategy.md': strategy({ channels: [{ ...SITE, name: 'site' }] }) });
  expect(await blog.states(run)).toEqual(['failed']);
  expect(await blog.notices()).toMatchObject([{ body: expect.stringContaining('no longer has a channel') }]);
});

test("retry renders an unsent post from the channel's settings as they are now, however long it has lain", async () => {
  const hook = await hookAnswering(422, 200);
  const blog = await openBlog({ settings: { channels: [hook.channel] } });
  const run = await blog.post();
  blog.write({ 'domains/blog/strategy.md': strategy({ channels: [hook.channel], disclosure: 'A model helped.' }) });
  blog.clock.pass(8 * DAY);
  await retry(blog.workspace, run.posts[0].id, 'test');
  expect(await blog.states(run)).toEqual(['published']);
  expect(hook.requests[1].body).toContain('A model helped.');
});

test('retrying a run leaves out the post whose subject a later run has published', async () => {
  const hook = await hookAnswering(422, 422, 200);
  const topics = ['Moving the job queue to PostgreSQL', 'How we measure latency'];
  const blog = await openBlog({
    settings: { posts_per_run: 2, gate: { reviewer: false }, channels: [hook.channel] },
    answers: {
      strategist: [briefs(...topics), briefs(topics[0])],
      marketer: [undefined, { output: { title: 'Latency', body: 'We watch the median latency. [E1]' } }, undefined],
    },
  });
  const first = await blog.run();
  expect(await blog.run()).toMatchObject({ outcome: 'published', posts: [{}] });
  await retry(blog.workspace, String(first.id), 'test');
  expect(await blog.states(first)).toEqual(['failed', 'published']);
  expect(hook.requests).toHaveLength(4);
});

test('a failed post that is being edited while a later run takes its subject goes out only once', async () => {
  const hook = await hookAnswering(422, 200);
  const blog = await openBlog({ settings: { channels: [hook.channel] } });
  const first = await blog.post();
  const editing = editPost(blog.workspace, first.posts[0].id, EDITED, by);
  await editing;
  const domain = await blog.domain();
  await blog.worked(startCycle(blog.workspace, domain, { offline: true }).then((run) => ({ domain, run })));
  await blog.worked(editing);
  expect(hook.requests).toHaveLength(2);
});

test('a post that the operator finds published, just as it is taken up again, is not sent', async () => {
  const hook = await hookAnswering(502, 200);
  const files = { 'recovery-policy.md': policy('unknown-outcome | reconcile | 5 | 5m') };
  const blog = await openBlog({ settings: { channels: [hook.channel] }, files });
  const { post, draft } = await findPost(blog.workspace, (await blog.post()).posts[0].id);
  const job = postJob(await leaseDomain(blog.workspace, await blog.domain()), post, draft);
  await resolvePost(blog.workspace, post.id, { found: 'published' }, { by: 'test' });
  await expect(send(job)).rejects.toThrow(Withdrawn);
  expect(hook.requests).toHaveLength(1);
});

test('when an edit fails, the text that it was to replace waits for the operator', async () => {
  const answers = { reviewer: [undefined, { stopReason: 'refusal', text: 'No.' }] };
  const blog = await openBlog({ settings: { publish_at: '09:00' }, answers });
  const run = await blog.run();
  expect(await blog.worked(editPost(blog.workspace, run.posts[0].id, EDITED, by))).toMatchObject({ outcome: 'failed' });
  blog.clock.pass(3 * HOUR);
  expect(await blog.states(run)).toEqual(['awaiting-approval']);
  expect((await blog.levels()).sort()).toEqual(['decision', 'failure']);
});

test('a draft whose only post was cancelled no longer waits for the operator', async () => {
  const blog = await openBlog({ settings: { approval: 'ask', max_pending: 1 } });
  await cancel(blog.workspace, (await blog.post()).posts[0].id, 'test');
  expect((await statusOf(blog.workspace)).pending).toEqual([]);
  expect(await blog.post()).toMatchObject({ outcome: 'awaiting-approval' });
});

test("a post's lost payload stops that post alone, with one notice", async () => {
  const hook = await hookAnswering(502);
  const files = { 'recovery-policy.md': policy('unknown-outcome | reconcile | 5 | 5m') };
  const blog = await openBlog({ settings: { channels: [hook.channel] }, files });
  const { post } = await findPost(blog.workspace, (await blog.post()).posts[0].id);
  rmSync(join(blog.root, 'data/blog/artifacts', String(post.steps.door?.result)));
  blog.clock.pass(HOUR);
  expect(await blog.run()).toMatchObject({ failure: { class: 'storage' }, posts: [{ state: 'unknown' }] });
  for (const _ of [1, 2]) expect(await blog.run()).toMatchObject({ outcome: 'skipped' });
  expect(await blog.levels()).toEqual(['failure']);
});

test('bookkeeping that throws after the channel took a post never sends it again', async () => {
  const command = 'cat >/dev/null; echo post >> sent; cd data/blog; mv artifacts away; touch artifacts';
  const blog = await openBlog({ settings: { channels: [{ type: 'command', command }] } });
  const run = await blog.post();
  expect(run.outcome).toBe('failed');
  rmSync(join(blog.root, 'data/blog/artifacts'));
  renameSync(join(blog.root, 'data/blog/away'), join(blog.root, 'data/blog/artifacts'));
  expect(await blog.run()).toMatchObject({ id: run.id, posts: [{ state: 'unknown' }] });
  expect(blog.read('sent')).toBe('post\n');
});

test('unpublish waits for an update in flight, which would otherwise put the post back', async () => {
  const landed: string[] = [];
  let unpublishing: Promise<unknown> | undefined;
  const hook = await serve(async ({ body }, response) => {
    const { type } = JSON.parse(body);
    if (type === 'post.updated') {
      unpublishing = unpublishPost(blog.workspace, id, 'test');
      await Promise.race([unpublishing, sleep(300)]);
    }
    landed.push(type);
    response.end();
  });
  const blog = await openBlog({ settings: { channels: [{ type: 'webhook', url: hook.url }] } });
  const [{ id }] = (await blog.post()).posts;
  await blog.worked(updatePost(blog.workspace, id, EDITED, by));
  await unpublishing;
  expect(landed).toEqual(['post.published', 'post.updated', 'post.unpublished']);
});

test('a post paused for its credential goes out as soon as the credential is replaced', async () => {
  const hook = await hookAnswering(401, 200);
  const blog = await openBlog({ settings: { channels: [{ ...hook.channel, secret: 'an-expired-secret' }] } });
  const run = await blog.post();
  expect(await blog.states(run)).toEqual(['waiting']);
  blog.write({ 'domains/blog/strategy.md': strategy({ channels: [{ ...hook.channel, secret: 'a-renewed-secret' }] }) });
  expect(await blog.run({ offline: true })).toMatchObject({ id: run.id, outcome: 'published' });
});
