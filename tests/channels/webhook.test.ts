import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/folders.ts';
import { listen, sendJson, serve } from '../support/server.ts';
import { channelContract, type Fault } from './contract.ts';
import { channelIn, complaintsAbout, newAttempt, outgoing, publish } from './site/posts.ts';

const webhook = (url: string, settings = {}) => channelIn(temporaryFolder(), { type: 'webhook', url, ...settings });

/** A receiver that acts once on each `webhook-id`. */
async function receiver() {
  const [seen, posts] = [new Set(), new Map<string, { text: string; url: string }>()];
  let fault: Fault | undefined;
  let late: (() => void) | undefined;
  const server = await serve(({ headers, body }, response) => {
    const { type, data } = JSON.parse(body);
    const url = `https://example.com/${data.slug}`;
    const store = () => {
      if (seen.has(headers['webhook-id'])) return;
      seen.add(headers['webhook-id']);
      if (type === 'post.unpublished') posts.delete(data.id);
      else posts.set(type === 'post.published' && posts.has(data.id) ? 'again' : data.id, { text: data.body, url });
    };
    if (fault?.kind === 'refusal') return sendJson(response, 422, {});
    if (fault?.kind === 'expired credentials') return sendJson(response, 401, {});
    if (fault?.kind === 'rate limit') return sendJson(response, 429, {}, { 'retry-after': `${fault.wait / 1000}` });
    const kind = fault?.kind;
    fault = undefined;
    if (kind === 'stored late') late = store;
    else if (kind !== 'reply lost before storing') store();
    if (kind === 'error after storing') return sendJson(response, 500, {});
    return kind ? response.destroy() : sendJson(response, 200, { url });
  });
  const closed = await listen(() => {});
  await closed.close();
  return {
    open: () => webhook(fault?.kind === 'unreachable' ? closed.url : server.url),
    copies: () => [...posts.values()],
    inject(next: Fault) {
      fault = next;
      return () => {
        fault = undefined;
        late?.();
      };
    },
  };
}

channelContract('webhook', { start: receiver });

test.each([
  ['whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw', Buffer.from('MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw', 'base64')],
  ['a plain secret', Buffer.from('a plain secret')],
])('a resend has the same id and body, signed with %s', async (secret, key) => {
  const server = await serve((_, response) => response.end());
  const channel = webhook(server.url, { secret });
  const payload = await channel.render(outgoing({ title: '速い' }));
  await channel.publish(payload, newAttempt());
  // PostgreSQL does not keep the order of keys.
  await channel.publish(Object.fromEntries(Object.entries(payload).toReversed()), newAttempt());
  const [first, second] = server.requests;
  expect([second.headers['webhook-id'], second.body]).toEqual([first.headers['webhook-id'], first.body]);
  const signed = `${first.headers['webhook-id']}.${first.headers['webhook-timestamp']}.${first.body}`;
  expect(first.headers['webhook-signature']).toBe(`v1,${createHmac('sha256', key).update(signed).digest('base64')}`);
  expect(JSON.parse(first.body)).toMatchObject({
    type: 'post.published',
    timestamp: '2026-03-08T22:00:00.000Z',
    data: {
      id: 'p-00000001',
      domain: 'blog',
      title: '速い',
      body: 'Builds are faster [[1]](https://example.com/one).',
    },
  });
});

test('a redirect is not followed, and a slow answer is an unknown outcome', async () => {
  const server = await serve(
    ({ url }, response) => url.pathname === '/old' && response.writeHead(307, { location: '/new' }).end(),
  );
  await expect(publish(webhook(`${server.url}/old`))).rejects.toMatchObject({ class: 'rejected' });
  expect(server.requests).toHaveLength(1);
  await expect(publish(webhook(server.url, { timeout: '1s' }))).rejects.toMatchObject({ class: 'unknown-outcome' });
});

test('an image with no address travels with the post', async () => {
  const server = await serve((_, response) => response.end('not JSON'));
  await publish(webhook(server.url), { body: '![A](a.png)', assets: [{ name: 'a.png', hash: 'bytes', cover: true }] });
  expect(JSON.parse(server.requests[0].body).data).toMatchObject({
    body: '![A](a.png)',
    assets: [{ name: 'a.png', base64: btoa('bytes') }],
  });
});

test('a short post is counted as plain text, with its link', async () => {
  const channel = webhook('https://example.com/hook', { format: 'short', max_length: 20, citations: 'drop' });
  const payload = await channel.render(outgoing({ body: '**Fast** 🚀 [E1]', canonical: 'https://example.com/a' }));
  expect(payload).toMatchObject({ text: 'Fast 🚀\n\nhttps://example.com/a' });
  expect(channel.limits.map((limit) => [limit.count(payload), limit.max])).toEqual([[29, 20]]);
});

test('a whsec_ secret must be base64', () => {
  expect(complaintsAbout({ type: 'webhook', url: 'https://example.com', secret: 'whsec_not base64' })).toMatch(
    /base64/,
  );
});

test('a receiver that repeats the Authorization header does not put it in a failure', async () => {
  const server = await serve(({ headers }, response) => response.writeHead(401).end(`No ${headers.authorization}`));
  const channel = webhook(server.url, { headers: { Authorization: 'Bearer a-private-token' } });
  await expect(publish(channel)).rejects.toThrow('No Bearer [secret removed]');
});
