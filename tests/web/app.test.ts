import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tokenOf } from '../../core/operator/setup/web-token.ts';
import { temporaryFolder, writeFiles } from '../support/folders.ts';
import { inProcess } from '../support/in-process.ts';
import { strategy } from '../support/workspace.ts';
import { visitor, withHistory } from './visitor.ts';

describe('the guard', () => {
  async function signedIn() {
    const it = await withHistory(1);
    const { headers } = await it.open(`/?token=${it.token}`, { headers: {} });
    return { ...it, cookie: String(headers.get('set-cookie')).split(';')[0] };
  }

  test('without the token no page says anything, whatever name or address it is asked under', async () => {
    const { open, post, awaiting, token, stateOf } = await withHistory(1);
    const wrong = [
      {},
      { authorization: 'Bearer ' },
      { authorization: `Bearer ${token}x` },
      { host: 'rebound.example' },
    ];
    for (const path of ['/', '/?token=', '/?token=wrong', '/metrics', '/domains/blog', `/posts/${awaiting}`, '/none']) {
      for (const headers of wrong) {
        const page = await open(path, { headers });
        expect([path, page.status, page.headers.get('set-cookie')]).toEqual([path, 401, null]);
        expect(page.source).not.toMatch(/blog|queue/);
      }
    }
    const fields = (await open(`/posts/${awaiting}`)).fieldsOf('approve');
    expect((await post(`/posts/${awaiting}/approve?token=${token}`, fields, {})).status).toBe(401);
    expect(await stateOf(awaiting)).toBe('awaiting approval');
  });

  test("the link's token becomes a cookie and leaves the address", async () => {
    const { open, token, cookie } = await signedIn();
    const { status, headers } = await open(`/domains/blog?days=30&token=${token}`, { headers: {} });
    expect([status, headers.get('location')]).toEqual([303, '/domains/blog?days=30']);
    expect(headers.get('set-cookie')).toMatch(/; HttpOnly; SameSite=Lax$/);
    const home = await open('/', { headers: { cookie } });
    expect(home.status).toBe(200);
    expect(cookie + home.source).not.toContain(token);

    const proxied = await open(`http://localhost//example.com/?token=${token}`, {
      headers: { 'x-forwarded-proto': 'https' },
    });
    expect(proxied.headers.get('location')).toBe('/example.com/');
    expect(proxied.headers.get('set-cookie')).toContain('Secure');
  });

  test('a cookie alone cannot act, and neither can a form on another site or port', async () => {
    const { open, post, cookie, awaiting, stateOf } = await signedIn();
    const fields = (await open(`/posts/${awaiting}`)).fieldsOf('approve');
    const approve = async (sent: typeof fields, headers: object) =>
      (await post(`/posts/${awaiting}/approve`, sent, { cookie, host: 'localhost:7433', ...headers })).status;

    expect(await approve({ ...fields, key: '' }, {})).toBe(403);
    for (const origin of ['http://localhost:3000', 'https://example.com', 'null'])
      expect(await approve(fields, { origin })).toBe(403);
    for (const site of ['same-site', 'cross-site']) expect(await approve(fields, { 'sec-fetch-site': site })).toBe(403);
    expect((await open(`/posts/${awaiting}/approve`, { headers: { cookie } })).status).toBe(404);
    expect(await stateOf(awaiting)).toBe('awaiting approval');

    expect(await approve(fields, { origin: 'http://localhost:7433' })).toBe(303);
    expect(await stateOf(awaiting)).toBe('scheduled');
  });

  test('a made token is private, the same for all who ask at once, and ends every session when deleted', async () => {
    const { open, workspace, root, cookie, token } = await signedIn();
    const file = join(root, 'data/.web-token');
    rmSync(file);
    const tokens = new Set(await Promise.all([1, 2, 3].map(() => tokenOf(workspace))));
    expect([tokens.size, tokens.has(token), statSync(file).mode & 0o777]).toEqual([1, false, 0o600]);
    expect((await open('/', { headers: { cookie } })).status).toBe(401);
  });

  test('an empty token file lets nobody in, and tells a stranger nothing', async () => {
    const { open, root } = await withHistory(1);
    writeFiles(root, { 'data/.web-token': '\n' });
    const page = await open('/?token=', { headers: {} });
    expect(page.status).toBe(500);
    expect(page.source).not.toContain(root);
  });

  test('/healthz is open, and says only whether all is well', async () => {
    const { open, configure } = await withHistory(1);
    expect(await open('/healthz', { headers: {} })).toMatchObject({ status: 200, source: 'ok\n' });
    configure('schedule:', 'schedul:');
    expect(await open('/healthz', { headers: {} })).toMatchObject({ status: 503, source: 'unhealthy\n' });
  });

  test('a form of any size is not held in memory', async () => {
    const { act, awaiting } = await withHistory(1);
    expect((await act(awaiting, 'edit', { text: 'x'.repeat(5_000_000) })).status).toBe(413);
  });
});

describe('pages', () => {
  test('every link leads to a page with one heading, no script, no inline style and a strict policy', async () => {
    const { open } = await withHistory(4);
    const paths = new Set(['/']);
    for (const path of paths) {
      const page = await open(path);
      expect([path, page.status, page.all('h1').length]).toEqual([path, 200, 1]);
      expect(page.all('script, style, [style]')).toEqual([]);
      expect(page.texts('main')[0]).not.toMatch(/undefined|NaN|\[object/);
      expect(page.headers.get('content-security-policy')).toMatch(
        /^default-src 'none'; style-src 'self'; img-src 'self';/,
      );
      for (const link of page.all('a[href^="/"]')) paths.add(link.getAttribute('href'));
      for (const link of page.all('a[href^="#"]')) expect(page.all(link.getAttribute('href'))).toHaveLength(1);
    }
    expect([...paths].join()).toMatch(/\/calls\/\d/);
    for (const path of ['/posts/p-none', '/runs/r-none', '/proposals/e-none', '/domains/..%2Fdata', '/posts/__proto__'])
      expect([path, (await open(path)).status]).toEqual([path, 404]);
  });

  test('home begins with what waits, by title, the oldest first', async () => {
    const home = await (await withHistory()).open('/');
    expect(home.texts('h1')).toEqual(['2 decisions wait for you']);
    expect(home.texts('section:first-of-type .title')).toEqual([
      'The search index was waiting, not working',
      'One less server: a simpler billing export',
    ]);
  });

  test('a workspace that has never run has pages, under any name of a domain', async () => {
    const root = temporaryFolder({ 'domains/日記 "#1"/strategy.md': strategy() });
    const { open } = await visitor((await inProcess(root)).workspace);
    const home = await open('/');
    expect(home.texts('h1')).toEqual(['Nothing waits for you']);
    expect((await open(home.all('nav a')[0].getAttribute('href'))).texts('h1')).toEqual(['日記 "#1"']);
    expect((await open('/metrics')).source).toContain('harness_ops_pending{domain="日記 \\"#1\\""} 0\n');
  });

  test('broken settings and damaged journals are shown, and take no other page down', async () => {
    const { open, configure, root, read, awaiting } = await withHistory(3, { blog: 'en', techo: 'ja' });
    writeFiles(root, { 'data/blog/metrics.jsonl': `damaged\n${read('data/blog/metrics.jsonl')}{}\n` });
    expect((await open('/domains/blog')).texts('[aria-label=Metrics] .notice')[0]).toContain('metrics.jsonl');
    configure('schedule:', 'schedul:');
    writeFiles(root, { 'data/techo/journal.jsonl': `damaged\n${read('data/techo/journal.jsonl')}` });

    const home = await open('/');
    expect([home.texts('.health'), home.texts('.card .badge')]).toEqual([
      ['2 domains cannot be read.'],
      ['unreadable', 'unreadable'],
    ]);
    const blog = await open('/domains/blog');
    expect(blog.texts('.notice')[0]).toContain('schedul');
    expect(blog.all('[aria-label=Runs] li')).toHaveLength(3);
    expect((await open('/domains/techo')).texts('.notice')).toEqual([expect.stringContaining('is damaged')]);
    expect((await open(`/posts/${awaiting}`)).status).toBe(200);
    expect((await open('/metrics')).source).toContain('harness_ops_domain_readable{domain="techo"} 0');
  });

  test('/metrics is Prometheus text under one prefix', async () => {
    const { source, headers } = await (await withHistory()).open('/metrics');
    expect(headers.get('content-type')).toContain('text/plain; version=0.0.4');
    for (const line of source.trimEnd().split('\n'))
      expect(line).toMatch(/^(# (HELP|TYPE) harness_ops_\w+ .+|harness_ops_\w+(\{(\w+="[^"]*",?)+\})? [\d.]+)$/);
    expect(source).toContain('harness_ops_posts{domain="blog",channel="site",state="blocked"} 1\n');
    expect(source).toContain('harness_ops_budget_usd{period="day"} 20\n');
  });
});

describe('actions', () => {
  test('approving only records and wakes the domain, and twice publishes once', async () => {
    const { open, post, awaiting, woken, work, root, read, stateOf } = await withHistory(2);
    const fields = (await open(`/posts/${awaiting}`)).fieldsOf('approve');
    const replies = await Promise.all([1, 2].map(() => post(`/posts/${awaiting}/approve`, fields)));
    expect(replies.map(({ headers }) => headers.get('location'))).toEqual([`/posts/${awaiting}`, `/posts/${awaiting}`]);
    expect([await stateOf(awaiting), woken[0]]).toEqual(['scheduled', 'blog']);
    await work();
    expect([await stateOf(awaiting), readdirSync(join(root, 'out/blog')).length]).toEqual(['published', 1]);
    expect(read('data/blog/journal.jsonl').match(/"by":"web"/g)).toHaveLength(1);
  });

  test('a page left open cannot approve a text that it did not show', async () => {
    const { open, post, act, awaiting, work, stateOf } = await withHistory(1);
    const stale = (await open(`/posts/${awaiting}`)).fieldsOf('approve');
    await act(awaiting, 'edit', { text: '# Another title\r\n\r\nOther words.' });
    await work();
    const refused = await post(`/posts/${awaiting}/approve`, stale);
    expect([refused.status, refused.texts('[role=alert]')[0]]).toEqual([409, expect.stringContaining('has changed')]);
    expect((await post(`/posts/${awaiting}/approve`)).status).toBe(400);
    expect((await post(`/proposals/${awaiting}/approve`)).status).toBe(404);
    expect(await stateOf(awaiting)).toBe('awaiting approval');
  });

  test("whatever refuses an edit, the operator's text comes back", async () => {
    const { act, post, awaiting, configure } = await withHistory(1);
    const keeps = (page, text) => expect(page.source).toContain(`required>\n${text}</textarea>`);
    const unparsed = await act(awaiting, 'edit', { text: '---\ntitle: Unclosed\n</textarea>一時間かけた' });
    expect(unparsed.status).toBe(400);
    keeps(unparsed, '---\ntitle: Unclosed\n&lt;/textarea&gt;一時間かけた');
    keeps(await act(awaiting, 'edit', { text: 'Too late.', version: 'older' }), 'Too late.');
    keeps(await post('/posts/p-gone/edit', { text: 'Forgotten.', version: 'v' }), 'Forgotten.');
    configure('schedule:', 'schedul:');
    keeps(await act(awaiting, 'edit', { text: 'Bad settings.' }), 'Bad settings.');
  });

  test('a waiver from an old page does not fall on the finding that has since taken its number', async () => {
    const { open, post, act, blocked, work, stateOf, clock } = await withHistory(2);
    await act(blocked, 'edit', { text: '# Figures\n\nIt took 777 ms. [E1]\n\nThen it took 888 ms. [E1]' });
    await work();
    const fields = { ...(await open(`/posts/${blocked}`)).fieldsOf('waive'), reason: 'I measured it' };
    expect((await post(`/posts/${blocked}/waive`, fields)).status).toBe(400);
    expect((await post(`/posts/${blocked}/waive`, { ...fields, finding: '1' })).status).toBe(303);
    await work();
    clock.pass(60_000);
    expect((await post(`/posts/${blocked}/waive`, { ...fields, finding: '1' })).status).toBe(409);
    const page = await open(`/posts/${blocked}`);
    expect([page.texts('mark.warning'), page.texts('mark.critical')]).toEqual([['777 ms'], ['888 ms']]);
    expect(await stateOf(blocked)).toBe('blocked');
  });

  test('a page waits for work that is under way, and not for work that nobody has taken up', async () => {
    const { open, act, awaiting, clock } = await withHistory(1);
    await act(awaiting, 'edit', { text: 'Other words.' });
    expect((await open(`/posts/${awaiting}`)).all('meta[http-equiv=refresh]')).toHaveLength(1);
    clock.pass(60_000);
    const page = await open(`/posts/${awaiting}`);
    expect(page.all('meta[http-equiv=refresh]')).toEqual([]);
    expect((await open(page.all('.notice a')[0].getAttribute('href'))).texts('button')).toContain('Retry');
  });

  test('a draft whose artifacts are gone says so, and can still be rejected', async () => {
    const { open, act, root, awaiting, stateOf } = await withHistory(1);
    rmSync(join(root, 'data/blog/artifacts'), { recursive: true });
    expect((await open(`/posts/${awaiting}`)).texts('.notice')[0]).toContain('has expired or was deleted');
    await act(awaiting, 'reject');
    expect(await stateOf(awaiting)).toBe('rejected');
  });
});
