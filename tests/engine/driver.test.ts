import { expect, test } from 'vitest';
import { unpublishPost } from '../../core/operator/actions/unpublish.ts';
import { backOff } from '../../core/recovery/back-off.ts';
import { domainJournal } from '../../core/workspace/domain.ts';
import { hookAnswering, openBlog } from '../support/blog.ts';
import { serve } from '../support/server.ts';
import { strategy } from '../support/workspace.ts';

const FILE = 'domains/blog/strategy.md';
const HOUR = 3_600_000;

/** A blog whose strategy is replaced by `text` while the Marketer writes. */
async function editedInMidRun(text: string) {
  const blog = await openBlog();
  blog.answers.marketer = () => void blog.write({ [FILE]: text });
  return blog;
}

test('a run goes on under settings that were edited in the middle of it, and pays for no step twice', async () => {
  const blog = await editedInMidRun(strategy({ approval: 'ask' }));
  expect(await blog.run()).toMatchObject({ outcome: 'awaiting-approval' });
  expect(blog.list('out')).toEqual([]);
  expect(blog.roles()).toEqual(['observer', 'strategist', 'marketer', 'reviewer']);
});

test('a strategy that breaks in the middle of a run holds the run until it is mended', async () => {
  const blog = await editedInMidRun(strategy({ schedule: 'at seven' }));
  const run = await blog.run();
  expect(run).toMatchObject({ outcome: 'waiting', failure: { message: expect.stringContaining(`${FILE}:2`) } });
  expect([blog.list('out'), await blog.notices()]).toEqual([[], []]);
  blog.write({ [FILE]: strategy() });
  expect(await blog.states(run)).toEqual(['published']);
  expect(blog.roles()).toEqual(['observer', 'strategist', 'marketer', 'reviewer']);
});

test('a channel that is taken out while another is being sent to gets nothing', async () => {
  const first = await serve((_, response) => {
    blog.write({ [FILE]: strategy({ channels: [kept] }) });
    response.end();
  });
  const kept = { type: 'webhook', name: 'kept', url: first.url };
  const removed = await hookAnswering(200);
  const blog = await openBlog({ settings: { channels: [kept, removed.channel] } });
  expect(await blog.states(await blog.post())).toEqual(['published', 'failed']);
  expect(removed.sent()).toEqual([]);
});

test('an unpublish that meets a passing failure is retried by the policy', async () => {
  const hook = await hookAnswering(200, 503, 200);
  const blog = await openBlog({ settings: { channels: [hook.channel] } });
  const run = await blog.post();
  await expect(unpublishPost(blog.workspace, run.posts[0].id, 'test')).rejects.toMatchObject({ class: 'transient' });
  expect(await blog.states(run)).toEqual(['published']);
  blog.clock.pass(HOUR);
  expect(await blog.states(run)).toEqual(['unpublished']);
  expect(hook.requests).toHaveLength(3);
  expect(blog.records('blog/journal.jsonl', 'post.unpublished')).toMatchObject([{ by: 'test' }]);
});

test('an unpublish that is refused is an incident, and is tried again only when the operator asks', async () => {
  const hook = await hookAnswering(200, 422, 200);
  const blog = await openBlog({ settings: { channels: [hook.channel] } });
  const run = await blog.post();
  const unpublish = () => unpublishPost(blog.workspace, run.posts[0].id, 'test');
  await expect(unpublish()).rejects.toMatchObject({ class: 'rejected' });
  blog.clock.pass(HOUR);
  expect(await blog.states(run)).toEqual(['published']);
  expect((await blog.notices()).at(-1)?.body).toContain('Gave up on taking post');
  await unpublish();
  expect([await blog.states(run), (await blog.levels()).at(-1)]).toEqual([['unpublished'], 'recovery']);
});

test('an unpublish that is killed in flight is finished by the next turn', async () => {
  const hook = await serve((_, response) =>
    hook.requests.length === 2 ? command.child.kill('SIGKILL') : response.end(),
  );
  const blog = await openBlog({ settings: { channels: [{ type: 'webhook', url: hook.url }] } });
  const run = await blog.post();
  const command = blog.start('unpublish', run.posts[0].id);
  await command.ended;
  expect(await blog.states(run)).toEqual(['unpublished']);
  expect(hook.requests).toHaveLength(3);
});

test('a run of a kind that this release lacks fails, and is an incident', async () => {
  const blog = await openBlog();
  const prose = await blog.workspace.store.artifacts('blog').put('');
  const journal = domainJournal(blog.workspace, 'blog');
  await journal.transact(() => [{ type: 'run.started', run: 'r-00000000', kind: 'juggle', prose }]);
  await blog.advance();
  expect(await blog.notices()).toMatchObject([{ level: 'failure', body: expect.stringContaining('kind "juggle"') }]);
});

test('upkeep waits twice as long each time, up to a minute', () => {
  expect([1, 2, 3, 7, 2000].map((failures) => backOff(failures))).toEqual([1000, 2000, 4000, 60_000, 60_000]);
});
