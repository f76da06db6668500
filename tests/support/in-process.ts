import { onTestFinished } from 'vitest';
import { advance } from '../../core/engine/driver.ts';
import { type RunOptions, runDomain } from '../../core/operator/actions/run.ts';
import { workspaceJournal } from '../../core/recovery/runtime.ts';
import { loadDomain } from '../../core/workspace/domain.ts';
import { openWorkspace, type Workspace } from '../../core/workspace/workspace.ts';

/** A clock on which a wait takes no time. It starts in the past, where a lock's age cannot be misjudged. */
export function testClock(start = '2026-03-02T07:00:00Z') {
  let now = Date.parse(start);
  return {
    now: () => now++,
    async sleep(ms: number) {
      now += Math.max(0, ms);
      await new Promise((resolve) => setTimeout(resolve, 5));
    },
    pass(ms: number) {
      now += ms;
    },
    set(time: string) {
      now = Date.parse(time);
    },
  };
}

/** The operator layer on a workspace, in this process and on a `testClock`. */
export async function inProcess(root: string, clock = testClock()) {
  const workspace = await openWorkspace(root, { clock });
  onTestFinished(() => workspace.store.close());
  return {
    workspace,
    clock,
    run: async (options: RunOptions = {}, name = 'blog') =>
      runDomain(workspace, await loadDomain(workspace, name), options),
    advance: async (name = 'blog') => advance(workspace, await loadDomain(workspace, name)),
    notices: () => noticesEverQueued(workspace),
  };
}

export async function noticesEverQueued(workspace: Workspace) {
  const notices = [];
  for await (const record of workspaceJournal(workspace).history())
    if (record.type === 'notice.queued') notices.push(record.notice);
  return notices;
}
