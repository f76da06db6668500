import { expect, test } from 'vitest';
import { collected, type Item } from '../../core/content/evidence.ts';
import { startWeeklyRecheck } from '../../core/engine/weekly-recheck.ts';
import { DAY, WEEK } from '../../core/io/clock.ts';
import { revisePost } from '../../core/operator/actions/amend.ts';
import { reject } from '../../core/operator/actions/decide.ts';
import { recheckPosts } from '../../core/operator/views/recheck.ts';
import { Reader } from '../../core/runs/recheck/reader.ts';
import { readPage } from '../../core/sources/read-page.ts';
import { loadDomain } from '../../core/workspace/domain.ts';
import { wordFiles, zip } from '../sources/documents/making.ts';
import type { ApiRequest } from '../support/api.ts';
import { repeatedSteps, runDoomed } from '../support/crash.ts';
import { eventually, startDaemon } from '../support/daemon.ts';
import { testClock } from '../support/in-process.ts';
import { allGone } from '../support/processes.ts';
import { evidenceIn } from '../support/reviewing.ts';
import { serve } from '../support/server.ts';
import { BY, writersDesk } from '../support/writing.ts';

const costs = (price: number) => `The Pro plan costs $${price} a month.`;
const html = (body: string, title = 'Plans') => `<html><title>${title}</title><body><p>${body}</p></body></html>`;

/** Writes the price that its evidence gives, in the language that it is asked for. */
function marketer({ prompt }: ApiRequest) {
  const item = evidenceIn(prompt).find(({ text }) => text.includes('plan costs'));
  const price = Number(/\$(\d+)/.exec(item?.text ?? '')?.[1]);
  const [title, sentence] = / in Portuguese/.test(prompt)
    ? ['Quanto custa o plano', `O plano Pro custa $${price} por mês.`]
    : ['What the plan costs', costs(price)];
  return { output: { title, body: `${sentence} [${item?.id}]` } };
}

/** A post on a price, from `notes/queue.md` unless `settings` has other sources. */
async function blog(settings: object = {}, clock = testClock()) {
  const desk = await writersDesk({ settings, files: { 'notes/queue.md': costs(20) }, answers: { marketer } }, clock);
  const domain = await loadDomain(desk.workspace, 'blog');
  return {
    ...desk,
    async publish() {
      const run = await desk.run();
      expect(run, JSON.stringify(run)).toMatchObject({ outcome: 'published' });
      return run.posts[0].id;
    },
    recheck: () => recheckPosts(desk.workspace, domain),
    texts: (folder = 'out') => desk.list(folder).map((name) => desk.read(`${folder}/${name}`)),
    /** Returns the roles that were called. */
    async later(time = WEEK) {
      const calls = desk.roles().length;
      desk.clock.pass(time);
      await startWeeklyRecheck(desk.workspace, domain);
      await desk.advance();
      return desk.roles().slice(calls);
    },
  };
}

async function site(body: string) {
  const page = { status: 200, body };
  const { url } = await serve((_, response) => response.writeHead(page.status).end(page.body));
  return Object.assign(page, { url });
}

test('a changed page is put to the operator once, under approval: auto, and nothing else is', async () => {
  const page = await site(html(costs(20)));
  const it = await blog({ sources: [{ type: 'page', url: page.url }], gate: { reviewer: true } });
  const post = await it.publish();
  for (const harmless of [
    { status: 503 },
    { status: 200, body: html('Please sign in to go on.', 'Sign in') },
    { body: html('Now in beta.</p><ul><li>The <b>Pro</b> plan\ncosts $20 a month</li></ul><p>') },
  ]) {
    Object.assign(page, harmless);
    expect(await it.later()).toEqual([]);
    expect((await it.recheck()).stale).toEqual([]);
  }

  page.body = html(costs(25));
  expect(await it.json('recheck', 'blog')).toMatchObject({
    stale: [{ post, sentence: costs(20), quote: costs(20), now: costs(25) }, { sentence: 'What the plan costs' }],
    code: 0,
  });
  expect(await it.later(DAY)).toEqual([]);
  expect(await it.later()).toEqual(['marketer', 'reviewer']);
  expect(it.texts()).toEqual([expect.stringContaining('$20')]);
  const sideBySide = `Old: ${costs(20)} [E1]\nNew: ${costs(25)} [E1]`;
  expect((await it.notices()).at(-1)).toMatchObject({ level: 'decision', body: expect.stringContaining(sideBySide) });
  expect((await it.cli('show', post)).stdout).toContain(`now says: ${costs(25)}\n\n${sideBySide}`);

  await reject(it.workspace, post, BY);
  page.body = html(`${costs(25)} Ask us for more.`);
  expect(await it.later()).toEqual([]);
  page.body = html(costs(30));
  expect(await it.later()).toEqual(['marketer', 'reviewer']);
  await it.approve(post);
  expect(it.texts()).toEqual([expect.stringContaining('$30')]);
  expect((await it.recheck()).stale).toEqual([]);
});

test('one edition is asked about, and the other follows its approval', async () => {
  const channels = [
    { type: 'folder', name: 'en', path: 'out' },
    { type: 'folder', name: 'pt', path: 'pt', language: 'pt' },
  ];
  const it = await blog({ channels });
  const post = await it.publish();
  it.write({ 'notes/queue.md': 'Moved.', 'notes/plans.md': costs(20) });
  expect((await it.recheck()).stale).toEqual([]);
  it.write({ 'notes/queue.md': costs(25) });
  expect((await it.recheck()).stale).toHaveLength(2);
  expect(await it.later()).toEqual(['marketer']);
  await it.approve(post);
  await it.advance();
  expect([...it.texts(), ...it.texts('pt')]).toEqual([expect.stringContaining('$25'), expect.stringContaining('$25')]);
  expect((await it.notices()).filter(({ level }) => level === 'decision')).toHaveLength(1);
  expect((await it.recheck()).stale).toEqual([]);
});

test('an update that waits holds up no run, and still asks once it is revised', async () => {
  const it = await blog({ max_pending: 1 });
  const post = await it.publish();
  it.write({ 'notes/queue.md': costs(25) });
  await it.later();
  expect((await it.run()).reason ?? '').not.toContain('max_pending');
  it.answers.marketer = { output: { title: 'What Pro costs', body: `${costs(25)} [E1]` } };
  await it.work(revisePost(it.workspace, post, 'Name the plan in the title.', BY));
  expect((await it.open(post)).draft).toMatchObject({
    status: 'awaiting-approval',
    version: { title: 'What Pro costs' },
  });
  expect((await it.notices()).at(-1)?.body).toContain(`now says: ${costs(25)}`);
});

test('a change behind a post that its channel cannot update is told of once, with no model call', async () => {
  const it = await blog({ channels: [{ type: 'command', command: 'cat > sent' }] });
  await it.publish();
  it.write({ 'notes/queue.md': costs(25) });
  expect([await it.later(), await it.later()]).toEqual([[], []]);
  const told = (await it.notices()).filter(({ title }) => title.endsWith('has changed'));
  expect(told).toMatchObject([
    { level: 'info', body: expect.stringMatching(/now says: .*\$25.*cannot be changed on/s) },
  ]);
});

test('an article that the operator submitted rests on no source, and is left alone', async () => {
  const it = await blog();
  it.write({ 'own.md': `# Our prices\n\n${costs(20)}\n` });
  await it.submit('own.md');
  it.write({ 'notes/queue.md': costs(25) });
  expect([await it.later(), await it.recheck()]).toEqual([[], { stale: [], read: 0, unread: [] }]);
  expect(it.texts()).toEqual([expect.stringContaining('$20')]);
});

test('an entry that is edited has changed, and one that has left its feed has not', async () => {
  const rss = (id: string, text: string) =>
    `<rss><channel><item><guid>${id}</guid><title>Plans</title><description>${text}</description></item></channel></rss>`;
  const feed = await site(rss('a', costs(20)));
  const it = await blog({ sources: [{ type: 'feed', url: feed.url }] });
  await it.publish();
  feed.body = rss('b', costs(25));
  expect(await it.recheck()).toMatchObject({ stale: [], unread: [{ why: 'It has left its feed.' }] });
  feed.body = rss('a', costs(25));
  expect((await it.recheck()).stale).toMatchObject([{ now: costs(25) }]);
});

test("a topic's address is read again, and a change that needs no update is told of once", async () => {
  const page = await site(html(costs(20)));
  const it = await blog({ sources: [] }, testClock(new Date().toISOString()));
  await it.cli('backlog', 'blog', '--add', 'Moving the job queue to PostgreSQL', '--url', page.url);
  await it.publish();
  page.body = html('Our Pro plan costs $20 each month.');
  expect([await it.later(8 * DAY), await it.later()]).toEqual([['marketer'], []]);
  const told = (await it.notices()).filter(({ title }) => title.endsWith('has changed'));
  expect(told).toMatchObject([{ level: 'info', body: expect.stringContaining('now says: Our Pro plan') }]);
});

test("a document, a researched page and an entry's page are each read by the rules that they first were", async () => {
  const [page, feed] = [await site(html(costs(25))), await site('<rss><channel></channel></rss>')];
  const sources = [
    { type: 'files', path: 'notes' },
    { type: 'feed', name: 'news', url: feed.url, full_text: true },
  ];
  const it = await blog({ sources, research: { allow: ['127.0.0.1'] } });
  it.write({ 'notes/plans.docx': zip(wordFiles(`<w:p><w:r><w:t>${costs(25)}</w:t></w:r></w:p>`)) });
  const domain = await loadDomain(it.workspace, 'blog');
  const old = (source: string, item: Partial<Item>) =>
    collected({ key: 'a', text: costs(20), ...item }, { source, kind: 'item', own: false });
  const now = { parts: [{ text: costs(25) }] };
  const reader = new Reader(it.workspace, domain);
  expect(await reader.read(old('since renamed', { path: 'notes/plans.docx' }))).toMatchObject(now);
  expect(await reader.read(old('research', { fetched: { url: page.url, by: 'researcher' } }))).toMatchObject(now);
  // Neither a Marketer nor a feed may lead to a private address.
  for (const source of ['web', 'news']) expect(await reader.read(old(source, { url: page.url }))).toBeUndefined();

  const onLoopback = new Reader(it.workspace, domain, (url) => readPage(url, { untrusted: false }));
  expect(await onLoopback.read(old('news', { url: page.url }))).toMatchObject(now);
  expect(await onLoopback.read(old('news', { url: page.url, text: 'Pro is yours for $20.' }))).toBeUndefined();
});

test('a claim that the post dates is left alone', async () => {
  const it = await blog({ gate: { reviewer: true } });
  it.write({ 'notes/queue.md': `Prices in March. ${costs(20)}` });
  it.answers.marketer = { output: { title: 'What it cost', body: 'In March the Pro plan cost $20 a month. [E1]' } };
  await it.publish();
  it.write({ 'notes/queue.md': `Prices in April. ${costs(25)}` });
  expect(await it.recheck()).toEqual({ stale: [], read: 1, unread: [] });
});

test('a daemon that is killed while the update is reviewed drafts it once, and asks once', async () => {
  const it = await blog({ gate: { reviewer: true } }, testClock(new Date(Date.now() - 8 * DAY).toISOString()));
  const post = await it.publish();
  it.write({ 'notes/queue.md': costs(25) });
  const onStart = (child: { kill(signal: 'SIGKILL'): unknown }) => {
    it.answers.reviewer = () => void child.kill('SIGKILL');
  };
  const first = await runDoomed(String(process.env.HARNESS_OPS_TEST_BIN), it.root, ['daemon'], { onStart });
  await allGone(first.children);
  it.answers.reviewer = undefined;

  const daemon = await startDaemon(it);
  await eventually(async () =>
    expect((await it.notices()).filter(({ level }) => level === 'decision')).toHaveLength(1),
  );
  await daemon.stop();
  expect(it.prompts('marketer')).toHaveLength(2);
  expect(repeatedSteps(it.records())).toEqual([]);
  expect((await it.open(post)).draft.status).toBe('awaiting-approval');
  expect(it.texts()).toEqual([expect.stringContaining('$20')]);
});
