import { workspaceJournal } from '../recovery/runtime.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Empties the outbox into the log. */
export async function deliverNotices(workspace: Workspace): Promise<void> {
  const journal = workspaceJournal(workspace);
  for (const { key, title, domain } of (await journal.read()).outbox) {
    workspace.log({ level: 'debug', msg: `notice: ${title}`, domain });
    await journal.transact(() => [{ type: 'notice.sent', key }]);
  }
}
