import type { Ending, RunKind } from '../store/records/runs.ts';
import type { Job } from '../workspace/desk.ts';

/** What each kind of run does, loaded when first needed. */
export const RUNNERS: Record<RunKind, () => Promise<(job: Job) => Promise<Ending>>> = {
  cycle: async () => (await import('../cycle/cycle.ts')).cycle,
  amend: async () => (await import('../cycle/amend.ts')).amend,
  submit: async () => (await import('../cycle/submit.ts')).submit,
  evolve: async () => (await import('../evolver/evolve.ts')).evolve,
};
