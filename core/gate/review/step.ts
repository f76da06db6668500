import * as z from 'zod';
import { Failure } from '../../io/failure.ts';
import { runStep } from '../../recovery/step.ts';
import { askRole } from '../../roles/ask.ts';
import { type ReviewerTask, reviewer } from '../../roles/reviewer.ts';
import type { Job } from '../../workspace/lease.ts';
import { Reviewed, Rulings } from './records.ts';
import type { Review } from './review.ts';

const Result = z.object({ reviewed: Reviewed, rulings: Rulings });

/**
 * Calls the Reviewer until the review is complete. Each reply is a step of its own, so that its objections are recorded
 * even if it is sent back. A reply that is no review at all fails the step around them, and the policy decides.
 */
export function runReview(
  job: Job,
  suffix: string,
  open: () => Review,
  background: Pick<ReviewerTask, 'evidence' | 'linked' | 'rules' | 'means'>,
) {
  return runStep(job, { name: `verdicts${suffix}`, result: Result, nature: 'group' }, async ({ earlier }) => {
    const review = open();
    let refused = 0;
    for (let call = 1, { request } = review; request; call++, { request } = review) {
      const step = `review${suffix}${call > 1 ? ` (call ${call})` : ''}`;
      const defect = review.take((await askRole(job, step, reviewer, { ...background, ...request })).reply);
      // Earlier attempts' replies come back from the journal, and have been counted already.
      if (defect && ++refused > earlier.attempts) throw new Failure('invalid-output', defect);
    }
    return review.result;
  });
}
