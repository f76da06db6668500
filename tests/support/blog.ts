import { dueAt } from '../../core/engine/due.ts';
import { workAndReport } from '../../core/engine/foreground.ts';
import { reportRun } from '../../core/engine/report.ts';
import type { Started } from '../../core/operator/actions/amend.ts';
import { loadDomain } from '../../core/workspace/domain.ts';
import { inProcess } from './in-process.ts';
import { serve } from './server.ts';
import { workspace } from './workspace.ts';

/** A `workspace` with the operator layer open on it, in this process. */
export async function openBlog(setup: Parameters<typeof workspace>[0] = {}) {
  const blog = await workspace(setup);
  const desk = await inProcess(blog.root);
  const domain = () => loadDomain(desk.workspace, 'blog');
  let notes = 0;
  return {
    ...blog,
    ...desk,
    domain,
    /** A new note, through the offline agent. */
    post() {
      if (notes++ > 0) blog.write({ [`notes/${notes}.md`]: `# Note ${notes}\n\nSomething happened.` });
      return desk.run({ offline: true });
    },
    /** Those of a run's posts, once all that is due has been done. */
    async states({ id }: { id: string | null }) {
      await desk.advance();
      const { posts } = await reportRun(desk.workspace, await domain(), String(id));
      return posts.map(({ state }) => state);
    },
    worked: (starting: Promise<Started>) => starting.then((it) => workAndReport(desk.workspace, it.domain, it.run)),
    dueAt: async () => dueAt(desk.workspace, await domain(), desk.clock.now()),
    levels: async () => (await desk.notices()).map(({ level }) => level),
  };
}

/** A webhook that answers with each status in turn, and then with the last. */
export async function hookAnswering(...statuses: number[]) {
  const hook = await serve((_, response) =>
    response.writeHead(statuses[hook.requests.length - 1] ?? statuses.at(-1) ?? 200).end(),
  );
  return {
    ...hook,
    channel: { type: 'webhook', url: hook.url },
    sent: () => hook.requests.map(({ body }) => JSON.parse(body).data),
  };
}
