import { expect, test } from 'vitest';
import { inProcess } from '../support/desk.ts';
import { temporaryFolder, writeFiles } from '../support/folders.ts';
import { strategy } from '../support/workspace.ts';
import { visitor, withHistory } from './visitor.ts';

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
