import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { Page } from '../../core/channels/site/page.ts';
import { temporaryFolder } from '../support/folders.ts';
import { channelContract } from './contract.ts';
import { channelIn, complaintsAbout, newAttempt, outgoing, publish } from './site/posts.ts';

function site(settings = {}, files = {}) {
  const root = temporaryFolder(files);
  const read = (file: string) => readFileSync(join(root, file), 'utf8');
  const list = () =>
    readdirSync(root, { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.\w+$/.test(name))
      .sort();
  const frontMatter = (file: string) => parse(read(file).split(/^---$/m)[1] ?? '', { version: '1.1' });
  return { root, read, list, frontMatter, channel: channelIn(root, { type: 'folder', path: 'out', ...settings }) };
}

const NO_SERVICE = 'a file is written or not, with no service between';
channelContract('folder', {
  start() {
    const { root, read, list } = site();
    return {
      open: () => channelIn(root, { type: 'folder', path: 'out' }),
      copies: () => list().map((file) => ({ text: read(file), url: pathToFileURL(join(root, file)).href })),
      inject: () => expect.unreachable(),
    };
  },
  writes: 0,
  inapplicable: {
    refusal: NO_SERVICE,
    'rate limit': NO_SERVICE,
    'expired credentials': NO_SERVICE,
    unreachable: NO_SERVICE,
  },
});

describe('templates', () => {
  test('the default page', async () => {
    const { channel, read } = site();
    await publish(channel, { disclosure: 'Written with a model.' });
    expect(read('out/faster-builds.md')).toBe(`---
title: "Faster builds"
date: 2026-03-08T22:00:00Z
description: "What changed."
tags:
  - "build"
  - "ci"
# harness-ops post p-00000001
---

Builds are faster [[1]](https://example.com/one).

Written with a model.
`);
  });

  test.each([
    ['out/', 'out/faster-builds.md'],
    ['my posts (new)/{year}', 'my posts (new)/2026/faster-builds.md'],
    ['out/{{ date }}-{{slug}}.mdx', 'out/2026-03-09-faster-builds.mdx'],
    ['out/{language}/{slug}', 'out/en/faster-builds.md'],
    ['out/{slug}/', 'out/faster-builds/index.md'],
  ])('path %s', async (path, file) => {
    const { channel, list } = site({ path });
    await publish(channel);
    expect(list()).toEqual([file]);
  });

  test('front matter keeps its types, quoted or not, and a draft cannot add to it', async () => {
    const front_matter = parse(
      `
      title: {title}
      name: {{title}}
      pubDate: "{date}"
      draft: false
      taxonomies: { tags: [news, "{tags}"] }
      keywords: "on {tags}"
      canonical: "{canonical}"`,
      { logLevel: 'error' },
    );
    const { channel, frontMatter } = site({ front_matter });
    await publish(channel, { title: 'A: "b"\n---\ndraft: true # {slug}', tags: ['no', '1:30', '../../x'] });
    const title = 'A: "b" --- draft: true # {slug}';
    expect(frontMatter('out/faster-builds.md')).toEqual({
      title,
      name: title,
      pubDate: new Date('2026-03-09'),
      draft: false,
      taxonomies: { tags: ['news', 'no', '1:30', 'x'] },
      keywords: 'on no, 1:30, x',
    });
  });

  test("a footer keeps the operator's markup, and the title in it stays text", async () => {
    const { channel, read } = site({ url: 'https://example.com/blog', footer: '{{< share >}} <i>{title}</i> {url}' });
    await publish(channel, { title: '<b>{{< x >}}' });
    expect(read('out/faster-builds.md')).toContain(
      '{{< share >}} <i>&#60;b&#62;&#123;&#123;&#60; x &#62;&#125;&#125;</i> https://example.com/blog/faster-builds\n',
    );
  });

  test.each([
    [{ path: 'out/{slugg}.md' }, /^path: unknown placeholder \{slugg\}.*Did you mean "slug"/],
    [{ path: 'out/{title}.md' }, /^path: \{title\} cannot go in a path/],
    [{ front_matter: { a: { b: ['{titel}'] } } }, /^front_matter.a: .*Did you mean "title"/],
    [{ url: 'example.com/{slug}' }, /^url: expected an http/],
    [{ url: 'https://example.com.{year}/{slug}' }, /^url: expected an http/],
    [{ url: 'https://example.com/:year/:slug/' }, /^url: ":year" is no placeholder/],
    [{ path: 'out/[slug].md' }, /^path: "\[slug\]" is no placeholder/],
    [{ path: 'out/{date:YYYY}/{slug}.md' }, /^path: "\{date:YYYY\}" is no placeholder/],
    [{ path: 'out/{slug.md' }, /^path: "\{slug.md" is no placeholder/],
  ])('%j is a settings error', (settings, complaint) => {
    expect(complaintsAbout({ type: 'folder', path: 'out', ...settings })).toMatch(complaint);
  });

  test('an address that names only the place above the posts gains the slug', async () => {
    const { channel } = site({ path: 'out/{language}', url: 'https://example.com/{language}/blog/ ' });
    expect((await publish(channel)).url).toBe('https://example.com/en/blog/faster-builds');
  });

  test('any template is a settings error, or makes a page with sound front matter', async () => {
    const piece = fc.constantFrom(
      ...'{ } {{slug}} {year} {title} {tags} / . .md index [ * \\ # : % " é'.split(' '),
      ' ',
    );
    const text = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''));
    const property = fc.asyncProperty(text, text, text, async (path, url, value) => {
      const own = { path: `out/${path}`, url: `https://example.com${url}`, front_matter: { value }, footer: value };
      if (complaintsAbout({ type: 'folder', ...own })) return;
      const page = Page.parse(await channelIn('/site', { type: 'folder', ...own }).render(outgoing()));
      expect(page.file + page.url).not.toMatch(/[{}]/);
      expect(parse(page.frontMatter.replace(/---\n\n$/, ''))).toHaveProperty('value');
    });
    await fc.assert(property, { seed: 6, numRuns: 300 });
  });

  test.each([
    [{}, '`{{ a }} {{</* b */>}}`'],
    [{ '_config.yml': '' }, '`{{ "{{" }} a }} {{ "{{" }}< b >}}`'],
    [{ 'astro.config.mjs': '' }, '`{{ a }} {{< b >}}`'],
  ])('code is escaped for the generator that %j shows', async (files, code) => {
    const { channel, read } = site({}, files);
    await publish(channel, { body: '`{{ a }} {{< b >}}`' });
    expect(read('out/faster-builds.md')).toContain(code);
  });

  test('a draft cannot choose a path', async () => {
    const { channel } = site();
    await expect(publish(channel, { slug: '../x' })).rejects.toMatchObject({ class: 'rejected' });
    const assets = [{ name: '../x.png', hash: 'x', cover: false }];
    await expect(publish(channel, { assets })).rejects.toMatchObject({ class: 'rejected' });
  });
});

describe('a slug that is taken', () => {
  const url = 'https://example.com/{slug}/';

  test.each([
    ['out', 'out/faster-builds.md'],
    ['out', 'out/faster-builds.mdx'],
    ['out (old)', 'out (old)/faster-builds/index.md'],
    ['out/{date}-{slug}.md', 'out/2019-01-01-faster-builds.md'],
  ])("under %s by the user's %s leaves that alone, and reports the true address", async (path, theirs) => {
    const { channel, read, frontMatter } = site({ path, url, front_matter: { slug: '{slug}' } }, { [theirs]: 'Mine' });
    const receipt = await publish(channel);
    const { slug } = frontMatter(receipt.ref);
    expect(slug).toMatch(/^faster-builds-\w+$/);
    expect(receipt.url).toBe(`https://example.com/${slug}/`);
    await channel.unpublish(receipt);
    expect(read(theirs)).toBe('Mine');
  });

  test('is also noticed where the path is absolute', async () => {
    const other = temporaryFolder({ 'faster-builds.mdx': 'Mine' });
    expect((await publish(site({ path: other }).channel)).ref).toMatch(/faster-builds-\w+\.md$/);
  });

  test('at the same instant gives two files', async () => {
    const { channel, list } = site();
    await Promise.all([publish(channel, { id: 'p-1' }), publish(channel, { id: 'p-2' })]);
    expect(list()).toHaveLength(2);
  });

  test('where the path has no slug lengthens the name and the address', async () => {
    const { channel } = site({ path: 'out/{date}.md', url: 'https://example.com/{date}.html' });
    await publish(channel, { id: 'p-1' });
    const { ref, url } = await publish(channel, { id: 'p-2' });
    expect(url).toBe(ref.replace(/^out\/(2026-03-09-\w+)\.md$/, 'https://example.com/$1.html'));
  });

  test('by a later post is not emptied by unpublishing the first again', async () => {
    const { channel, list } = site();
    const first = await publish(channel, { id: 'p-1' });
    await channel.unpublish(first);
    await publish(channel, { id: 'p-2' });
    await channel.unpublish(first);
    expect(list()).toEqual(['out/faster-builds.md']);
  });

  test('by a file that replaced ours is neither updated nor removed', async () => {
    const { channel, root, read } = site();
    const receipt = await publish(channel);
    writeFileSync(join(root, receipt.ref), 'Mine');
    const refused = { class: 'rejected', message: expect.stringContaining('left alone') };
    await expect(channel.update(await channel.render(outgoing()), receipt, newAttempt())).rejects.toMatchObject(
      refused,
    );
    await expect(channel.unpublish(receipt)).rejects.toMatchObject(refused);
    expect(read(receipt.ref)).toBe('Mine');
  });
});

describe('assets', () => {
  const post = { body: '![A](a.png)', assets: [{ name: 'a.png', hash: 'bytes', cover: true }] };
  const url = 'https://example.com/blog/{slug}/';

  test.each([
    [{}, 'out/faster-builds/a.png', './faster-builds/a.png', '/blog/faster-builds/a.png'],
    [{ path: 'out/{slug}/index.md' }, 'out/faster-builds/a.png', './a.png', '/blog/faster-builds/a.png'],
    [
      { assets: { path: 'img', url: '/img/' } },
      'img/faster-builds-a.png',
      '/img/faster-builds-a.png',
      '/img/faster-builds-a.png',
    ],
  ])('with %j', async (settings, file, link, address) => {
    const { channel, read, frontMatter, list } = site({ url, ...settings });
    const receipt = await publish(channel, post);
    expect(read(file)).toBe('bytes');
    expect(read(receipt.ref)).toContain(`![A](${link})`);
    expect(frontMatter(receipt.ref).image).toBe(link);
    expect(receipt.assets).toEqual({ 'a.png': `https://example.com${address}` });
    await channel.unpublish(receipt);
    expect(list()).toEqual([]);
  });

  test('an update keeps the name under a new slug, and drops the images that it no longer has', async () => {
    const { channel, read, list } = site({ url });
    const receipt = await publish(channel, post);
    const edited = await channel.render(outgoing({ slug: 'other', body: 'Corrected.' }));
    expect((await channel.update(edited, receipt, newAttempt())).url).toBe(receipt.url);
    expect(list()).toEqual(['out/faster-builds.md']);
    expect(read(receipt.ref)).toContain('Corrected.');
  });
});

test('a file in the way of the folder is a settings failure, and checking makes nothing', async () => {
  const { channel } = site({ path: 'out/blog' }, { out: '' });
  await expect(publish(channel)).rejects.toMatchObject({ class: 'config' });
  await expect(channel.check(await channel.render(outgoing()))).rejects.toMatchObject({ class: 'config' });
  const clean = site();
  await clean.channel.check(await clean.channel.render(outgoing()));
  expect(existsSync(join(clean.root, 'out'))).toBe(false);
});
