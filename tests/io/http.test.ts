import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { NoAnswer, PrivateAddress, refusal, replyJson, request } from '../../core/io/http.ts';
import { listen, sendJson, serve } from '../support/server.ts';

const failureOf = (promise: Promise<unknown>) => promise.then(() => expect.unreachable()).catch((error) => error);

test('sends JSON and resolves whatever the status', async () => {
  const server = await serve((_, response) => sendJson(response, 422, { error: 'no' }, { 'X-Why': 'because' }));
  const reply = await request(server.url, { json: { title: '日本語' }, headers: { 'X-Key': 'k', absent: undefined } });
  expect(reply).toMatchObject({ status: 422, headers: { 'x-why': 'because' } });
  expect(server.requests).toMatchObject([
    { method: 'POST', body: '{"title":"日本語"}', headers: { 'x-key': 'k', 'content-type': 'application/json' } },
  ]);
  expect(server.requests[0].headers['user-agent']).toMatch(/^harness-ops\/\d/);
});

test('a user and password in the address become Basic auth, and leave the address', async () => {
  const server = await serve((_, response) => response.end());
  const reply = await request(server.url.replace('//', '//me:p%40ss%@'));
  expect(server.requests[0].headers.authorization).toBe(`Basic ${btoa('me:p@ss%')}`);
  expect(reply.url).toBe(`${server.url}/`);
});

test('a token pasted with a line break is a settings error that does not repeat it', async () => {
  const server = await serve((_, response) => response.end());
  const failure = await failureOf(request(server.url, { headers: { authorization: 'Bearer abc\ndef' } }));
  expect(failure.class).toBe('config');
  expect(failure.message).not.toContain('abc');
});

describe('whether the request left', () => {
  test('a refused connection surely did not, and its message holds no token', async () => {
    const server = await listen(() => {});
    await server.close();
    const failure = await failureOf(request(`${server.url}/hook/t0ken?key=s3cret`));
    expect(failure).toBeInstanceOf(NoAnswer);
    expect(failure).toMatchObject({ class: 'transient', sent: false });
    expect(failure.message).toBe(
      `No answer from ${new URL(server.url).host}: the connection was refused (ECONNREFUSED).`,
    );
  });

  test('nor did one whose TLS handshake failed, or one cancelled beforehand', async () => {
    const server = await serve((_, response) => response.end());
    expect(await failureOf(request(server.url.replace('http', 'https')))).toMatchObject({ sent: false });
    expect(await failureOf(request(server.url, { signal: AbortSignal.abort() }))).toMatchObject({ sent: false });
    expect(server.requests).toEqual([]);
  });

  test('one that was dropped, cut short or cancelled midway may have', async () => {
    const cancel = new AbortController();
    const server = await serve(({ url }, response) => {
      if (url.pathname === '/drop') response.destroy();
      else if (url.pathname === '/cancel') cancel.abort();
      else response.writeHead(200, { 'content-length': 99 }).write('half', () => response.destroy());
    });
    for (const path of ['drop', 'cut', 'cancel']) {
      const failure = await failureOf(request(`${server.url}/${path}`, { json: {}, signal: cancel.signal }));
      expect(failure).toMatchObject({ class: 'transient', sent: true });
    }
  });

  test('no connection is used twice', async () => {
    const sockets = new Set();
    const server = await serve((_, response) => sockets.add(response.socket) && response.end());
    await request(server.url);
    await request(server.url);
    expect(sockets.size).toBe(2);
  });

  test.each([true, false])('a reply that trickles for ever meets the deadline (chunked: %s)', async (chunked) => {
    const server = await serve((_, response) => {
      response.useChunkedEncodingByDefault = chunked;
      const drip = setInterval(() => response.write('.'), 10);
      response.on('close', () => clearInterval(drip));
    });
    expect(await failureOf(request(server.url, { timeout: 1000 }))).toMatchObject({ class: 'timeout', sent: true });
  });
});

describe('size', () => {
  test.each([
    ['gzip', gzipSync],
    ['deflate', deflateSync],
    ['deflate', deflateRawSync],
    ['br', brotliCompressSync],
  ])('%s is undone, and the limit applies to what comes out', async (coding, compress) => {
    const server = await serve((_, response) =>
      response.writeHead(200, { 'content-encoding': coding }).end(compress('a'.repeat(5000))),
    );
    expect((await request(server.url, { maxBytes: 5000 })).body.toString()).toBe('a'.repeat(5000));
    await expect(request(server.url, { maxBytes: 4000 })).rejects.toThrow('larger than the limit of 4 kB');
  });

  test('a stated length past the limit is refused without waiting for the body, but not for HEAD', async () => {
    const server = await serve((_, response) => response.writeHead(200, { 'content-length': 5e9 }).flushHeaders());
    await expect(request(server.url)).rejects.toThrow('larger than the limit of 10 MB');
    expect((await request(server.url, { method: 'HEAD' })).status).toBe(200);
  });

  test('a reply of no stated length is refused as it passes the limit', async () => {
    const server = await serve((_, response) => response.write('a'.repeat(2000)));
    await expect(request(server.url, { maxBytes: 1000 })).rejects.toThrow('larger than the limit');
  });
});

describe('redirects', () => {
  const redirecting = (status: number, location: string) =>
    serve(({ url }, response) => response.writeHead(url.pathname === '/' ? status : 200, { location }).end());

  test('are followed only when asked, with credentials on the same origin', async () => {
    const server = await redirecting(302, '/new');
    expect((await request(server.url)).status).toBe(302);
    const reply = await request(server.url, { redirects: true, headers: { authorization: 'k' } });
    expect(reply).toMatchObject({ status: 200, url: `${server.url}/new` });
    expect(server.requests.at(-1).headers.authorization).toBe('k');
  });

  test('carry no credential and no body to another origin', async () => {
    const other = await serve((_, response) => response.end());
    const server = await redirecting(307, other.url);
    await request(server.url.replace('//', '//me:pw@'), { redirects: true, headers: { 'api-key': 'k', cookie: 'c' } });
    expect((await request(server.url, { redirects: true, json: { password: 'pw' } })).status).toBe(307);
    expect(other.requests.map(({ headers }) => Object.keys(headers).sort())).toEqual([
      ['accept', 'accept-encoding', 'connection', 'host', 'user-agent'],
    ]);
  });

  test('never turn a write into a read that seems to succeed', async () => {
    const server = await redirecting(301, '/new');
    expect((await request(server.url, { redirects: true, json: {} })).status).toBe(301);
  });

  test('end when they loop, or leave the web', async () => {
    await expect(request((await redirecting(302, '/')).url, { redirects: true })).rejects.toThrow('more than 10 times');
    expect((await request((await redirecting(302, 'data:,x')).url, { redirects: true })).status).toBe(302);
  });
});

test('an untrusted address never reaches loopback, however it is spelt', async () => {
  const server = await serve((_, response) => response.end());
  const hosts = ['127.0.0.1', 'localhost', '2130706433', '0x7f000001', '0177.0.0.1', '127.1', '[::ffff:127.0.0.1]'];
  const addresses = hosts.map((host) => server.url.replace('127.0.0.1', host));
  for (const address of [...addresses, addresses[1].replace('http', 'https'), 'data:,x', 'no address'])
    await expect(request(address, { untrusted: true }), address).rejects.toBeInstanceOf(PrivateAddress);
  expect(server.requests).toEqual([]);
});

describe('reading a reply', () => {
  const url = 'https://example.com/hook/0123456789abcdefgh?key=s3cret';
  const reply = (status: number, body = '', headers = {}) => ({ status, headers, url, body: Buffer.from(body) });

  test('each status has its class', () => {
    const classes = [301, 400, 401, 402, 403, 404, 408, 429, 500].map((status) => refusal(reply(status), 'x').class);
    expect(classes.join(' ')).toBe('rejected rejected auth billing auth rejected transient rate-limit transient');
  });

  test("Retry-After is seconds, or a date on the server's clock", () => {
    const retryAt = (headers) => refusal(reply(429, '', headers), 'x', { now: () => 1000 }).retryAt;
    expect(retryAt({ 'retry-after': '30' })).toBe(31_000);
    expect(retryAt({ 'retry-after': 'Mon, 01 Jun 2026 10:01:00 GMT', date: 'Mon, 01 Jun 2026 10:00:00 GMT' })).toBe(
      61_000,
    );
    expect(retryAt({ 'retry-after': 'soon' })).toBeUndefined();
  });

  test("a refusal gives the server's words without the address that they repeat", () => {
    const { message } = refusal(reply(404, 'Cannot POST\n/hook/0123456789abcdefgh?key=s3cret'), 'Webhook');
    expect(message).toBe('Webhook: example.com answered 404: Cannot POST ……');
  });

  test('a body that is not the expected JSON is transient', () => {
    const schema = z.object({ id: z.number() });
    expect(replyJson(reply(200, '\uFEFF{"id":1}'), schema)).toEqual({ id: 1 });
    expect(() => replyJson(reply(200, '<html><title>Back soon</title>'), schema)).toThrow('not in JSON: Back soon');
    expect(() => replyJson(reply(200, '{}'), schema)).toThrow(expect.objectContaining({ class: 'transient' }));
  });
});
