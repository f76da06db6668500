import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DAY } from '../../core/io/clock.ts';
import { editPost, revisePost, updatePost } from '../../core/operator/actions/amend.ts';
import { retry } from '../../core/operator/actions/recover.ts';
import { unpublishPost } from '../../core/operator/actions/unpublish.ts';
import type { ApiRequest } from '../support/api.ts';
import { testClock } from '../support/in-process.ts';
import { briefs, DRAFT } from '../support/newsroom.ts';
import { strategy, workspace } from '../support/workspace.ts';
import { BY, png, writersDesk } from '../support/writing.ts';

const JAPANESE = { title: '速いジョブキュー', body: '遅延の中央値は120 msから45 msに下がりました。[E1]' };
const INVENTED = { ...DRAFT, body: `${DRAFT.body} It saved 77 hours.` };
const SLUG = 'a-faster-job-queue';

const front_matter = { key: '{key}', canonical: '{canonical}', updated: '{updated}', also: '{cross_posts}' };
const channel = (name: string, language: string, path = `${name}/{slug}.md`) => ({
  type: 'folder',
  name,
  language,
  path,
  url: `https://${name}.example.com/${path.includes('{key}') ? '{key}' : '{slug}'}/`,
  front_matter,
});
const TWO_LANGUAGES = [channel('en', 'en'), channel('ja', 'ja')];

function bilingual(english: object, japanese: object = JAPANESE) {
  return ({ prompt }: ApiRequest) => ({ output: /in Japanese/.test(prompt) ? japanese : english });
}

test("a translation shares the key that the first post took, and each language's cross-posts point to its own copy", async () => {
  const desk = await writersDesk({
    settings: { channels: [...TWO_LANGUAGES, channel('en2', 'en'), channel('ja2', 'ja'), channel('en3', 'en')] },
    files: { [`en/${SLUG}.md`]: 'An older page with this name.' },
    answers: { marketer: bilingual(DRAFT, { ...JAPANESE, slug: 'hayai' }) },
  });
  const { outcome, posts } = await desk.run();
  const urls = Object.fromEntries(posts.map((post) => [post.channel, post.url]));
  const key = String(/queue-\w{10}/.exec(urls.en)?.[0]).replace('queue', SLUG);
  expect(outcome).toBe('published');
  expect(desk.prompts('marketer')[1]).toContain(JSON.stringify(DRAFT.body));
  expect(desk.read(`en/${key}.md`)).toContain(`---\nkey: "${key}"\nalso:\n  - "${urls.en2}"\n  - "${urls.en3}"\n#`);
  expect(desk.read('ja/hayai.md')).toContain(`---\nkey: "${key}"\nalso:\n  - "${urls.ja2}"\n#`);
  expect(desk.read('ja2/hayai.md')).toContain(`key: "${key}"\ncanonical: "https://ja.example.com/hayai/"`);
  expect(desk.read(`en2/${SLUG}.md`)).toContain(`canonical: "${urls.en}"`);

  desk.clock.pass(DAY);
  desk.write({ 'new.md': `# ${DRAFT.title}\n\n${DRAFT.body} That is good.` });
  await desk.work(updatePost(desk.workspace, posts[0].id, await desk.file('new.md'), BY));
  const updated = /^updated: 2026-03-03T07:\d\d:\d\dZ$/m.exec(desk.read(`en/${key}.md`))?.[0];
  expect(updated).toBeDefined();

  // Long after `post_ttl`, a copy that is taken down leaves the list, and that is no update.
  desk.clock.pass(40 * DAY);
  await unpublishPost(desk.workspace, posts[1].id, 'test');
  await desk.advance();
  expect(desk.read(`en/${key}.md`)).toContain(`${updated}\nalso:\n  - "${urls.en3}"\n#`);
  expect((await desk.state()).live).toEqual([]);
});

test('nothing is written from a blocked edition, and the rest follow the waiver that lets it pass', async () => {
  const translated = { ...JAPANESE, body: `${JAPANESE.body}\n\n77時間を節約しました。` };
  const desk = await writersDesk({
    settings: { channels: [...TWO_LANGUAGES, channel('ja2', 'ja')] },
    answers: { marketer: bilingual(INVENTED, translated) },
  });
  const { outcome, posts } = (await desk.json('run')).runs[0];
  expect([outcome, posts.length]).toEqual(['blocked', 1]);
  expect(desk.prompts('marketer').join()).not.toContain('in Japanese');

  const { runs } = await desk.json('waive', posts[0].id, '--reason', 'We measured it.');
  expect(runs).toMatchObject([{ outcome: 'published' }, { outcome: 'published' }]);
  expect(desk.prompts('marketer').filter((prompt) => prompt.includes('in Japanese'))).toHaveLength(1);
  expect(desk.read(`ja/${SLUG}.md`)).toContain('77時間');
  expect(desk.read(`ja2/${SLUG}.md`)).toContain(`key: "${SLUG}"\ncanonical: "https://ja.example.com/${SLUG}/"`);
});

test('the same topic again does not get a translation past its blocked original', async () => {
  const desk = await writersDesk({ settings: { channels: TWO_LANGUAGES }, answers: { marketer: bilingual(INVENTED) } });
  expect(await desk.run()).toMatchObject({ outcome: 'blocked' });
  desk.write({ 'notes/more.md': 'The queue is still fast.' });
  expect(await desk.run()).toMatchObject({ outcome: 'skipped', reason: expect.stringContaining('repeated') });
  expect(desk.prompts('marketer').join()).not.toContain('in Japanese');
});

test('a retry that gets the canonical edition through translates it once', async () => {
  const desk = await writersDesk({ settings: { channels: TWO_LANGUAGES }, answers: { marketer: bilingual(INVENTED) } });
  const { id } = await desk.run();
  desk.answers.marketer = bilingual(DRAFT);
  const { posts } = await desk.work(retry(desk.workspace, String(id), 'test'));
  await desk.advance();
  expect(posts.map(({ state }) => state)).toEqual(['published', 'published']);
  expect(desk.prompts('marketer').filter((prompt) => prompt.includes('in Japanese'))).toHaveLength(1);
});

test('a waiting translation follows an edit of the canonical draft, which follows no edit of the translation', async () => {
  const desk = await writersDesk({
    settings: { channels: TWO_LANGUAGES, approval: 'ask' },
    answers: { marketer: bilingual(DRAFT) },
  });
  const [en, ja] = (await desk.json('run')).runs[0].posts;
  await desk.json('approve', ja.id);
  desk.answers.marketer = bilingual(DRAFT, { ...JAPANESE, body: `${JAPANESE.body}\n\n良いことです。` });
  desk.write({ 'en.md': `# ${DRAFT.title}\n\n${DRAFT.body}\n\nThat is good.` });
  const { runs } = await desk.json('edit', en.id, 'en.md');
  expect(runs).toMatchObject([{ outcome: 'awaiting-approval' }, { outcome: 'awaiting-approval' }]);
  expect(desk.prompts('marketer')[2]).toContain('+That is good.');
  expect((await desk.open(ja.id)).content.body).toContain('良いことです。');

  desk.write({ 'ja.md': `# ${JAPANESE.title}\n\n${JAPANESE.body}\n\n何よりです。` });
  await desk.work(editPost(desk.workspace, ja.id, await desk.file('ja.md'), BY));
  await desk.advance();
  expect(desk.prompts('marketer')).toHaveLength(3);
  expect((await desk.open(ja.id)).content.slug).toBe(SLUG);
});

test('a translation that is due does not go out ahead of a revision that it is to follow', async () => {
  const desk = await writersDesk({
    settings: { channels: TWO_LANGUAGES, publish_at: '0 9 * * *' },
    answers: { marketer: bilingual(DRAFT) },
  });
  const [en] = (await desk.run()).posts;
  const added = (it: typeof DRAFT, text: string) => ({ ...it, body: `${it.body}\n\n${text}` });
  desk.answers.marketer = bilingual(added(DRAFT, 'That is good.'), added(JAPANESE, '良いことです。'));
  desk.write({ 'domains/blog/strategy.md': strategy({ channels: TWO_LANGUAGES, gate: { reviewer: false } }) });
  await desk.work(revisePost(desk.workspace, en.id, 'Say that it is good.', BY));
  expect(desk.list('ja')).toEqual([]);
  await desk.advance();
  expect(desk.read(`ja/${SLUG}.md`)).toContain('良いことです。');
});

const STYLE = { words: [800, 1500], title: [0, 30], internal_links: 1 };
const OLDER = {
  'en/soil.md': '---\ntitle: Composting in winter\ndate: 2024-05-01\n---\nSoil first.\n',
  'ja/soil.md': '---\ntitle: 冬の堆肥\ndate: 2024-05-01\n---\nまず土です。\n',
};

test('an update and its translation are held to a new style only where the published post met it', async () => {
  const settings = { channels: TWO_LANGUAGES, gate: { reviewer: false } };
  const desk = await writersDesk({ settings, files: OLDER, answers: { marketer: bilingual(DRAFT) } });
  const [en] = (await desk.json('run')).runs[0].posts;
  desk.write({
    'domains/blog/strategy.md': strategy({ ...settings, style: STYLE }),
    'long.md': `# ${DRAFT.title}, and all that came of it\n\n${DRAFT.body}`,
    'good.md': `# ${DRAFT.title}\n\n${DRAFT.body} That is good.`,
  });
  await desk.json('update', en.id, 'long.md');
  expect((await desk.open(en.id)).draft.version.blocked).toMatch(/The title has 43 characters.*more\.$/);

  desk.answers.marketer = bilingual(DRAFT, { ...JAPANESE, body: `${JAPANESE.body}\n\n良いことです。` });
  await desk.json('edit', en.id, 'good.md');
  expect(desk.read(`ja/${SLUG}.md`)).toContain('良いことです。');
  expect(desk.prompts('marketer').at(-1)).toContain('The title: 0 to 30');
  expect(desk.prompts('marketer').at(-1)).not.toMatch(/800 to 1500|Link at least/);
});

test("the translation of the operator's own article need be no longer than it, nor link more", async () => {
  const desk = await writersDesk({
    settings: { channels: TWO_LANGUAGES, style: STYLE },
    files: { ...OLDER, 'a.md': '# Queues\n\nOur queue is quick.\n' },
    answers: { marketer: { output: { title: 'キュー', body: 'キューは速いです。' } } },
  });
  const { posts } = await desk.submit('a.md');
  await desk.json('waive', posts[0].id, '--reason', 'It is a short note.');
  expect(desk.read('ja/queues.md')).toContain('キューは速いです。');
});

test('a brief that repeats an earlier post is not written in the other language instead', async () => {
  const desk = await writersDesk({
    settings: { channels: TWO_LANGUAGES },
    files: OLDER,
    answers: { strategist: briefs('Composting in winter') },
  });
  expect(await desk.run()).toMatchObject({ outcome: 'skipped', posts: [] });
});

test('a translation that invents a figure is blocked alone', async () => {
  const desk = await writersDesk({
    settings: { channels: TWO_LANGUAGES },
    answers: { marketer: bilingual(DRAFT, { ...JAPANESE, body: JAPANESE.body.replace('45', '54') }) },
  });
  expect((await desk.run()).posts.map(({ state }) => state)).toEqual(['published', 'blocked']);
});

test('editions that share a bundle each own their images', async () => {
  const desk = await writersDesk({
    settings: {
      channels: [channel('en', 'en', 'posts/{key}/index.md'), channel('ja', 'ja', 'posts/{key}/index.ja.md')],
    },
    files: { 'a.md': '# Queues\n\nOur queue is quick.\n\n![A chart](chart.png)\n', 'chart.png': png() },
    answers: { marketer: { output: { title: 'キュー', body: 'キューは速いです。\n\n![図](chart.png)' } } },
  });
  const { posts } = await desk.submit('a.md');
  expect(desk.list('posts/queues')).toEqual(['chart.ja.png', 'chart.png', 'index.ja.md', 'index.md']);
  expect(desk.read('posts/queues/index.ja.md')).toContain('(./chart.ja.png)');
  await unpublishPost(desk.workspace, posts[1].id, 'test');
  expect(desk.list('posts/queues')).toEqual(['chart.png', 'index.md']);
});

// Release 0.1.0 wrote this state: English blocked, Japanese finished, and killed while Portuguese was being written.
test('a run that 0.1.0 left among its editions goes on, and pays for no finished one again', async () => {
  const files = JSON.parse(readFileSync('tests/store/fixtures/released-editions.json', 'utf8'));
  const output = { title: 'Uma fila mais rápida', body: 'A latência caiu de 120 ms para 45 ms. [E1]' };
  const desk = await writersDesk({ files, answers: { marketer: { output } } }, testClock('2026-12-29T16:00:00Z'));
  const { posts } = await desk.run();
  expect(posts.map(({ state }) => state)).toEqual(['blocked', 'scheduled', 'scheduled']);
  expect(desk.roles()).toEqual(['marketer', 'reviewer']);
});

test('"show --editions" prints the id with which "approve" publishes them all, even in a paused domain', async () => {
  const channels = [
    { type: 'folder', name: 'site', path: 'out' },
    { type: 'command', name: 'social', format: 'short', command: 'mkdir -p social && cat > social/post.json' },
  ];
  const { cli, json, run } = await workspace({ settings: { approval: 'ask', channels } });
  const [, { id }] = (await run('--offline')).posts;
  await cli('pause');
  expect((await cli('show', id)).stdout).toContain(`harness-ops show ${id} --editions`);
  const [, next = ''] =
    /To approve them all: harness-ops (.*)/.exec((await cli('show', id, '--editions')).stdout) ?? [];
  expect(await json('approve', id, '--editions', 'another')).toMatchObject({ code: 1, error: { class: 'refused' } });
  expect(await json(...next.split(' '))).toMatchObject({ code: 0, posts: Array(2).fill({ state: 'published' }) });
});
