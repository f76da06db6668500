import { expect, test } from 'vitest';
import { DAY, iso } from '../../core/io/clock.ts';
import { inProcess, testClock } from '../support/in-process.ts';
import { DRAFT, NOTE } from '../support/newsroom.ts';
import { sendJson, serve } from '../support/server.ts';
import { mastodonStandIn } from '../support/services/mastodon.ts';
import { qiitaStandIn } from '../support/services/qiita.ts';
import { FOLDER_BLOG, policy, workspace } from '../support/workspace.ts';
import { plan } from '../support/writing.ts';

const METRICS = 'blog/metrics.jsonl';
const ago = (days: number) => iso(Date.now() - days * DAY);

test('a figure may be quoted while its service answers; after a 500 it is missing, and the draft is blocked', async () => {
  const qiita = await qiitaStandIn();
  const { url } = qiita.add({ created_at: ago(10) });
  let status = 200;
  const plausible = await serve((_, response) => {
    const results = [{ dimensions: [ago(3).slice(0, 10), new URL(url).pathname], metrics: [4821, 3000] }];
    sendJson(response, status, status === 200 ? { results, meta: { total_rows: 1 } } : { error: 'down' });
  });
  const source = { type: 'plausible', site: 'example.com', token: 'plausible-key', base_url: plausible.url };
  const quoting = (label) => ({ output: { ...DRAFT, body: `${DRAFT.body}\n\nOne post had 4,821 views. [${label}]` } });
  const blog = await workspace({
    settings: { sources: [...FOLDER_BLOG.sources, source], channels: [qiita.settings], gate: { reviewer: false } },
    files: { 'notes/queue.md': NOTE, 'recovery-policy.md': policy('gate-blocked | stop | |') },
    answers: {
      strategist: [plan(['Moving the job queue', ['E1', 'E2']]), undefined],
      marketer: [quoting('E2'), quoting('E1')],
    },
  });

  expect(await blog.run('--dry-run')).toMatchObject({ outcome: 'previewed' });
  expect(blog.records(METRICS)).toEqual([]);

  status = 500;
  expect(await blog.run()).toMatchObject({
    outcome: 'blocked',
    failure: { message: expect.stringContaining('4,821') },
  });
  expect(blog.records(METRICS, 'missing')).toMatchObject([
    { source: 'plausible example.com', failure: { message: expect.stringContaining('500') } },
  ]);
  expect(qiita.copies()).toHaveLength(1);
});

const RULE = `\`\`\`rules
- name: low-engagement
  channel: qiita
  posts: 4w
  when: (reactions + comments) / views < 1.5%
  for: 4w
  then: Titles name a concrete problem.
\`\`\`
`;

test('a figure under its threshold for four weeks fires its rule, once, though the Strategist would wait', async () => {
  const qiita = await qiitaStandIn();
  const rows = [35, 21, 7].flatMap((age) => {
    const { url } = qiita.add({ created_at: ago(age) });
    return Array.from({ length: age }, (_, day) => `${url};${ago(day + 1).slice(0, 10)};200;1;0`);
  });
  const blog = await workspace({
    settings: { sources: [{ type: 'metrics', path: 'stats.csv' }], channels: [qiita.settings] },
    prose: RULE,
    files: { 'stats.csv': ['URL;Date;Page views;Likes;Comments', ...rows].join('\r\n') },
    answers: { strategist: { output: { reasoning: 'Wait for more data.', briefs: [] } } },
  });

  expect(await blog.run()).toMatchObject({ code: 0 });
  const { prompt } = blog.api.requests.find(({ role }) => role === 'strategist');
  expect(prompt).toMatch(/now at 0.5% .*Titles name a concrete problem/);
  const recorded = blog.records(METRICS);
  expect(recorded.at(-1)).toMatchObject({ state: 'fired', figures: { posts: 2, views: 5600, reactions: 28 } });

  expect(await blog.run()).toMatchObject({ outcome: 'skipped' });
  expect(blog.roles()).toEqual(['observer', 'strategist']);
  expect(blog.records(METRICS, 'reading')).toEqual(recorded.filter(({ type }) => type === 'reading'));
  // Once for the earlier posts, and once for posts of our own before the first run.
  expect(qiita.requests.filter(({ url }) => url.pathname.endsWith('/authenticated_user/items'))).toHaveLength(2);
  const notices = blog.records('journal.jsonl', 'notice.queued').map(({ notice }) => notice.title);
  expect(notices.filter((title) => title.includes('rule'))).toEqual(['blog: the rule low-engagement has fired']);
});

test("a channel's counts that can no longer be read are missing, and its rule says so", async () => {
  const qiita = await qiitaStandIn();
  qiita.add({ created_at: ago(10), page_views_count: 1000, likes_count: 90, comments_count: 0 });
  const blog = await workspace({ settings: { sources: [], channels: [qiita.settings] }, prose: RULE });

  await blog.run();
  qiita.intercept(() => [500, {}]);
  await blog.run();
  expect(blog.records(METRICS, 'missing')).toMatchObject([{ channel: 'qiita', source: 'channel' }]);
  expect(blog.records(METRICS, 'rule')).toMatchObject([{ state: 'clear', value: 0.09 }, { state: 'no-data' }]);
});

test("a site's pages from before we came give totals by path, fire a rule, and are not written again", async () => {
  const page = (title: string) => `---\ntitle: ${title}\ndate: ${ago(20)}\n---\nText.\n`;
  const blog = await workspace({
    settings: {
      sources: [...FOLDER_BLOG.sources, { type: 'metrics', path: 'stats.csv' }],
      channels: [{ type: 'folder', path: 'out', url: 'https://example.com/posts/{slug}/' }],
    },
    prose: RULE.replace('qiita', 'folder').replace('for: 4w', 'for: 1d'),
    files: {
      'out/queue.md': page('Moving the job queue to PostgreSQL'),
      'out/tips.md': page('Tips\nurl: /guides/tips/'),
      'stats.csv': ['path,date,views,likes,comments', '/posts/queue/,DAY,700,1,0', '/guides/tips,DAY,300,1,0']
        .join('\n')
        .replaceAll('DAY', ago(2).slice(0, 10)),
    },
  });

  expect(await blog.run()).toMatchObject({ outcome: 'skipped' });
  expect(blog.api.requests[0].prompt).toMatch(/under \/posts\/ .* 700 views .* under \/guides\/ .* 300 views/);
  expect(blog.records(METRICS, 'rule')).toMatchObject([{ state: 'fired', figures: { posts: 2, views: 1000 } }]);
});

test('a listing that fails stops no post, and one that the operator resolved spoils no counts', async () => {
  const qiita = await qiitaStandIn();
  const blog = await workspace({
    settings: { channels: [qiita.settings], gate: { reviewer: false } },
    files: { 'recovery-policy.md': policy('unknown-outcome | reconcile | 1 | 10ms') },
  });
  // A send waits while its channel cannot be searched for the post, so that one look is answered.
  const isAboutToSend = () => blog.roles().includes('marketer') && qiita.copies().length === 0;
  const mend = qiita.intercept(({ method }) =>
    method === 'GET' && !isAboutToSend() ? [200, '<title>Maintenance</title>'] : undefined,
  );
  qiita.inject({ kind: 'reply lost after storing' });
  const { posts } = await blog.run();
  expect([posts[0].state, qiita.copies().length]).toEqual(['unknown', 1]);

  mend();
  await blog.cli('resolve', posts[0].id, '--published', '--url', qiita.items[0].url);
  Object.assign(qiita.items[0], { page_views_count: 40 });
  await blog.run();
  expect(qiita.requests.filter(({ url }) => url.pathname.endsWith('/items/'))).toEqual([]);
  expect(blog.records(METRICS, 'reading')).toMatchObject([{ post: posts[0].id, counts: { views: 40 } }]);
});

test("a large Mastodon account is listed over several runs, each leaving most of the server's 300 calls", async () => {
  const clock = testClock();
  const mastodon = await mastodonStandIn(clock);
  for (let count = 0; count < 1700; count++) mastodon.add({ created_at: ago(400) });
  const blog = await workspace({
    settings: { channels: [mastodon.settings] },
    answers: { strategist: { output: { reasoning: 'Nothing is worth it.', briefs: [] } } },
  });
  const { run } = await inProcess(blog.root, clock);
  for (const _ of [1, 2, 3, 4]) {
    await run();
    expect(mastodon.requests.splice(0).length).toBeLessThan(150);
    clock.pass(DAY);
  }
  expect(blog.records(METRICS, 'earlier-posts').map(({ posts }) => posts.length)).toEqual([800, 1600, 1700]);
});
