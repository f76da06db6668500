import { expect, test } from 'vitest';
import { outcomeInWords } from '../../core/engine/report.ts';
import { startCycle } from '../../core/operator/actions/run.ts';
import { listRuns } from '../../core/operator/views/lists.ts';
import { statusOf } from '../../core/operator/views/status.ts';
import { traceRun } from '../../core/operator/views/trace.ts';
import { runCommand } from '../../core/telegram/commands/index.ts';
import { domainJournal, loadDomain } from '../../core/workspace/domain.ts';
import { leaseDomain } from '../../core/workspace/lease.ts';
import { quietWorkspace } from '../daemon/scheduling.ts';
import { inProcess } from '../support/in-process.ts';

test('every view tells a run that is queued, running, cut off or waiting for a retry from the others', async () => {
  const { workspace } = await inProcess(quietWorkspace().root);
  const domain = await loadDomain(workspace, 'blog');
  await startCycle(workspace, domain);
  const [{ id }] = await listRuns(workspace, { last: 1 });
  const record = (entry: object) =>
    domainJournal(workspace, 'blog').transact(() => [{ owner: id, step: 'observe', attempt: 1, ...entry }]);
  async function told() {
    const [row] = await listRuns(workspace, { last: 1 });
    const views = [row, (await traceRun(workspace, id)).run, (await statusOf(workspace)).domains[0].last_run];
    const { title } = await runCommand(workspace, { command: 'show', text: id });
    return [...new Set([...views.map(outcomeInWords), title.split(', ')[1]]), row.outcome, row.failure?.class];
  }

  expect(await told()).toEqual(['queued', 'waiting', undefined]);
  await record({ type: 'step.started' });
  expect(await told()).toEqual(['waiting', 'waiting', 'interrupted']);
  const { lease } = await leaseDomain(workspace, domain, 0);
  expect(await told()).toEqual(['running', 'waiting', undefined]);
  const failure = { class: 'transient', message: 'Overloaded.' };
  await record({ type: 'step.failed', failure, action: 'retry', next_at: '2026-03-02T08:00:00.000Z' });
  expect(await told()).toEqual(['waiting', 'waiting', 'transient']);
  await record({ type: 'step.started', attempt: 2 });
  expect(await told()).toEqual(['running', 'waiting', undefined]);
  await lease.release();
});
