import * as z from 'zod';
import { described } from '../archive/related.ts';
import { type Evidence, labelled } from '../content/evidence.ts';
import { APPROVALS } from '../model/approvals.ts';
import type { Version } from '../model/drafts.ts';
import { runStep } from '../recovery/step.ts';
import { putJson } from '../store/json-artifacts.ts';
import type { Job } from '../workspace/lease.ts';
import type { Candidate } from './candidate.ts';
import { checkDraft, inputOf } from './check-draft.ts';
import { forChecks } from './check-input.ts';
import type { Finding } from './finding.ts';
import { ownLinksIn } from './own-posts.ts';
import { critical, final, Report, waiverAsEvidence, whyAsk, whyBlocked, withReview } from './report.ts';
import { Review } from './review/review.ts';
import { runReview } from './review/step.ts';

export interface Gated extends Pick<Candidate, 'content' | 'evidence'> {
  version: Version;
  report: Report;
}

const Checked = z.object({ hash: z.string(), report: Report });

/**
 * The deterministic checks, and if they find nothing final, the Reviewer, as the steps `check<suffix>` and `review<suffix>`.
 */
export async function runGate(job: Job, suffix: string, given: Candidate): Promise<Gated> {
  // However it got here, a post is a role's output and backs nothing.
  const candidate = { ...given, evidence: given.evidence.filter(({ post }) => !post) };
  const { content, evidence } = candidate;
  const hash = await putJson(job.artifacts, content);
  const checked = await runStep(job, { name: `check${suffix}`, result: Checked }, async () => ({
    hash,
    report: {
      ...(await checkDraft(job, candidate)),
      settings: job.domain.settings.gate,
      style: job.domain.settings.style,
    },
  }));
  // A run that resumes under other code or settings may rebuild another text, of which a recorded result says nothing.
  if (checked.hash !== hash) return runGate(job, `${suffix} again`, given);
  let report: Report = { ...checked.report, rulings: candidate.rulings };
  if (isReviewed(job, report) && final(report.findings).length === 0) {
    const { reviewed, rulings } = candidate.review
      ? { reviewed: candidate.review, rulings: candidate.rulings }
      : await review(job, suffix, candidate, report);
    report = { ...withReview(report, reviewed), rulings };
  }
  return conclude(job, { content, evidence, report });
}

/** Stores what the gate made of a draft or a patch. Unless that blocks it, its approval is recorded, here alone. */
export async function conclude(job: Job, { content, evidence, report }: Omit<Gated, 'version'>): Promise<Gated> {
  const version: Version = {
    hash: await putJson(job.artifacts, content),
    evidence: await putJson(job.artifacts, evidence),
    report: await putJson(job.artifacts, report),
    assets: content.assets.map(({ hash }) => hash),
    title: content.title,
    blocked: whyBlocked(report.findings),
    asks: whyAsk(report.findings),
  };
  if (!version.blocked) await recordApproval(job, version, report);
  return { content, evidence, version, report };
}

/** What the Marketer is to mend. An open finding that the Reviewer has yet to see may well be true, and is left out. */
export function findingsToMend(job: Job, report: Report): Finding[] {
  const isPending = isReviewed(job, report) && !report.review && final(report.findings).length > 0;
  return (isPending ? final : critical)(report.findings);
}

function isReviewed({ domain, run }: Job, { vouched }: Report): boolean {
  return domain.settings.gate.reviewer && !run.offline && !vouched;
}

async function review(job: Job, suffix: string, candidate: Candidate, checked: Report) {
  const { content, evidence, rulings, rules, means } = candidate;
  const own = await ownLinksIn(job, content);
  const input = inputOf(job, candidate, own);
  const waivers = labelled(checked.waivers.map(waiverAsEvidence), evidence);
  const isCited = ({ id }: Evidence) => Number(id in content.citations);
  return runReview(
    job,
    suffix,
    () => new Review({ ...input, checked, waivers: forChecks(waivers), earlier: rulings }),
    {
      evidence: [...evidence, ...waivers].toSorted((a, b) => isCited(b) - isCited(a)),
      linked: await described(job, [...new Set(own.flatMap(({ post }) => post ?? []))]),
      rules,
      means,
    },
  );
}

async function recordApproval(job: Job, { hash, report, title }: Version, { review, waivers }: Report): Promise<void> {
  const waived = waivers.map(({ kind, text, reason, by }) => ({ kind, text, reason, by }));
  const approval = { type: 'approved', hash, report, run: job.id, title, reviewed: Boolean(review), waived } as const;
  await job.workspace.store
    .journal(APPROVALS, job.domain.name)
    .transact(({ hashes }) => (hashes.includes(hash) && waived.length === 0 ? [] : [approval]), job.lease);
}
