import * as z from 'zod';
import { type FailureClass, FailureData } from '../io/failure.ts';
import { reducer } from './reducer.ts';

/** A step belongs to a run or to a post. */
const step = { owner: z.string(), step: z.string(), attempt: z.int() };

/** The model call that an attempt made. `prompt` and `reply` are artifacts; `usd` is absent if it never reported. */
export const Call = z.object({
  role: z.string(),
  model: z.string(),
  usd: z.number().optional(),
  prompt: z.string(),
  reply: z.string(),
});
export type Call = z.infer<typeof Call>;

/** A failure, and what the policy made of it. `pause` names the pause that holds the step. */
const StepFailure = z.object({
  failure: FailureData,
  action: z.enum(['retry', 'repair', 'reconcile', 'continue', 'pause', 'stop']),
  next_at: z.iso.datetime().optional(),
  pause: z.string().optional(),
  /** A clean stop cut the attempt off, which uses up none of the step's tries. */
  stopped: z.literal(true).optional(),
});
export type StepFailure = z.infer<typeof StepFailure>;

export const stepEntries = [
  z.object({ type: z.literal('step.started'), ...step }),
  z.object({ type: z.literal('step.done'), ...step, result: z.string(), call: Call.optional() }),
  z.object({ type: z.literal('step.failed'), ...step, ...StepFailure.shape, call: Call.optional() }),
] as const;

export interface Step {
  /** Attempts that have ended. */
  attempts: number;
  /** When the first attempt began. */
  startedAt?: number;
  /** An attempt began and has not ended. If the lease has since changed hands, that attempt was cut off. */
  running?: boolean;
  /** Failures by class since the operator last asked for a retry. */
  failures: Partial<Record<FailureClass, number>>;
  lastFailure?: StepFailure;
  failedAt?: number;
  /** What the model was last asked to repair. It outlasts a failure of another class, such as a timeout. */
  repair?: FailureData;
  /** The latest pause that held it, kept until the step is done or stopped. */
  held?: StepFailure;
  /** An attempt may have had its effect, such as publishing. This stays set whatever later attempts report. */
  uncertain?: boolean;
  /** The artifact that holds its result. */
  result?: string;
}

export type Steps = Record<string, Step>;

/** The part of a domain's state that has steps. */
interface StepOwners {
  runs: Record<string, { steps: Steps }>;
  posts: Record<string, { steps: Steps }>;
}

export function stepOf(state: StepOwners, owner: string, name: string): Step {
  return stepsOf(state, owner)?.[name] ?? { attempts: 0, failures: {} };
}

/** For a retry: resets the failure counts of these steps. Finished steps keep their results. */
export function reopen(steps: Steps): void {
  for (const step of Object.values(steps)) {
    step.failures = {};
    if (step.lastFailure?.action !== 'continue') delete step.lastFailure;
  }
}

export const applyStep = reducer([stepEntries], (state: StepOwners, record) => {
  const steps = stepsOf(state, record.owner);
  if (!steps) return;
  const step = stepOf(state, record.owner, record.step);
  steps[record.step] = step;
  switch (record.type) {
    case 'step.started':
      step.startedAt ??= Date.parse(record.at);
      step.running = true;
      return;
    case 'step.done':
      steps[record.step] = { attempts: record.attempt, failures: {}, result: record.result };
      return;
    case 'step.failed': {
      const { failure, action, next_at, pause } = record;
      step.running = false;
      step.attempts = record.attempt;
      if (!record.stopped) step.failures[failure.class] = (step.failures[failure.class] ?? 0) + 1;
      step.failedAt = Date.parse(record.at);
      step.lastFailure = { failure, action, next_at, pause };
      if (action === 'repair') step.repair = failure;
      if (action === 'pause') step.held = step.lastFailure;
      if (action === 'stop') delete step.held;
      if (failure.class === 'unknown-outcome') step.uncertain = true;
    }
  }
});

function stepsOf(state: StepOwners, owner: string): Steps | undefined {
  return (state.runs[owner] ?? state.posts[owner])?.steps;
}
