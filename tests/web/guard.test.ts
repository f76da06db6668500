import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tokenOf } from '../../core/web/access.ts';
import { writeFiles } from '../support/folders.ts';
import { withHistory } from './visitor.ts';

async function signedIn() {
  const it = await withHistory(1);
  const { headers } = await it.open(`/?token=${it.token}`, { headers: {} });
  return { ...it, cookie: String(headers.get('set-cookie')).split(';')[0] };
}

test('without the token no page says anything, whatever name or address it is asked under', async () => {
  const { open, post, awaiting, token, stateOf } = await withHistory(1);
  const wrong = [{}, { authorization: 'Bearer ' }, { authorization: `Bearer ${token}x` }, { host: 'rebound.example' }];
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
