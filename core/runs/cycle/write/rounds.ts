import * as z from 'zod';
import type { Gated } from '../../../gate/gate.ts';
import { Failure } from '../../../io/failure.ts';
import { stepOf } from '../../../model/steps.ts';
import { Halt } from '../../../recovery/halt.ts';
import { runStep } from '../../../recovery/step.ts';
import type { Job } from '../../../workspace/lease.ts';

/**
 * Plays round after round, until the gate passes the draft or the policy stops the repairs and it is held. `play` gets
 * the suffix for its round's steps, and what the gate blocked in the round before.
 */
export async function inRounds(
  job: Job,
  suffix: string,
  play: (suffix: string, previous?: Gated) => Promise<Gated>,
): Promise<Gated> {
  const name = `gate${suffix}`;
  const rounds: Promise<Gated>[] = [];
  const round = (index: number): Promise<Gated> => {
    rounds[index] ??=
      index === 0
        ? play(suffix)
        : round(index - 1).then((last) => (last.version.blocked ? play(`${suffix} #${index + 1}`, last) : last));
    return rounds[index];
  };
  try {
    await runStep(job, { name, result: z.null(), nature: 'group' }, async ({ earlier }) => {
      const { version } = await round(earlier.attempts);
      if (version.blocked) throw new Failure('gate-blocked', version.blocked);
      return null;
    });
  } catch (error) {
    const isHeld = error instanceof Halt && error.step === name && error.lastFailure.failure.class === 'gate-blocked';
    if (!isHeld || error.lastFailure.action !== 'stop') throw error;
  }
  return round(stepOf(await job.journal.read(), job.id, name).attempts - 1);
}
