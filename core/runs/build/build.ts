import { type Bench, withBench } from '../../gate/patch/bench.ts';
import { localDay } from '../../io/calendar.ts';
import { clipped, oneLine } from '../../io/words.ts';
import type { Ending } from '../../model/runs.ts';
import type { Job } from '../../workspace/lease.ts';
import { editionsOf } from '../../workspace/wiring.ts';
import { collect } from '../cycle/collect.ts';
import { fileDrafts } from '../cycle/filing.ts';
import { preflight, tooManyPending } from '../cycle/preflight.ts';
import { writePatch } from './patch.ts';
import { survey } from './survey.ts';
import { chooseTask, mendingTask } from './task.ts';

const LONGEST_REASONING = 600;

/** The cycle of a domain that maintains a repository. It ends with one patch at most; the driver pushes it afterwards. */
export async function run(job: Job): Promise<Ending> {
  const backedUp = await tooManyPending(job);
  if (backedUp) return { ending: 'skipped', reason: backedUp };
  await preflight(job);
  return withBench(job, (bench) => build(job, bench));
}

async function build(job: Job, bench: Bench): Promise<Ending> {
  const branch = await survey(job, bench);
  const collection = await collect(job);
  if (branch.isGreen && !collection.hasWork)
    return { ending: 'skipped', reason: 'The checks pass, there is no new evidence, and the backlog is empty.' };

  const { task, reasoning } = await (branch.isGreen ? chooseTask : mendingTask)(job, branch, collection);
  const day = localDay(job.run.startedAt, job.domain.timezone);
  const note = `The run of ${day}:\nThe Strategist's reasons: ${clipped(reasoning, LONGEST_REASONING)}`;
  if (!task) return { ending: 'skipped', reason: `There is nothing to build: ${oneLine(reasoning)}`, note };

  const gated = await writePatch(job, bench, task);
  const drafts = editionsOf(job.workspace, job.domain).map((edition) => ({ item: task.item, edition, gated }));
  await fileDrafts(job, drafts);
  return { ending: 'done', note };
}
