import type * as z from 'zod';
import { classify, type FailureData } from '../../../io/failure.ts';
import { Halt, hasLostStore } from '../../../recovery/halt.ts';
import { runStep } from '../../../recovery/step.ts';
import type { Job } from '../../../workspace/lease.ts';

/** Reads a source as a step. Any failure is `source-unavailable`, and is returned if the policy says `continue`. */
export async function sourceStep<T>(
  job: Job,
  name: string,
  result: z.ZodType<T>,
  read: () => Promise<T>,
): Promise<{ value: T } | { failure: FailureData }> {
  try {
    const value = await runStep(job, { name: `read ${name}`, result }, () =>
      read().catch((error: unknown) => {
        if (hasLostStore(error)) throw error;
        throw classify(error).as(job.workspace.signal.aborted ? 'interrupted' : 'source-unavailable');
      }),
    );
    return { value };
  } catch (error) {
    if (error instanceof Halt && error.lastFailure.action === 'continue') return { failure: error.lastFailure.failure };
    throw error;
  }
}
