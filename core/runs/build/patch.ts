import * as z from 'zod';
import { type DraftContent, draftContent, isPublic } from '../../content/draft.ts';
import { citable } from '../../content/links.ts';
import { Patch } from '../../content/patch.ts';
import { blocking, Finding } from '../../gate/finding.ts';
import { conclude, type Gated } from '../../gate/gate.ts';
import type { Bench } from '../../gate/patch/bench.ts';
import { checkPatch, secretsInDescription, type Tried, untried } from '../../gate/patch/check.ts';
import { protection } from '../../gate/patch/paths.ts';
import { critical, type Report, waive, withReview } from '../../gate/report.ts';
import { clipped } from '../../io/words.ts';
import { runStep } from '../../recovery/step.ts';
import { askRole } from '../../roles/ask.ts';
import { builder, type Edit, patchReviewer } from '../../roles/builder.ts';
import type { Job } from '../../workspace/lease.ts';
import { inRounds } from '../cycle/write/rounds.ts';
import { applyEdits } from './edits.ts';
import type { Task } from './task.ts';

export const TriedPatch = z.object({ patch: Patch, findings: z.array(Finding) });

const LONGEST_PARAGRAPH = 4000;

/** The operator's wish to have a patch written again. */
interface Revision {
  from: Omit<Gated, 'version'>;
  instruction: string;
}

/** The Builder proposes and the gate checks, round after round, until the patch passes or is held. */
export function writePatch(job: Job, bench: Bench, task: Task, revision?: Revision): Promise<Gated> {
  return inRounds(job, '', async (suffix, previous) => {
    const { content, report } = previous ?? revision?.from ?? {};
    const findings = critical(report?.findings ?? []).map(({ message }) => message);
    const { reply } = await askRole(job, `build${suffix}`, builder, {
      evidence: task.evidence,
      requirement: requirementOf(task),
      limits: limitsOf(bench, task),
      earlier: content?.patch && { patch: content.patch, findings },
      instruction: revision?.instruction,
      folder: async () => (await bench.checkout()).reset(task.base),
    });
    const tried = await runStep(job, { name: `check${suffix}`, result: TriedPatch }, () =>
      tryEdits(bench, task, reply.edits),
    );
    return gatePatch(job, suffix, task, described(job, task, reply.summary), tried);
  });
}

/** If nothing blocks a patch that has been tried, a fresh Reviewer reads it, unless `earlier` has its review. */
export async function gatePatch(
  job: Job,
  suffix: string,
  task: Pick<Task, 'topic' | 'angle' | 'evidence'>,
  description: DraftContent,
  { patch, findings }: Tried,
  { waivers, review }: Pick<Report, 'waivers' | 'review'> = { waivers: [] },
): Promise<Gated> {
  const { evidence } = task;
  const { gate: settings } = job.domain.settings;
  const found = waive([...findings, ...secretsInDescription(description)], waivers);
  let report: Report = { findings: found, claims: [], waivers, vouched: false, settings };
  if (settings.reviewer && critical(found).length === 0) {
    const ask = () =>
      askRole(job, `review${suffix}`, patchReviewer, { evidence, requirement: requirementOf(task), patch });
    report = withReview(report, review ?? reviewOf((await ask()).reply));
  }
  return conclude(job, { content: { ...description, patch }, evidence, report });
}

async function tryEdits(bench: Bench, task: Task, edits: Edit[]): Promise<Tried> {
  const checkout = await bench.checkout();
  const clone = await checkout.reset(task.base);
  const isProtected = await protection(bench.settings, clone, await checkout.submodules());
  const { paths, refusals } = await applyEdits(clone, edits, isProtected);
  const { files, refusal } = await checkout.changesTo(paths);
  if (refusal) refusals.push(refusal);
  const patch = { ...task, files };
  if (refusals.length === 0) return checkPatch(bench, patch);
  return { patch: untried(bench.settings, patch), findings: refusals.map((why) => blocking('patch', why)) };
}

/** The problems of a patch that meets its requirement are shown to the operator, and block nothing. */
function reviewOf({ meets, problems }: { meets: boolean; problems: string[] }) {
  const severity = meets ? 'WARNING' : 'CRITICAL';
  const findings = problems.map((problem): Finding => ({ ...blocking('review', problem), severity }));
  return { findings, claims: [], unsourced: [], questions: [] };
}

function described({ domain }: Job, task: Task, summary: string): DraftContent {
  const parts = { Requirement: requirementOf(task), Change: summary };
  const body = Object.entries(parts).map(([label, text]) => `${label}: ${clipped(text, LONGEST_PARAGRAPH)}`);
  const sources = task.evidence.filter(({ url }) => isPublic(url));
  return {
    ...draftContent({ title: task.topic, body: body.join('\n\n') }, domain.settings.language, []),
    citations: Object.fromEntries(sources.map(({ id, title, url }) => [id, { title, url: citable(url) }])),
  };
}

function requirementOf({ topic, angle }: Pick<Task, 'topic' | 'angle'>): string {
  return angle ? `${topic.replace(/\.$/, '')}. ${angle}` : topic;
}

function limitsOf({ settings }: Bench, { mends }: Task): string[] {
  return [
    `The checks: ${settings.checks.map((check) => [check].flat().join(' ')).join('; ')}`,
    `Tests are the files that match: ${settings.tests.join(', ')}`,
    ...(mends ? [] : ['Unless the patch changes only documents, it needs a test that fails without the rest of it.']),
    `Protected: ${["git's files, CI's settings, and whatever defines the checks or the dependencies", ...settings.protected].join(', ')}`,
    `At most ${settings.max_lines} changed lines, added plus removed.`,
  ];
}
