import { expect, test } from 'vitest';
import { editPost } from '../../core/operator/actions/amend.ts';
import { rejectPost } from '../../core/operator/actions/decide.ts';
import { retry } from '../../core/operator/actions/recover.ts';
import { recentCoverage } from '../../core/runs/cycle/plan/coverage.ts';
import { domainJournal } from '../../core/workspace/domain.ts';
import { serve } from '../support/server.ts';
import { qiitaStandIn } from '../support/services/qiita.ts';
import { BY, png, staticSite, writersDesk } from '../support/writing.ts';

const ARTICLE = '# My café rota\n\nI cut our build from 14 minutes to 6.\n\nIt was worth the effort.\n';
const NO_CLI = { agent: { command: 'no-such-program' } };

test('an article goes out with no model and no CLI, with warnings for its facts, and its brackets as written', async () => {
  const text =
    '# Silencing [E501]\n\nI cut 14 warnings. See [E1] and [E501].\n\n<!-- ask legal -->\n\n`<!-- kept -->`\n';
  const desk = await writersDesk({ harness: NO_CLI, settings: { gate: {} }, files: { 'a.md': text } });
  const { runs, code } = await desk.json('submit', 'blog', 'a.md');
  expect({ code, runs }).toMatchObject({
    code: 0,
    runs: [{ outcome: 'published', cost_usd: 0, posts: [{ state: 'published' }] }],
  });
  const page = desk.read('out/silencing-e501.md');
  expect(page).toContain('See [E1] and [E501].');
  expect(page).toContain('Silencing [E501]');
  expect(page).toContain('`<!-- kept -->`');
  expect(page).not.toContain('ask legal');
  const { report } = await desk.open(runs[0].posts[0].id);
  expect(report.findings).toContainEqual(expect.objectContaining({ severity: 'WARNING', kind: 'number' }));
  expect(recentCoverage(await desk.state(), [], Date.now())).toMatchObject([
    { title: expect.stringContaining('Silencing') },
  ]);
});

test('submitted twice, at once or saved another way, it is posted once and the first run is reported', async () => {
  const crlf = ARTICLE.replaceAll('\n', '\r\n');
  const files = {
    'a.md': ARTICLE,
    'crlf.md': `\ufeff${crlf}\r\n`,
    'utf16.md': Buffer.from(`\ufeff${crlf}`, 'utf16le'),
    'mac.md': ARTICLE.normalize('NFD').replaceAll('\n', '\r').trimEnd(),
  };
  const desk = await writersDesk({ files });
  const started = await Promise.all(Object.keys(files).map((name) => desk.startSubmitting(name)));
  expect(new Set(started.map(({ run }) => run)).size).toBe(1);
  const first = await desk.work(started[0]);
  expect(await desk.submit('utf16.md')).toEqual(first);
  expect(desk.list('out')).toEqual(['my-cafe-rota.md']);

  await domainJournal(desk.workspace, 'blog').transact(() =>
    Array.from({ length: 50 }, (_, n) => `r-${n}`).flatMap((run) => [
      { type: 'run.started', run, kind: 'cycle', prose: '' },
      { type: 'run.ended', run, end: { ending: 'skipped', reason: 'Nothing is new.' }, cost_usd: 0 },
    ]),
  );
  expect((await desk.state()).runs[String(first.id)]).toBeUndefined();
  expect(await desk.submit('a.md')).toMatchObject({ id: first.id, outcome: 'published', posts: first.posts });
});

test('a changed file replaces a submission that was never sent, and points to update once one was', async () => {
  const files = { 'a.md': ARTICLE, 'b.md': ARTICLE.replace('6', '7'), 'c.md': ARTICLE.replace('6', '8') };
  const desk = await writersDesk({ settings: { approval: 'ask' }, files });
  const [old] = (await desk.submit('a.md')).posts;
  const unworked = await desk.startSubmitting('c.md');
  const { outcome, posts } = await desk.submit('b.md');
  expect(outcome).toBe('awaiting-approval');
  expect(await desk.work(unworked)).toMatchObject({ outcome: 'skipped', posts: [] });
  await expect(desk.approve(old.id)).rejects.toThrow('rejected');
  await expect(editPost(desk.workspace, old.id, await desk.file('c.md'), BY)).rejects.toThrow('submit its file again');
  await desk.approve(posts[0].id);
  expect(desk.read('out/my-cafe-rota.md')).toContain('to 7');
  await expect(desk.submit('c.md')).rejects.toThrow(`harness-ops update ${posts[0].id}`);
  expect(desk.list('out')).toHaveLength(1);
});

test('an article that was blocked, or whose run failed, is tried afresh when it is submitted again', async () => {
  let status = 404;
  const web = await serve((_, response) => response.writeHead(status).end());
  const desk = await writersDesk({
    settings: { prepare: 'test -e mended' },
    files: { 'a.md': `# Links\n\nRead [this](${web.url}/page).` },
  });
  const failed = await desk.submit('a.md');
  desk.write({ mended: '' });
  const blocked = await desk.submit('a.md');
  status = 200;
  const published = await desk.submit('a.md');
  expect([failed, blocked, published].map(({ outcome }) => outcome)).toEqual(['failed', 'blocked', 'published']);
  await expect(retry(desk.workspace, String(failed.id), 'test')).rejects.toThrow('nothing to retry');
  expect((await desk.open(blocked.posts[0].id)).draft.status).toBe('rejected');
  expect((await desk.submit('a.md')).id).toBe(published.id);
});

test('a canonical address that is added to a waiting article is not passed over', async () => {
  const files = { 'a.md': ARTICLE, 'b.md': `---\ncanonical_url: https://example.com/rota\n---\n${ARTICLE}` };
  const desk = await writersDesk({ settings: { approval: 'ask' }, files });
  await desk.submit('a.md');
  const { posts } = await desk.submit('b.md');
  expect((await desk.open(posts[0].id)).content.canonical).toBe('https://example.com/rota');
});

test('a rejected article can be submitted again', async () => {
  const desk = await writersDesk({ settings: { approval: 'ask' }, files: { 'a.md': ARTICLE } });
  const first = await desk.submit('a.md');
  await rejectPost(desk.workspace, first.posts[0].id, BY);
  const second = await desk.submit('a.md');
  expect(second.outcome).toBe('awaiting-approval');
  expect(second.id).not.toBe(first.id);
});

test('a secret, a dead link, a missing image, here or on the web, and a limit still block', async () => {
  const web = await serve((_, response) => response.writeHead(404).end());
  const qiita = await qiitaStandIn();
  const desk = await writersDesk({ settings: { channels: [{ type: 'folder', path: 'out' }, qiita.settings] } });
  const cases = [
    ['secret', `# Keys\n\nMy token is ${qiita.settings.token} today.`],
    ['dead-link', `# Links\n\nRead [this](${web.url}/gone).`],
    ['image', '# Pictures\n\n![A chart](nowhere.png)'],
    ['dead-link', `# Far pictures\n\n![A chart](${web.url}/gone.png)`],
    ['limit', `# ${'Long '.repeat(60)}\n\nText.`],
  ];
  for (const [kind, text] of cases) {
    desk.write({ 'a.md': text });
    expect(await desk.submit('a.md')).toMatchObject({
      outcome: 'blocked',
      failure: { message: expect.stringMatching(`^${kind}`) },
    });
  }
  expect([desk.list('out'), qiita.items]).toEqual([[], []]);
});

test("the file's own images go with it, under safe names, and a cross-post gets their addresses", async () => {
  const [site, qiita] = await Promise.all([staticSite(), qiitaStandIn()]);
  const files = {
    'drafts/a.md':
      '---\ntitle: Charts\ncover: ../art/Top.PNG\n---\n![One](img/My%20Chart.png)\n\n![Two][two]\n\n[two]: <./old/my chart.png>\n',
    'drafts/img/My Chart.png': png('one'),
    'drafts/old/my chart.png': png('two'),
    'art/Top.PNG': png('top'),
    'fake.md': '# Fake\n\n![Secrets](harness.yaml)',
  };
  const desk = await writersDesk({ settings: { channels: [site.channel, qiita.settings] }, files });
  expect((await desk.submit('drafts/a.md')).outcome).toBe('published');
  const shown = Array.from(qiita.items[0].body.matchAll(/!\[\w+\]\((.*?)\)/g), ([, url]) =>
    url.replace(site.url, 'out'),
  );
  expect(shown.map((path) => desk.read(path).slice(-3))).toEqual(['one', 'two']);
  expect(desk.read('out/charts/index.md')).toMatch(/image: "?\.\/top.png/);
  await expect(desk.submit('fake.md')).rejects.toThrow('harness.yaml is not a PNG');
});

test("a tutorial's links to the reader's machine are not fetched, and are no finding", async () => {
  const server = await serve((_, response) => response.writeHead(404).end());
  const text = `# Running it\n\nOpen ${server.url.replace('127.0.0.1', 'localhost')} or [the admin](http://127.0.0.1:8000/admin).`;
  const desk = await writersDesk({ files: { 'a.md': text } });
  const { outcome, posts } = await desk.submit('a.md');
  const { findings } = (await desk.open(posts[0].id)).report;
  expect({ outcome, findings, requests: server.requests }).toEqual({
    outcome: 'published',
    findings: [],
    requests: [],
  });
});
