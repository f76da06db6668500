import { onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { localDispatch } from '../../core/daemon/dispatch.ts';
import { LiveFiles } from '../../core/daemon/files.ts';
import { closeOrphans } from '../../core/daemon/other-hosts.ts';
import { Registration } from '../../core/daemon/registration.ts';
import { Scheduler } from '../../core/daemon/scheduler.ts';
import { workspaceJournal } from '../../core/recovery/runtime.ts';
import { openWorkspace } from '../../core/workspace/workspace.ts';
import { temporaryFolder } from '../support/folders.ts';
import { testClock } from '../support/in-process.ts';
import { commandLine, strategy } from '../support/workspace.ts';

/** A strategy with no sources, so that each of its runs is skipped with no model call. */
export function quiet(settings: object = {}, prose?: string): string {
  return strategy({ sources: [], evolver: { enabled: false }, ...settings }, prose);
}

export function harness(settings: object = {}): string {
  return stringify({ timezone: 'UTC', agent: { command: process.execPath }, ...settings });
}

export function quietWorkspace(settings: object = {}, files: Record<string, string> = {}) {
  const blog = commandLine(
    temporaryFolder({ 'harness.yaml': harness(), 'domains/blog/strategy.md': quiet(settings), ...files }),
  );
  const runs = (name = 'blog') => blog.records(`${name}/journal.jsonl`, 'run.started');
  return { ...blog, runs, slots: (name?: string) => runs(name).map(({ slot }) => slot.replace(':00.000Z', '')) };
}

/** The daemon's scheduler in this process, started at `time` on a clock that the test moves. */
export async function startScheduler(root: string, time: string) {
  const clock = testClock(time);
  const log: string[] = [];
  const workspace = await openWorkspace(root, { clock, log: ({ msg }) => log.push(msg) });
  onTestFinished(() => workspace.store.close());
  const files = new LiveFiles(workspace);
  const registration = new Registration(files);
  const jobs: string[] = [];
  const scheduler = new Scheduler(
    files,
    (work) =>
      localDispatch((lane, domain) => {
        jobs.push(`${lane} ${domain}`);
        return work(lane, domain);
      }),
    { ring() {}, beat() {} },
  );

  /** Checks until nothing more is due at this moment. */
  async function settle() {
    for (let before = -1; before !== jobs.length; await scheduler.close()) {
      before = jobs.length;
      await scheduler.check();
    }
    const troubles = files.troubles();
    if (troubles) await registration.report('files', troubles);
    await closeOrphans(workspace, registration.id, () => files.names());
  }

  await registration.register();
  await settle();
  return {
    workspace,
    files,
    registration,
    clock,
    scheduler,
    jobs,
    log,
    /** The clock jumps, as it does across a suspend. */
    async at(when: string) {
      clock.set(when);
      await settle();
    },
    async seconds(count: number) {
      for (let passed = 0; passed < count; passed++) {
        clock.pass(1000);
        await settle();
      }
    },
    notices: async () => (await workspaceJournal(workspace).read()).outbox,
  };
}
