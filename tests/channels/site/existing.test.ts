import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { markOf } from '../../../core/channels/hosted/mark.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { bareOrigin } from './origin.ts';
import { channelIn, publish } from './posts.ts';

const EDITION = { domain: 'blog', language: 'en' };

test("a site's earlier posts are those that it shows, at the addresses where it shows them", async () => {
  const root = temporaryFolder({
    'site/en/plain.md': '\uFEFF---\r\ntitle: "Plain: a post"\r\ndate: 2026-03-01\r\n---\r\nText',
    'site/en/bundle/index.md': '+++\ntitle = "Bundle"\ndate = 2026-03-02T09:00:00+09:00\nslug = "renamed"\n+++\n',
    'site/en/astro.mdx': "---\ntitle: Astro\npubDate: 'Mar 03 2026'\n---\n",
    'site/en/draft.md': '---\ntitle: Draft\ndate: 2026-03-01\ndraft: true\n---\n',
    'site/en/future.md': '---\ntitle: Future\ndate: 2999-01-01\n---\n',
    'site/en/undated.md': '---\ntitle: About\n---\n',
    'site/en/_index.md': '---\ntitle: Posts\ndate: 2026-03-01\n---\n',
    'site/ja/other.md': '---\ntitle: 別の版\ndate: 2026-03-01\n---\n',
  });
  const channel = channelIn(root, { type: 'folder', path: 'site/{language}', url: 'https://a.example/{year}/{slug}/' });
  expect(
    (await channel.history(EDITION)).map(({ ref, title, url, publishedAt }) => [ref, title, url, publishedAt]),
  ).toEqual([
    ['site/en/astro.mdx', 'Astro', 'https://a.example/2026/astro/', '2026-03-03T00:00:00.000Z'],
    ['site/en/bundle/index.md', 'Bundle', 'https://a.example/2026/renamed/', '2026-03-02T00:00:00.000Z'],
    ['site/en/plain.md', 'Plain: a post', 'https://a.example/2026/plain/', '2026-03-01T00:00:00.000Z'],
  ]);
});

test("a repository's earlier posts may be dated by their names, and ours keep their refs", async () => {
  const origin = bareOrigin({ '_posts/2025-01-02-old-one.md': '---\ntitle: Old\n---\n' });
  const layout = { path: '_posts/{date}-{slug}.md', url: 'https://a.example/{month}/{slug}.html' };
  const channel = channelIn(temporaryFolder(), { type: 'git', repo: origin.path, ...layout });
  const { ref, url } = await publish(channel);
  expect(await channel.history(EDITION)).toMatchObject([
    { ref, url },
    { title: 'Old', url: 'https://a.example/01/old-one.html', publishedAt: '2025-01-02T00:00:00.000Z' },
  ]);
});

test.each(['ROOT/my (site)/', '../my (site)', './../my (site)/{slug}.md'])('they are found under %s', async (path) => {
  const root = temporaryFolder({ 'my (site)/a.md': '---\ntitle: A\ndate: 2026-03-01\n---\n', 'ops/.env': '' });
  const settings = { type: 'folder', path: path.replace('ROOT', root), url: 'https://a.example' };
  const channel = channelIn(join(root, 'ops'), settings);
  const { ref } = await publish(channel);
  expect(await channel.history(EDITION)).toMatchObject([{ ref }, { url: 'https://a.example/a' }]);
});

test('a site leaves out the marked posts that are known, and lists the others', async () => {
  const channel = channelIn(temporaryFolder(), { type: 'folder', path: 'posts' });
  const [first, second] = [{ id: 'p-00000001' }, { id: 'p-00000002' }];
  for (const post of [first, second]) await publish(channel, { ...post, slug: post.id });
  expect(await channel.marked(EDITION, new Set([markOf(first)]))).toMatchObject([{ mark: markOf(second) }]);
});

const MOVED = { class: 'rejected', message: expect.stringContaining('archive/kept.md') };

test('a post that was moved in its folder is not reported as unpublished', async () => {
  const root = temporaryFolder();
  const channel = channelIn(root, { type: 'folder', path: 'site/posts' });
  const receipt = await publish(channel);
  mkdirSync(join(root, 'site/archive'));
  renameSync(join(root, receipt.ref), join(root, 'site/archive/kept.md'));
  await expect(channel.unpublish(receipt)).rejects.toMatchObject(MOVED);
  expect(existsSync(join(root, 'site/archive/kept.md'))).toBe(true);
});

test('nor is one that was moved in its repository', async () => {
  const origin = bareOrigin();
  const channel = channelIn(temporaryFolder(), { type: 'git', repo: origin.path, path: 'posts' });
  const receipt = await publish(channel);
  origin.commit({ [receipt.ref]: null, 'archive/kept.md': origin.read(receipt.ref) });
  await expect(channel.unpublish(receipt)).rejects.toMatchObject(MOVED);
});
