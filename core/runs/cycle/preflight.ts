import * as z from 'zod';
import { localDay } from '../../io/calendar.ts';
import type { DomainState } from '../../model/domain.ts';
import { awaitsOperator, liveDrafts } from '../../model/drafts.ts';
import { settleAbandoned } from '../../recovery/budget.ts';
import { requireBudget } from '../../recovery/caps.ts';
import { workspaceJournal } from '../../recovery/runtime.ts';
import { runStep } from '../../recovery/step.ts';
import { type Job, payerOf } from '../../workspace/lease.ts';
import { waitingRecheck } from '../amend/side-by-side.ts';
import { tryCovers } from './pictures/cover.ts';

/** Why no run should begin, if drafts are piling up. A run that has already begun a step goes on. */
export async function tooManyPending({ journal, domain, run, workspace }: Job): Promise<string | undefined> {
  if (workspace.dryRun || Object.keys(run.steps).length > 0) return undefined;
  const pending = countPending(await journal.read());
  if (pending < domain.settings.max_pending) return undefined;
  return `${pending} ${pending === 1 ? 'draft is' : 'drafts are'} waiting for you (max_pending).`;
}

/**
 * The drafts that count towards `max_pending`. A patch that has been pushed still waits to be merged. A recheck's updates
 * have a cap of their own, or one changed page would stop all new posts.
 */
export function countPending(state: DomainState): number {
  return liveDrafts(state).filter((it) => it.format === 'patch' || (awaitsOperator(it) && !waitingRecheck(state, it)))
    .length;
}

/** Checks that the Claude CLI is installed and recent enough, budget is left and covers can be drawn, before any work. */
export async function preflight(job: Job): Promise<void> {
  const { workspace, domain, run } = job;
  await runStep(job, { name: 'preflight', result: z.null() }, async () => {
    await tryCovers(workspace, domain);
    if (run.offline) return null;
    await workspace.agent.version();
    const payer = payerOf(workspace, run.id, domain);
    await settleAbandoned(workspace, payer);
    requireBudget(await workspaceJournal(workspace).read(), payer, localDay(workspace.clock.now(), workspace.timezone));
    return null;
  });
}
