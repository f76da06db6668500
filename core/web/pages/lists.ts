import { html } from 'hono/html';
import * as z from 'zod';
import { listPosts, listRuns } from '../../operator/views/lists.ts';
import { postRow, runRow } from '../parts/rows.ts';
import { rows } from '../parts/section.ts';
import { facts, pathTo, words } from '../parts/text.ts';
import type { Html, Page, Visit } from '../visit.ts';

const Count = z.coerce.number().int().positive().catch(50);

export function runsPage(visit: Visit, domain: string, count?: string): Promise<Page> {
  return listPage('Runs', domain, Count.parse(count), async (last) =>
    (await listRuns(visit.workspace, { domain, last })).map((run) => runRow(visit, run)),
  );
}

export function postsPage(visit: Visit, domain: string, count?: string): Promise<Page> {
  return listPage('Posts', domain, Count.parse(count), async (last) =>
    (await listPosts(visit.workspace, { domain, last })).map((post) => postRow(visit, post)),
  );
}

async function listPage(title: string, domain: string, last: number, list: (last: number) => Promise<Html[]>) {
  const items = await list(last + 1);
  const body = html`<header class="lead">
      ${facts(html`<a href="${pathTo('domains', domain)}">${words(domain)}</a>`)}<h1>${title}</h1>
    </header>
    <section>
      ${rows(items.slice(0, last), 'None yet.')}
      ${items.length > last && html`<p class="actions"><a class="button" href="?last=${last * 4}">Show older ones too</a></p>`}
    </section>`;
  return { title: `${title} of ${domain}`, domain, body };
}
