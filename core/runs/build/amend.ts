import { isStanding, labelled } from '../../content/evidence.ts';
import type { Patch } from '../../content/patch.ts';
import type { Gated } from '../../gate/gate.ts';
import { withBench } from '../../gate/patch/bench.ts';
import { checkOnTip } from '../../gate/patch/check.ts';
import { Failure } from '../../io/failure.ts';
import type { Draft } from '../../model/drafts.ts';
import { runStep } from '../../recovery/step.ts';
import type { Job } from '../../workspace/lease.ts';
import type { Amendment } from '../amend/amendment.ts';
import { preflight } from '../cycle/preflight.ts';
import { withMore } from '../cycle/write/grounds.ts';
import { gatePatch, TriedPatch, writePatch } from './patch.ts';
import { survey } from './survey.ts';

/** A patch with some of its findings waived, or written again as the operator asks, on the branch as it is now. */
export async function amendPatch(
  job: Job,
  { item }: Draft,
  from: Omit<Gated, 'version'>,
  patch: Patch,
  amendment: Amendment,
): Promise<Gated> {
  const { content, evidence, report } = from;
  const { topic = content.title, angle = '' } = (await job.journal.read()).backlog[item] ?? {};
  return withBench(job, async (bench) => {
    if (amendment.kind === 'waive') {
      const waivers = [...report.waivers, ...amendment.waivers];
      const tried = await runStep(job, { name: 'check', result: TriedPatch }, () => checkOnTip(bench, patch, waivers));
      return gatePatch(job, '', { topic, angle, evidence }, content, tried, { waivers, review: report.review });
    }
    if (amendment.kind !== 'revise') throw new Failure('rejected', 'A patch can only be revised.');

    await preflight(job);
    const branch = await survey(job, bench);
    const kept = withMore(
      evidence.filter((it) => !isStanding(it) || it.source !== 'repository'),
      amendment.evidence,
    );
    const grounds = [...kept, ...labelled(branch.evidence, kept)];
    const mends = patch.mends && !branch.isGreen;
    const task = { item, topic, angle, evidence: grounds, base: branch.commit, mends, outside: patch.outside };
    return writePatch(job, bench, task, { from, instruction: amendment.instruction });
  });
}
