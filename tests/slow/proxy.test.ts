import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, connect } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../support/folders.ts';
import { forwardProxy } from '../support/forward-proxy.ts';
import { sendJson, serve } from '../support/server.ts';
import { commandLine, workspace } from '../support/workspace.ts';

const RANDOM = 'a1B2c3D4e5F6';

test('a source, a channel and Telegram go through the HTTPS_PROXY of .env, over TLS that is checked', async () => {
  const server = await serve(({ url }, response) =>
    url.hostname === 'news.test'
      ? response.end(`# Queues\n\nThe queue moved. The staging password is hunter2x. Ask jo@acme-widgets.io.`)
      : sendJson(response, 200, { ok: true, result: { message_id: 1 } }),
  );
  const { port, certificate } = await tlsBefore(server.url, ['news.test', 'hook.test', 'telegram.test']);
  const proxy = await forwardProxy(port);
  const blog = await workspace({
    harness: { telegram: { token: '7000001:operator-bot-token', chat_id: 1, api_root: 'https://telegram.test' } },
    settings: {
      approval: 'ask',
      sources: [{ type: 'page', url: `https://news.test/s/${RANDOM}/log` }],
      channels: [{ type: 'webhook', url: 'https://hook.test/' }],
    },
    files: { '.env': `HTTPS_PROXY=${proxy.url}\n` },
  });
  expect((await blog.json('collect', 'blog')).failures[0].message).toMatch(/self.signed/);
  const trusting = commandLine(blog.root, { NODE_EXTRA_CA_CERTS: certificate });
  const { posts } = await trusting.run('--offline');
  expect(await trusting.cli('approve', posts[0].id)).toMatchObject({ code: 0 });
  expect(new Set(proxy.asked)).toEqual(new Set(['news', 'hook', 'telegram'].map((it) => `CONNECT ${it}.test:443`)));
  const sent = server.requests.map(({ body }) => body).join('\n');
  expect(sent).toContain('The queue moved.');
  expect(sent).not.toMatch(/a1B2|hunter2x|jo@|secret removed/);
});

/** Serves `target` over TLS, with a new certificate for these names. */
async function tlsBefore(target: string, names: string[]) {
  const folder = temporaryFolder();
  const [key, certificate] = ['key.pem', 'cert.pem'].map((name) => join(folder, name));
  const options = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext'.split(' ');
  const hosts = `subjectAltName=${names.map((name) => `DNS:${name}`).join(',')}`;
  execFileSync('openssl', [...options, hosts, '-keyout', key, '-out', certificate], { stdio: 'ignore' });
  const server = createServer({ key: readFileSync(key), cert: readFileSync(certificate) }, (socket) => {
    const onward = connect(Number(new URL(target).port), '127.0.0.1').on('error', () => socket.destroy());
    socket.on('error', () => onward.destroy());
    socket.pipe(onward).pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { port: (server.address() as AddressInfo).port, certificate };
}
