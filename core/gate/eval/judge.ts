import { classify, Failure, type FailureClass } from '../../io/failure.ts';
import type { Payer } from '../../recovery/caps.ts';
import { decide } from '../../recovery/decide.ts';
import { validated } from '../../roles/ask.ts';
import { callModel } from '../../roles/call.ts';
import { evidenceSection, writePrompt } from '../../roles/prompt.ts';
import { type ReviewerTask, reviewer } from '../../roles/reviewer.ts';
import { standingBrief } from '../../roles/role.ts';
import type { Domain } from '../../workspace/domain.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { checkText } from '../check.ts';
import { forChecks, optionsOf } from '../check-input.ts';
import type { Finding } from '../finding.ts';
import { critical, final, withReview } from '../report.ts';
import { Review } from '../review/review.ts';
import { sentencesIn } from '../sentences.ts';
import { readPage } from '../text/page.ts';
import { overlaps } from '../text/span.ts';
import type { Case } from './cases.ts';

/** Whose gate is measured, and whose money is spent. With no domain, the gate has its default settings. */
export interface Trial {
  workspace: Workspace;
  domain?: Domain;
  payer: Payer;
}

/** What blocks a case. It goes through the checks and the Reviewer as a draft does, but nothing is recorded but the cost. */
export async function findingsOf(trial: Trial, { text, bodyStart, language, evidence }: Case): Promise<Finding[]> {
  const { workspace, domain } = trial;
  // The articles were not written today, and a Reviewer that is told the date objects to their tenses.
  const options = { ...(domain && optionsOf(domain, workspace.clock.now())), today: undefined, language, bodyStart };
  const input = { text, evidence: forChecks(evidence), options };
  const checked = { ...checkText(text, input.evidence, options), waivers: [] };
  if (domain?.settings.gate.reviewer === false) return critical(checked.findings);
  if (final(checked.findings).length > 0) return final(checked.findings);

  const review = new Review({ ...input, checked });
  const failures = new Map<FailureClass, number>();
  for (let { request } = review; request; { request } = review) {
    try {
      const defect = review.take(await askReviewer(trial, { ...request, evidence, linked: [] }));
      if (defect) throw new Failure('invalid-output', defect);
    } catch (error) {
      const failure = classify(error);
      const earlier = failures.get(failure.class) ?? 0;
      const { action, nextAt = 0 } = decide(workspace.policy, failure, earlier, workspace.clock.now());
      if (workspace.signal.aborted || (action !== 'retry' && action !== 'repair')) throw failure;
      failures.set(failure.class, earlier + 1);
      await workspace.clock.sleep(Math.max(0, nextAt - workspace.clock.now()), workspace.signal);
    }
  }
  return critical(withReview(checked, review.result.reviewed).findings);
}

/** Whether a finding is on a sentence that the planted error is in. */
export function isOnError({ text, bodyStart, error }: Case, finding: Finding): boolean {
  const sentences = sentencesIn(readPage(text, bodyStart), text);
  return (
    error !== undefined &&
    [error.span, ...sentences.filter((it) => overlaps(it, error.span))].some((it) => overlaps(it, finding))
  );
}

async function askReviewer({ workspace, domain, payer }: Trial, task: ReviewerTask) {
  const answer = await callModel(workspace, payer, reviewer.name, {
    ...domain?.settings.roles.reviewer,
    system: await standingBrief(workspace.root, reviewer.name),
    prompt: writePrompt([evidenceSection(task.evidence), ...reviewer.sections(task)]),
    schema: reviewer.reply,
  });
  if ('failure' in answer) throw answer.failure;
  return validated(reviewer, answer.output, task);
}
