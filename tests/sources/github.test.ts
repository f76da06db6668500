import { expect, test } from 'vitest';
import { sha256 } from '../../core/io/hash.ts';
import { sendJson, serve } from '../support/server.ts';
import { source } from './reading.ts';

const NOW = Date.parse('2026-06-01T00:00:00Z');
const [OLD, NEW] = ['2026-01-01T00:00:00Z', '2026-06-02T00:00:00Z'];

const release = (tag: string, published_at: string | null, more = {}) => ({
  tag_name: tag,
  name: null,
  body: null,
  html_url: `https://example.com/${tag}`,
  published_at,
  ...more,
});
const commit = (sha: string, date: string, parents = [{}]) => ({
  sha,
  parents,
  html_url: `https://example.com/${sha}`,
  commit: { message: `${sha}\n\nWhy`, committer: { date }, author: null },
});
const open = (base_url: string, settings = {}) =>
  source({ type: 'github', repo: 'acme/tool', base_url, ...settings }, { clock: { now: () => NOW } });

/** Serves `entries`, which a test may change between readings. */
async function repository(entries: object[], settings = {}) {
  const server = await serve(({ url, headers }, response) => {
    if (!headers['user-agent'] || !url.pathname.startsWith('/repos/acme/tool/')) return sendJson(response, 404, {});
    const [size, page] = [Number(url.searchParams.get('per_page') ?? 30), Number(url.searchParams.get('page') ?? 1)];
    const body = entries.slice((page - 1) * size, page * size);
    const etag = `"${sha256(JSON.stringify(body))}"`;
    const next = `<${url.origin}${url.pathname}?per_page=${size}&page=${page + 1}>; rel="next"`;
    sendJson(response, headers['if-none-match'] === etag ? 304 : 200, body, {
      etag,
      ...(entries.length > page * size && { link: next }),
    });
  });
  const github = open(server.url, settings);
  let cursor: unknown;
  const next = async () => {
    const reading = await github.read({ cursor });
    cursor = JSON.parse(JSON.stringify(reading.cursor));
    return reading.items.map(({ title }) => title);
  };
  return { server, github, next };
}

const many = (count: number, prefix: string, date: string) =>
  Array.from({ length: count }, (_, index) => release(`${prefix}${index}`, date));

test('without resuming, gives every page but no draft', async () => {
  const notes = { name: 'Two', body: 'Faster\r\nSmaller', prerelease: true };
  const { github } = await repository([
    release('v3', null, { draft: true }),
    release('v2', OLD, notes),
    ...many(150, 'v1.', OLD),
  ]);
  const { items } = await github.read();
  expect(items).toHaveLength(151);
  expect(items[0]).toMatchObject({
    title: 'Two',
    url: 'https://example.com/v2',
    text: 'Pre-release v2 of acme/tool\n\nFaster\nSmaller',
  });
});

test('a new source starts from now, and then gives each release once', async () => {
  const releases = many(150, 'old', OLD);
  const { server, next } = await repository(releases);
  expect(await next()).toEqual([]);
  expect(await next()).toEqual([]);
  expect(server.requests.map(({ headers }) => 'if-none-match' in headers)).toEqual([false, true]);
  releases.unshift(...many(120, 'new', NEW));
  expect(await next()).toHaveLength(120);
  releases[0].body = 'A typo, corrected';
  expect(await next()).toEqual([]);
});

test('an old release that moves up when another is deleted is not announced, but a draft that is published is', async () => {
  const releases = [release('draft', null, { draft: true }), ...many(150, 'old', OLD)];
  const { next } = await repository(releases);
  await next();
  releases.splice(0, 3, release('draft', NEW));
  expect(await next()).toEqual(['draft']);
});

test('a commit written long before it was merged is new, and the merge is not', async () => {
  const commits = [commit('b', OLD), commit('a', OLD)];
  const { server, next } = await repository(commits, { releases: false, commits: true, branch: 'next' });
  await next();
  commits.splice(0, 1, commit('merge', NEW, [{}, {}]), commits[0], commit('side', OLD));
  expect(await next()).toEqual(['side']);
  expect(server.requests[0].url.searchParams.get('sha')).toBe('next');
});

test('a next page on another origin gets no token', async () => {
  const other = await serve((_, response) => sendJson(response, 200, []));
  const server = await serve((_, response) => sendJson(response, 200, [], { link: `<${other.url}>; rel="next"` }));
  await open(server.url, { token: 'test-token' }).read();
  expect([server, other].map(({ requests }) => requests[0].headers.authorization)).toEqual([
    'Bearer test-token',
    undefined,
  ]);
});

test.each([
  [
    403,
    { 'x-ratelimit-remaining': 0, 'x-ratelimit-reset': 1_790_000_000 },
    { class: 'rate-limit', retryAt: 1_790_000_000_000 },
  ],
  [403, { 'retry-after': 60 }, { class: 'rate-limit', retryAt: NOW + 60_000 }],
  [401, {}, { class: 'auth' }],
  [404, {}, { class: 'config', fix: expect.stringContaining('private') }],
])('%i with %j is told apart', async (status, headers, failure) => {
  const server = await serve((_, response) => sendJson(response, status, { message: 'No' }, headers));
  await expect(open(server.url).read()).rejects.toMatchObject(failure);
});

test('an empty repository has no commits', async () => {
  const server = await serve((_, response) => sendJson(response, 409, { message: 'Git Repository is empty.' }));
  expect((await open(server.url, { releases: false, commits: true }).read()).items).toEqual([]);
});
