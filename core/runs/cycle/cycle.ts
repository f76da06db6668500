import type { Ending } from '../../model/runs.ts';
import type { Job } from '../../workspace/lease.ts';
import { close, closeWithoutBriefs, closeWithoutWork } from './close.ts';
import { collect } from './collect.ts';
import { fileDrafts } from './filing.ts';
import { observe } from './observe.ts';
import { plan } from './plan.ts';
import { preflight, tooManyPending } from './preflight.ts';
import { researched } from './research.ts';
import { skipIfUnchanged } from './unchanged.ts';
import { writeUp } from './write-up.ts';

/**
 * One run of a domain. Every step goes through the step runner, so calling this again after a crash or a wait replays
 * what is recorded and goes on from there. It ends with posts that are ready; the driver sends them afterwards.
 */
export async function run(job: Job): Promise<Ending> {
  const backedUp = await tooManyPending(job);
  if (backedUp) return { ending: 'skipped', reason: backedUp };

  await preflight(job);

  const collection = await collect(job);
  if (!collection.hasWork) return closeWithoutWork(job);
  const skipped = await skipIfUnchanged(job, collection);
  if (skipped) return skipped;

  const observed = await observe(job, collection);

  const decided = await plan(job, collection, observed);
  if (decided.assignments.length === 0) return closeWithoutBriefs(job, collection, decided);

  for (const planned of decided.assignments) {
    const assignment = await researched(job, planned);
    if (!assignment) continue;
    const drafts = await writeUp(job, assignment, decided.offered);
    // At once, so that a later brief that fails or waits holds up none that is finished.
    await fileDrafts(job, drafts);
  }

  return close(job, decided);
}
