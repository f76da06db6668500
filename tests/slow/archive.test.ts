import { expect, test } from 'vitest';
import { checkPublishedLinks } from '../../core/engine/link-rot.ts';
import { WEEK } from '../../core/io/clock.ts';
import { deadLinksOf } from '../../core/model/links.ts';
import { domainJournal } from '../../core/workspace/domain.ts';
import { bareOrigin } from '../channels/site/origin.ts';
import { openBlog } from '../support/blog.ts';
import { briefs, DRAFT } from '../support/newsroom.ts';
import { serve } from '../support/server.ts';
import { devtoStandIn } from '../support/services/devto.ts';
import { workspace } from '../support/workspace.ts';

const post = (title: string, body: string, more = '') =>
  `---\ntitle: ${title}\ndate: 2024-05-01\n${more}\n---\n${body}\n`;

const SITE = {
  'hugo.toml': '',
  'static/chart.png': 'png',
  'content/posts/redis.md': post(
    'Our job queue on Redis',
    'I have always liked 9,000 boring tools. See [this](/gone/).',
    `tags: redis tools ${'x'.repeat(51)} ghp_${'a1B2'.repeat(9)}`,
  ),
  'content/posts/garden/index.md': post('Gardening', 'Soil first.', 'description: On compost.\ntags:\n  - tools'),
  'content/posts/secret.md': post('The queue acquisition', 'Unannounced.', 'draft: true\ntags: [acquisition]'),
  'content/posts/redis.ja.md': post('Redisのジョブキュー', '退屈な道具が好きです。', 'tags: [ジョブキュー]'),
};
const PAGES = ['/posts/redis/', '/posts/garden/', '/chart.png', '/about/', '/ja/redis/'];

async function setUp(settings: object = {}) {
  const web = await serve(({ url }, response) => response.writeHead(PAGES.includes(url.pathname) ? 200 : 404).end());
  const channel = { type: 'folder', path: 'content/posts', url: `${web.url}/posts/{slug}/` };
  return { web, channel, setup: { files: SITE, settings: { channels: [channel], ...settings } } };
}

const linking = (markdown: string) => ({ output: { ...DRAFT, body: `${DRAFT.body}\n\n${markdown}` } });

test('each role meets the related posts of a repository, and a draft links them and shows their image', async () => {
  const { web, channel } = await setUp();
  const origin = bareOrigin(SITE);
  const blog = await workspace({
    settings: { channels: [{ ...channel, type: 'git', repo: origin.path }] },
    answers: {
      strategist: briefs('The job queue on Redis', 'Moving to PostgreSQL'),
      marketer: linking(
        `See [Our job queue on Redis](/posts/redis/) and [more](${web.url}/posts/garden/).\n\n![A chart](/chart.png)`,
      ),
    },
  });
  // Nothing deploys the repository, so the post is pushed and not yet live.
  expect((await blog.run()).posts).toMatchObject([{ state: 'submitted' }]);
  const prompts = blog.api.requests.map(({ prompt }) => prompt);
  expect(prompts).toHaveLength(4);
  for (const prompt of prompts) {
    expect(prompt).toContain(`Our job queue on Redis: ${web.url}/posts/redis/ (2024-05-01) I have always liked`);
    expect(prompt).not.toMatch(/acquisition|ジョブキュー/);
  }
  expect(prompts[1]).toContain('On compost.');
  expect(prompts[2]).toMatch(/Our tags\n.*\n\["tools","redis"\]\n/);
  expect(prompts[2]).toMatch(/voice\n.*\n\n[\s\S]*> Soil first\.[\s\S]*Topic: Moving to PostgreSQL/);
  expect(origin.read('content/posts/a-faster-job-queue.md')).toContain('![A chart](/chart.png)');
}, 120_000);

test("an account's earlier posts stop a repeat, give the voice and may be linked, and its drafts do none of that", async () => {
  const web = await serve((_, response) => response.end());
  const devto = await devtoStandIn(undefined, web.url);
  const published_at = '2024-05-01T00:00:00Z';
  devto.add({ title: 'Our job queue on Redis', body_markdown: 'I have always liked boring tools.', published_at });
  devto.add({ title: 'The queue acquisition', body_markdown: 'Unannounced.', published: false });
  const blog = await workspace({
    settings: { channels: [devto.settings], approval: 'ask' },
    answers: {
      strategist: briefs('The job queue on Redis', 'Moving to PostgreSQL'),
      marketer: [linking('See [this](/writer/post-2).'), linking('See [this](/writer/post-1).')],
    },
  });
  expect(await blog.run()).toMatchObject({ outcome: 'awaiting-approval' });
  const prompts = blog.api.requests.map(({ prompt }) => prompt);
  for (const prompt of prompts) {
    expect(prompt).toContain(`Our job queue on Redis: ${web.url}/writer/post-1 (2024-05-01) I have always liked`);
    expect(prompt).not.toMatch(/acquisition|Unannounced/);
  }
  expect(prompts[2]).toMatch(/> I have always liked boring tools\.[\s\S]*Topic: Moving to PostgreSQL/);
  expect(prompts[3]).toContain('"/writer/post-2" is that of no post of ours');
}, 120_000);

test('a site with no url has no post to link, and its posts still stop a repeat and give the voice', async () => {
  const blog = await workspace({
    files: SITE,
    settings: { channels: [{ type: 'folder', path: 'content/posts' }], style: { internal_links: 2 } },
    answers: { strategist: briefs('The job queue on Redis', 'Moving to PostgreSQL') },
  });
  expect(await blog.run()).toMatchObject({ outcome: 'published' });
  const [, strategist, marketer] = blog.api.requests.map(({ prompt }) => prompt);
  expect(strategist).toContain('Our job queue on Redis (2024-05-01)');
  expect(marketer).toMatch(/> Soil first\.[\s\S]*Topic: Moving to PostgreSQL/);
  expect(marketer).not.toMatch(/Unannounced|Link at least/);
}, 120_000);

test('a post that does not exist, a missing image and a figure from the archive are all blocked', async () => {
  const { setup } = await setUp({ gate: { reviewer: false } });
  const bad = linking('We use 9,000 tools. [Soon](/posts/secret/).\n\n![A chart](/other.png)');
  const blog = await workspace({ ...setup, answers: { marketer: [bad, undefined] } });
  expect(await blog.run()).toMatchObject({ outcome: 'published' });
  const repair = blog.api.requests.at(-1)?.prompt.split('The gate blocked it for these')[1];
  expect(repair?.match(/\((number|link|image)\)/g)).toEqual(['(number)', '(link)', '(image)']);
}, 120_000);

test('the style asks for as many links as there are posts, and a translation is offered their editions', async () => {
  const { web, channel, setup } = await setUp();
  const japanese = {
    ...channel,
    name: 'ja',
    language: 'ja',
    path: 'content/posts/{key}.ja.md',
    url: `${web.url}/ja/{key}/`,
  };
  const translation = {
    title: '速いジョブキュー',
    body: '遅延は120 msから45 msになりました。[E1]\n\n[前の話](/ja/redis/)もどうぞ。',
  };
  const blog = await workspace({
    ...setup,
    settings: { channels: [channel, japanese], style: { internal_links: 3 }, gate: { reviewer: false } },
    answers: {
      marketer: [
        linking('See [this](/posts/redis/) and [it again](/posts/redis/#top).'),
        linking('See [this](/posts/redis/) and [that](/posts/garden/).'),
        { output: translation },
      ],
    },
  });
  expect((await blog.run()).posts).toMatchObject([{ state: 'published' }, { state: 'published' }]);
  const [first, repair, ja] = blog.api.requests.slice(2).map(({ prompt }) => prompt);
  expect(first).toContain('Link at least 2 of our earlier posts');
  expect(repair).toContain('(style): It links 1 earlier post of ours, and the house style asks for 2.');
  expect(ja).toMatch(/They wrote:\n> I have always liked .*\nAnd in your language:\n> 退屈/);
  expect(ja).toMatch(/> 退屈な道具が好きです。[\s\S]*Redisのジョブキュー: \S+\/ja\/redis\/[\s\S]*Link at least 1 of/);
}, 120_000);

test('`voice` replaces the archive, and leaves out a private file', async () => {
  const { setup } = await setUp({ voice: ['mine/*.md'], gate: { reviewer: false } });
  const mine = {
    'mine/a.md': post('A', 'Short words win.', 'client: Initech'),
    'mine/b.md': post('B', 'My salary.', 'private: true'),
  };
  const blog = await workspace({ ...setup, files: { ...SITE, ...mine } });
  await blog.run();
  const voice = /# The operator's voice\n.*\n\n([^#]*)/.exec(blog.api.requests[2]?.prompt ?? '')?.[1];
  expect(voice?.trim()).toBe('> Short words win.');
}, 120_000);

test('a dead link in an earlier post is listed until it is mended by hand', async () => {
  const { web, setup } = await setUp();
  const blog = await openBlog(setup);
  const check = async () => {
    await checkPublishedLinks(blog.workspace, await blog.domain());
    blog.clock.pass(WEEK);
    return deadLinksOf(await domainJournal(blog.workspace, 'blog').read());
  };
  expect(await check()).toMatchObject([
    { post: `${web.url}/posts/redis/`, title: 'Our job queue on Redis', url: `${web.url}/gone/` },
  ]);
  blog.write({ 'content/posts/redis.md': post('Our job queue on Redis', 'See [this](/about/).') });
  expect(await check()).toEqual([]);
});
