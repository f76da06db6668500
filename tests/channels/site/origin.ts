import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from '../../support/folders.ts';
import { onLoopback } from '../../support/loopback.ts';
import type { Fault } from '../contract.ts';

export function git(cwd: string, args: string[], input?: string): string {
  return execFileSync('git', args, { cwd, input, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
}

/** A bare repository. Unless `files` is null, its `main` starts with a commit of them. */
export function bareOrigin(files: Record<string, string> | null = { 'README.md': 'A site.' }) {
  const path = temporaryFolder();
  git(path, ['init', '-q', '--bare', '--template=', '-b', 'main']);
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const origin = {
    path,
    /** Someone else's commit. A null deletes the file. */
    commit(changes: Record<string, string | null>, parent = 'from refs/heads/main^0\n') {
      const lines = Object.entries(changes).map(([file, text]) =>
        text === null ? `D ${file}\n` : `M 644 inline ${file}\n${data(text)}`,
      );
      const header = `commit refs/heads/main\ncommitter Test <test@example.com> 1 +0000\n${data('Edit')}`;
      git(path, ['fast-import', '--quiet'], header + parent + lines.join(''));
    },
    files: (branch = 'main') => git(path, ['ls-tree', '-r', '--name-only', branch]).split('\n'),
    read: (file: string, branch = 'main') => git(path, ['show', `${branch}:${file}`]),
    subjects: () => git(path, ['log', '--format=%s', 'main']).split('\n'),
    /** Makes pushes run a shell script first, until the function that it returns is called. */
    beforeReceiving(script: string) {
      git(path, ['config', 'core.hooksPath', path]);
      writeFileSync(join(path, 'pre-receive'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
      return () => rmSync(join(path, 'pre-receive'));
    },
  };
  if (files) origin.commit(files, '');
  return origin;
}

export const TOKEN = 'a-token-for-pushing-0123456789';

/** A bare repository behind git's own HTTP back end, with a password and a network that can fail. */
export async function hostedOrigin() {
  const origin = bareOrigin();
  let fault: Fault | undefined;
  let late: (() => unknown) | undefined;

  function backEnd({ method, url = '', headers }: IncomingMessage, input: Buffer) {
    const [PATH_INFO, QUERY_STRING] = url.replace('/owner/site.git', '').split('?');
    const cgi = { REQUEST_METHOD: method, CONTENT_TYPE: headers['content-type'], PATH_INFO, QUERY_STRING };
    const env = {
      ...cgi,
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: origin.path,
      GIT_HTTP_EXPORT_ALL: '',
      REMOTE_USER: 'bot',
    };
    const output = execFileSync('git', ['http-backend'], { env, input, stdio: 'pipe' });
    const type = /^Content-Type: (.*)/m.exec(output.toString('latin1'))?.[1] ?? '';
    return { type, body: output.subarray(output.indexOf('\r\n\r\n') + 4) };
  }

  const server = createServer(async (request, response) => {
    const input = await buffer(request);
    // On a connection that it reuses, curl repeats a lost request by itself.
    response.setHeader('connection', 'close');
    const known = request.headers.authorization === `Basic ${btoa(`bot:${TOKEN}`)}`;
    if (!known || fault?.kind === 'expired credentials') {
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    }
    if (fault?.kind === 'rate limit') return response.writeHead(429).end();
    const kind = request.url?.endsWith('/git-receive-pack') ? fault?.kind : undefined;
    if (kind) fault = undefined;
    if (kind === 'stored late') late = () => backEnd(request, input);
    if (kind === 'stored late' || kind === 'reply lost before storing') return response.destroy();
    const { type, body } = backEnd(request, input);
    if (kind === 'reply lost after storing') return response.destroy();
    if (kind === 'error after storing') return response.writeHead(502).end();
    return response.writeHead(200, { 'content-type': type }).end(body);
  });
  const { port, close, reopen } = await onLoopback(server);
  onTestFinished(close);

  return {
    ...origin,
    url: `http://bot:${TOKEN}@127.0.0.1:${port}/owner/site.git`,
    async inject(next: Fault) {
      if (next.kind === 'refusal') return origin.beforeReceiving('echo "main is protected"; exit 1');
      if (next.kind === 'unreachable') return close().then(() => reopen);
      fault = next;
      return () => {
        fault = undefined;
        late?.();
      };
    },
  };
}
