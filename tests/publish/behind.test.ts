import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { syncNotices } from '../../core/engine/turn.ts';
import { HOUR } from '../../core/io/clock.ts';
import { openTroubles } from '../../core/notices/incidents.ts';
import { adoptPosts } from '../../core/operator/actions/adopt.ts';
import { approvePost } from '../../core/operator/actions/decide.ts';
import { addNote } from '../../core/operator/actions/note.ts';
import { renameChannel, renameDomain } from '../../core/operator/actions/rename.ts';
import { unpublishPost } from '../../core/operator/actions/unpublish.ts';
import { readSent } from '../../core/publish/sent-list.ts';
import { domainJournal, loadDomain } from '../../core/workspace/domain.ts';
import { hookAnswering, openBlog } from '../support/blog.ts';
import { sendJson, serve } from '../support/server.ts';
import { qiitaStandIn } from '../support/services/qiita.ts';
import { strategy } from '../support/workspace.ts';

const FOLDER = { type: 'folder', path: 'out' };
const OFFLINE = { offline: true };

/** A blog on a webhook, which cannot be read back, and on any other channels. */
async function blogWith(others: object[] = [], settings = {}) {
  const hook = await hookAnswering(200);
  const channels = [hook.channel, ...others];
  const blog = await openBlog({ settings: { channels, ...settings } });
  const path = (name: string) => join(blog.root, name);
  const remove = (...names: string[]) => {
    for (const name of names) rmSync(path(name), { recursive: true, force: true });
  };
  return {
    ...blog,
    hook,
    remove,
    move: (from: string, to: string) => renameSync(path(from), path(to)),
    /** Returns the way to restore it. */
    backUp() {
      cpSync(path('data/blog'), path('backup'), { recursive: true });
      return () => {
        remove('data/blog');
        renameSync(path('backup'), path('data/blog'));
      };
    },
    adopt: async (name = 'blog') => adoptPosts(blog.workspace, await loadDomain(blog.workspace, name), 'test'),
    next: async () => (await openTroubles(blog.workspace)).map(({ next }) => next),
  };
}

test('posts that go out in one turn are each listed once', async () => {
  const blog = await blogWith([FOLDER]);
  await blog.run(OFFLINE);
  expect((await readSent(blog.workspace, 'blog')).map(({ channel }) => channel).sort()).toEqual(['folder', 'webhook']);
});

test('state that was deleted holds the domain until its posts are adopted, and then only new notes go out', async () => {
  const blog = await blogWith();
  await blog.post();
  blog.remove('data/blog');
  expect(await blog.run(OFFLINE)).toMatchObject({
    outcome: 'waiting',
    failure: { fix: expect.stringContaining('harness-ops adopt blog') },
  });
  expect(await blog.next()).toEqual([{ action: 'adopt', id: 'blog' }]);
  expect(await blog.dueAt()).toEqual({ runs: Infinity, posts: Infinity });

  expect(await blog.adopt()).toMatchObject([{ channel: 'webhook' }]);
  expect([await blog.next(), (await blog.run(OFFLINE)).outcome]).toEqual([[], 'skipped']);
  expect([(await blog.post()).outcome, blog.hook.requests.length]).toEqual(['published', 2]);
});

test('with the list of sent posts gone too, a channel that can be read back holds every channel', async () => {
  const blog = await blogWith([FOLDER]);
  await blog.post();
  const restore = blog.backUp();
  await blog.post();
  restore();
  blog.remove('.sent');
  expect(await blog.run(OFFLINE)).toMatchObject({ outcome: 'waiting', failure: { class: 'storage' } });
  expect(await blog.adopt()).toMatchObject([{ channel: 'folder', title: 'Offline digest: Note 2' }]);
  await blog.run(OFFLINE);
  expect([blog.hook.requests.length, blog.list('out').length]).toEqual([2, 2]);
});

test.each([
  [[], ['published', 'published']],
  [['.sent'], ['unknown', 'published']],
])('a restored draft that has gone out since is not sent again, having also lost %j', async (lost, states) => {
  const blog = await blogWith([FOLDER], { approval: 'ask' });
  const run = await blog.post();
  const approve = () => approvePost(blog.workspace, run.posts[0].id, { by: 'test' });
  const restore = blog.backUp();
  await approve().then(() => blog.advance());
  restore();
  blog.remove(...lost);
  await approve().then(() => blog.advance());
  await blog.adopt();
  expect([await blog.states(run), blog.hook.requests.length]).toEqual([states, 1]);
  await unpublishPost(blog.workspace, run.posts[1].id, 'test');
  expect(blog.list('out')).toEqual([]);
});

test.each([[[]], [['.sent']]])('a renamed folder is held until its state follows, having lost %j', async (lost) => {
  const blog = await blogWith();
  const { posts } = await blog.post();
  blog.move('domains/blog', 'domains/news');
  blog.remove(...lost);
  expect(await blog.run(OFFLINE, 'news')).toMatchObject({ outcome: 'waiting' });
  expect(await blog.next()).toEqual([{ action: 'rename domain', id: 'blog news' }]);
  await addNote(blog.workspace, 'news', 'We moved house.', 'test');

  await renameDomain(blog.workspace, { from: 'blog', to: 'news', by: 'test' });
  await syncNotices(blog.workspace, await loadDomain(blog.workspace, 'news'));
  expect([await blog.next(), await blog.workspace.store.domains()]).toEqual([[], ['news']]);
  expect((await domainJournal(blog.workspace, 'news').read()).posts).toHaveProperty(posts[0].id);
  await blog.run(OFFLINE, 'news');
  expect(blog.hook.sent().map(({ body }) => body.includes('We moved house.'))).toEqual([false, true]);
});

test('with the state and the list both gone, nothing is sent while the one channel that can be read back is down', async () => {
  const qiita = await qiitaStandIn();
  let isDown = false;
  const front = await serve(async ({ method, url, headers, body }, response) => {
    if (isDown && method === 'GET') return void response.writeHead(503).end();
    const sent = { authorization: String(headers.authorization), 'content-type': 'application/json' };
    const reply = await fetch(qiita.url + url.pathname + url.search, {
      method,
      headers: sent,
      body: body || undefined,
    });
    sendJson(response, reply.status, await reply.json());
  });
  const blog = await blogWith([{ ...qiita.settings, base_url: qiita.settings.base_url.replace(qiita.url, front.url) }]);
  await blog.post();
  blog.remove('data/blog', '.sent');
  isDown = true;
  await blog.run(OFFLINE);
  isDown = false;
  blog.clock.pass(HOUR);
  await blog.advance();
  expect([blog.hook.requests.length, qiita.copies().length]).toEqual([1, 1]);
  expect(await blog.next()).toContainEqual({ action: 'adopt', id: 'blog' });
});

test('domains may share a channel, and a new one is not taken for one that was deleted', async () => {
  const blog = await blogWith([FOLDER]);
  await blog.post();
  blog.write({ 'domains/second/strategy.md': strategy() });
  expect(await blog.run(OFFLINE, 'second')).toMatchObject({ outcome: 'published' });
  blog.remove('domains/blog', 'domains/second');
  const channels = [{ type: 'folder', path: 'elsewhere' }];
  blog.write({ 'domains/third/strategy.md': strategy({ channels }, 'We write for bakers.') });
  expect(await blog.run(OFFLINE, 'third')).toMatchObject({ outcome: 'published' });
});

test('a renamed channel gets its waiting posts, and can take down its old ones, after one command', async () => {
  const blog = await openBlog();
  const first = await blog.post();
  const settings = { approval: 'ask', channels: [FOLDER] };
  blog.write({ 'domains/blog/strategy.md': strategy(settings) });
  const second = await blog.post();
  blog.write({ 'domains/blog/strategy.md': strategy({ ...settings, channels: [{ ...FOLDER, name: 'my site' }] }) });
  await approvePost(blog.workspace, second.posts[0].id, { by: 'test' });
  expect(await blog.states(second)).toEqual(['failed']);
  const unpublish = () => unpublishPost(blog.workspace, first.posts[0].id, 'test');
  await expect(unpublish()).rejects.toThrow('harness-ops rename channel blog folder "my site"');

  await renameChannel(blog.workspace, await blog.domain(), { from: 'folder', to: 'my site', by: 'test' });
  await unpublish();
  expect([await blog.states(first), await blog.states(second)]).toEqual([['unpublished'], ['published']]);
  expect(await openTroubles(blog.workspace)).toEqual([]);
});
