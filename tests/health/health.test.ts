import { describe, expect, test } from 'vitest';
import { DAY, WEEK } from '../../core/io/clock.ts';
import { queueDigest } from '../../core/notices/digest.ts';
import { addOwnTopic } from '../../core/operator/actions/backlog.ts';
import { approvePost } from '../../core/operator/actions/decide.ts';
import { cancel, retry } from '../../core/operator/actions/recover.ts';
import { startCycle } from '../../core/operator/actions/run.ts';
import { unpublishPost } from '../../core/operator/actions/unpublish.ts';
import { statusOf } from '../../core/operator/views/status.ts';
import { loadDomain } from '../../core/workspace/domain.ts';
import { quietWorkspace, startScheduler } from '../daemon/scheduling.ts';
import { hookAnswering, openBlog } from '../support/blog.ts';
import { serve } from '../support/server.ts';

type Blog = Awaited<ReturnType<typeof openBlog>>;

async function afterThreeRuns(blog: Blog) {
  for (let runs = 0; runs < 3; runs++) await blog.run({ offline: true });
  return (await statusOf(blog.workspace)).problems.map(({ message }) => message);
}

describe('a source that answers', () => {
  const feedOf = async (entries: string) => {
    const { url } = await serve(({ headers }, response) =>
      headers['if-none-match']
        ? response.writeHead(304).end()
        : response.writeHead(200, { etag: '"1"' }).end(`<rss><channel><title>News</title>${entries}</channel></rss>`),
    );
    return openBlog({ settings: { approval: 'ask', sources: [{ type: 'feed', url }] } });
  };

  test('with an empty feed is told of, though it would answer "not modified"', async () => {
    const blog = await feedOf('');
    expect([await afterThreeRuns(blog), await blog.levels()]).toEqual([['The feed has no entries.'], ['failure']]);
  });

  test('with a quiet feed is no fault', async () => {
    const blog = await feedOf('<item><title>Old news</title><description>It happened.</description></item>');
    expect(await afterThreeRuns(blog)).toEqual([]);
  });

  test.each([
    ['notes/*.mdx', {}, ['The path matches no file.']],
    ['notes', { 'notes/new.md': Buffer.alloc(9) }, [expect.stringContaining('notes/new.md was not read')]],
    ['notes', { 'notes/queue.md': '---\ndraft: true\n---\nNot yet.' }, [expect.stringContaining('passed over')]],
    ['notes', { 'notes/talk.mp4': Buffer.alloc(9) }, []],
  ])('for the path %s, with %o', async (path, files, problems) => {
    const blog = await openBlog({ settings: { approval: 'ask', sources: [{ type: 'files', path }] }, files });
    expect(await afterThreeRuns(blog)).toEqual(problems);
  });
});

test('each failed post waits until it is settled, whatever else its channel takes', async () => {
  const hook = await hookAnswering(422, 422, 200);
  const blog = await openBlog({ settings: { channels: [hook.channel] } });
  const submit = async (name: string) => {
    blog.write({ [name]: `# On ${name}\n\nWe wrote about ${name}.\n` });
    return (await blog.json('submit', 'blog', name)).runs[0].posts[0].id;
  };
  const [first, second] = [await submit('queues.md'), await submit('caches.md')];
  blog.clock.set(new Date().toISOString());
  await blog.worked(retry(blog.workspace, second, 'test'));
  expect(await statusOf(blog.workspace)).toMatchObject({
    healthy: false,
    pending: [{ id: first, state: 'failed' }],
    incidents: [{ next: `harness-ops retry ${first}` }],
  });
  await cancel(blog.workspace, first, 'test');
  expect(await statusOf(blog.workspace)).toMatchObject({ healthy: true, pending: [] });
});

test('a post that cannot be taken down can be left up', async () => {
  const blog = await openBlog({ settings: { channels: [(await hookAnswering(200, 422)).channel] } });
  const run = await blog.post();
  await expect(unpublishPost(blog.workspace, run.posts[0].id, 'test')).rejects.toThrow();
  await cancel(blog.workspace, run.posts[0].id, 'test');
  expect([await blog.states(run), (await statusOf(blog.workspace)).healthy]).toEqual([['published'], true]);
});

test('a draft that expires twice is told of, with the command that revives it', async () => {
  const blog = await openBlog({ settings: { approval: 'ask' } });
  const expired = async () => {
    const run = await blog.run({ offline: true });
    blog.clock.pass(WEEK + DAY);
    expect(await blog.states(run)).toEqual(['expired']);
    return run;
  };
  const [first, second] = [await expired(), await expired()];
  const { id } = second.posts[0];
  expect((await blog.notices()).filter(({ level }) => level === 'info')).toMatchObject([
    { body: expect.stringContaining('back in the backlog') },
    { body: expect.stringContaining('dropped from the backlog'), next: [{ action: 'retry', id }] },
  ]);
  await expect(approvePost(blog.workspace, id, { by: 'test' })).rejects.toThrow(`harness-ops retry ${id}`);
  expect(await blog.worked(retry(blog.workspace, id, 'test'))).toMatchObject({ outcome: 'awaiting-approval' });
  await expect(retry(blog.workspace, first.posts[0].id, 'test')).rejects.toThrow('taken up the subject');
  await approvePost(blog.workspace, id, { by: 'test' });
  expect([await blog.states(second), blog.list('out').length]).toEqual([['published'], 1]);
});

test('missed slots are in the status and the digest, and a run by hand makes up for them', async () => {
  const blog = quietWorkspace({ schedule: '0 7 * * 3' });
  await (await startScheduler(blog.root, '2026-03-01T00:00Z')).registration.deregister();
  const daemon = await startScheduler(blog.root, '2026-03-16T09:00Z');
  const { workspace } = daemon;
  const slots = '2 slots, from 2026-03-04 07:00 to 2026-03-11 07:00';
  expect((await statusOf(workspace)).problems).toMatchObject([
    { message: expect.stringContaining(slots), next: 'harness-ops run blog' },
  ]);
  await queueDigest(workspace);
  expect((await daemon.notices()).at(-1)?.body).toMatch(new RegExp(`Missed ${slots}.*Still open:\n- blog`, 's'));
  await startCycle(workspace, await loadDomain(workspace, 'blog'));
  await daemon.seconds(2);
  expect(await statusOf(workspace)).toMatchObject({ healthy: true, domains: [{ missed: [{ count: 2 }] }] });
  await daemon.at('2026-03-18T07:00Z');
  expect((await statusOf(workspace)).domains).toMatchObject([{ missed: undefined }]);
});

test('a domain with nothing to do is not ill for a missed slot, until a topic waits or a week has gone unread', async () => {
  const blog = quietWorkspace({ schedule: '0 2 * * *' });
  const daemon = await startScheduler(blog.root, '2026-03-01T01:00Z');
  const { workspace } = daemon;
  const isHealthyAt = async (time: string) => {
    await daemon.at(time);
    return (await statusOf(workspace)).healthy;
  };
  await daemon.at('2026-03-01T02:00Z');
  expect([await isHealthyAt('2026-03-02T20:00Z'), await isHealthyAt('2026-03-06T20:00Z')]).toEqual([true, true]);
  expect([await daemon.notices(), (await statusOf(workspace)).domains]).toMatchObject([
    [],
    [{ missed: [{ count: 5 }] }],
  ]);
  expect(await isHealthyAt('2026-03-08T20:00Z')).toBe(false);

  expect(await isHealthyAt('2026-03-09T02:00Z')).toBe(true);
  await daemon.at('2026-03-10T20:00Z');
  await addOwnTopic(workspace, 'blog', { topic: 'Queues', angle: '' }, 'cli');
  expect([await isHealthyAt('2026-03-10T21:00Z'), await isHealthyAt('2026-03-11T20:00Z')]).toEqual([true, false]);
});
