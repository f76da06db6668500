import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import { onTestFinished } from 'vitest';
import { advance } from '../../core/engine/driver.ts';
import { tokenOf } from '../../core/operator/setup/web-token.ts';
import { dashboardApp } from '../../core/web/app.ts';
import { loadDomain } from '../../core/workspace/domain.ts';
import { openWorkspace, type Workspace } from '../../core/workspace/workspace.ts';
import { temporaryFolder, writeFiles } from '../support/folders.ts';
import { writeHistory } from '../support/history.ts';
import { testClock } from '../support/in-process.ts';

/** The dashboard of a workspace with a past, in this process. Its gate calls no model. */
export async function withHistory(days = 3, domains = { blog: 'en' }, now = '2026-03-02T12:00:00Z') {
  const [root, clock] = [temporaryFolder(), testClock(now)];
  const { blog } = await writeHistory(root, { days, clock, domains, detailedDays: 2 });
  const read = (path: string) => readFileSync(join(root, path), 'utf8');
  const configure = (from: string, to: string) =>
    writeFiles(root, { 'domains/blog/strategy.md': read('domains/blog/strategy.md').replace(from, to) });
  configure('---\n', '---\ngate: { reviewer: false }\n');
  const workspace = await openWorkspace(root, { clock });
  onTestFinished(() => workspace.store.close());
  return { ...(await visitor(workspace)), ...blog, root, clock, read, configure };
}

export async function visitor(workspace: Workspace) {
  const woken: string[] = [];
  const app = dashboardApp(
    () => workspace,
    (domain) => woken.push(domain),
  );
  const token = await tokenOf(workspace);
  const bearer = { authorization: `Bearer ${token}` };

  async function open(path: string, init: RequestInit = {}) {
    const response = await app.request(path, { headers: bearer, ...init });
    const source = await response.text();
    const { document } = parseHTML(source);
    const all = (selector: string) => [...document.querySelectorAll(selector)];
    const texts = (selector: string) => all(selector).map((it) => it.textContent.replaceAll(/\s+/g, ' ').trim());
    /** The hidden fields of the form that posts to an address with this ending. */
    const fieldsOf = (action: string) =>
      Object.fromEntries(
        all(`form[action$="/${action}"] input[type=hidden]`).map((it) => [
          it.getAttribute('name'),
          it.getAttribute('value') ?? '',
        ]),
      );
    return { status: response.status, headers: response.headers, source, all, texts, fieldsOf };
  }

  const post = (path: string, fields: Record<string, string> = {}, headers: Record<string, string> = bearer) =>
    open(path, { method: 'POST', headers, body: new URLSearchParams(fields) });

  return {
    workspace,
    token,
    woken,
    open,
    post,
    /** Opens a post's page, and sends one of its forms. */
    async act(id: string, action: string, fields: Record<string, string> = {}) {
      const page = await open(action === 'edit' ? `/posts/${id}/edit` : `/posts/${id}`);
      return post(`/posts/${id}/${action}`, { ...page.fieldsOf(action), ...fields });
    },
    work: async () => advance(workspace, await loadDomain(workspace, 'blog')),
    stateOf: async (id: string) => (await open(`/posts/${id}`)).texts('.lead .badge')[0],
  };
}
