import type * as z from 'zod';
import { iso } from '../io/clock.ts';
import { classify, Failure } from '../io/failure.ts';
import type { LogEvent } from '../io/log.ts';
import type { DomainEntry, DomainJournal, DomainState } from '../model/domain.ts';
import { type Call, type Step, type StepFailure, stepOf } from '../model/steps.ts';
import { getJson, putJson } from '../store/json-artifacts.ts';
import type { Artifacts, Lease } from '../store/store.ts';
import { decide } from './decide.ts';
import { Halt, hasLostStore, Withdrawn } from './halt.ts';
import { endProbe, type Permit, requestPermit } from './pauses.ts';
import { isCleanStop, type Runtime } from './runtime.ts';

/** The run or the post that steps belong to, while this process has its domain's lease. */
export interface Owner {
  runtime: Runtime;
  id: string;
  journal: DomainJournal;
  artifacts: Artifacts;
  lease: Lease;
  /** Checked under the journal's lock as each attempt begins, so that none begins after a cancel or a rejection. */
  isWanted(state: DomainState): boolean;
  /** False once the strategy has been edited. No attempt begins then, and the driver starts the work again. */
  hasCurrentSettings(): Promise<boolean>;
  about: Pick<LogEvent, 'domain' | 'run' | 'post'>;
}

interface StepSpec<T> {
  name: string;
  result: z.ZodType<T>;
  /** The address and credential that it uses, which a pause can hold. */
  account?: string[];
  /** The part of that account that it uses, which can be paused by itself. */
  part?: string;
  /**
   * - `work`, the default, can simply be done again if it is cut off.
   * - `effect` changes the outside world, so being cut off leaves its outcome unknown.
   * - `group` only runs other steps, so its own start is not recorded.
   */
  nature?: 'work' | 'effect' | 'group';
}

export interface StepAttempt {
  /** The step as earlier attempts left it. */
  earlier: Step;
  /** Set by work that calls a model, to be recorded however the attempt ends. */
  call?: Call;
}

/**
 * The one step runner. It skips a step whose result the journal has, applies the policy when the step fails, and
 * records both. It never sleeps out a wait: it throws `Halt`, so that the lease is given up, and is called again later.
 */
export async function runStep<T>(owner: Owner, spec: StepSpec<T>, work: Work<T>): Promise<T> {
  for (;;) {
    const step = structuredClone(stepOf(await owner.journal.read(), owner.id, spec.name));
    if (step.lastFailure && !step.running && holds(step.lastFailure, owner.runtime.clock.now())) {
      throw new Halt(spec.name, step.lastFailure);
    }
    if (step.result) {
      try {
        return await getJson(owner.artifacts, step.result, spec.result);
      } catch (error) {
        if (hasLostStore(error)) throw error;
        await fail(owner, spec, { earlier: step }, classify(error));
        continue;
      }
    }
    const lastFailure = step.running
      ? await fail(owner, spec, { earlier: step }, cutOff(spec))
      : await attempt(owner, spec, step, work);
    if (lastFailure?.action === 'pause') throw new Halt(spec.name, lastFailure);
  }
}

type Work<T> = (attempt: StepAttempt) => Promise<T>;

/**
 * Whether a failure still blocks the step. A pause and a spending cap can end early, so those are always checked anew.
 */
function holds({ action, next_at, pause, failure }: StepFailure, now: number): boolean {
  if (action === 'stop' || action === 'continue') return true;
  return !pause && failure.class !== 'spend-limit' && next_at !== undefined && Date.parse(next_at) > now;
}

function cutOff({ nature }: StepSpec<unknown>): Failure {
  return nature === 'effect'
    ? new Failure('unknown-outcome', 'harness-ops stopped while it was sending the post.')
    : new Failure('interrupted', 'harness-ops stopped in the middle of this step.');
}

async function attempt<T>(
  owner: Owner,
  spec: StepSpec<T>,
  step: Step,
  work: Work<T>,
): Promise<StepFailure | undefined> {
  const { runtime } = owner;
  const permit = await requestPermit(runtime, spec.account, spec.part);
  if (permit.held) {
    // Every recorded failure uses up a try, so meeting the same pause again is not recorded.
    const isKnown = step.lastFailure?.pause === permit.held.pause && step.lastFailure?.next_at === permit.held.next_at;
    return isKnown ? permit.held : record(owner, spec, { earlier: step }, permit.held);
  }
  let lastFailure: StepFailure | undefined;
  let succeeded = false;
  try {
    lastFailure = await perform(owner, spec, { earlier: step }, work, permit);
    succeeded = !lastFailure;
    return lastFailure;
  } finally {
    await endProbe(runtime, permit, succeeded, lastFailure);
  }
}

async function perform<T>(owner: Owner, spec: StepSpec<T>, current: StepAttempt, work: Work<T>, permit: Permit) {
  const { runtime, about } = owner;
  const step = { owner: owner.id, step: spec.name, attempt: current.earlier.attempts + 1 };
  const began = runtime.clock.now();
  const isGroup = spec.nature === 'group';
  if (!(await owner.hasCurrentSettings())) throw new Withdrawn();
  await append(owner, (state) => {
    if (runtime.signal.aborted || !owner.isWanted(state)) throw new Withdrawn();
    return isGroup ? [] : [{ type: 'step.started', ...step }];
  });
  if (!isGroup) runtime.log({ level: 'debug', msg: 'started', ...about, step: spec.name });
  let value: T;
  try {
    value = await work(current);
  } catch (error) {
    if (error instanceof Halt || error instanceof Withdrawn || hasLostStore(error)) throw error;
    const failure = classify(error);
    return fail(owner, spec, current, failure, failure.partial ? permit.names?.part : permit.names?.whole);
  }
  // Outside the `try`, because the work was done: if that cannot be recorded, the step must look cut off, not failed.
  const result = await putJson(owner.artifacts, value);
  await append(owner, () => [{ type: 'step.done', ...step, result, call: current.call }]);
  const ms = runtime.clock.now() - began;
  if (!isGroup) runtime.log({ level: 'info', msg: 'done', ...about, step: spec.name, ms, usd: current.call?.usd });
  return undefined;
}

function fail(owner: Owner, spec: StepSpec<unknown>, current: StepAttempt, failure: Failure, pause?: string) {
  const { policy, clock } = owner.runtime;
  const stopped = isCleanStop(owner.runtime, failure) || undefined;
  const earlier = stopped ? 0 : (current.earlier.failures[failure.class] ?? 0);
  const { action, nextAt } = decide(policy, failure, earlier, clock.now());
  return record(owner, spec, current, {
    failure: failure.toJSON(),
    action,
    next_at: nextAt === undefined ? undefined : iso(nextAt),
    // Our own spending cap pauses no account, since it may be a single domain's.
    pause: action === 'pause' && failure.class !== 'spend-limit' ? pause : undefined,
    stopped,
  });
}

async function record(
  owner: Owner,
  { name }: StepSpec<unknown>,
  { earlier, call }: StepAttempt,
  lastFailure: StepFailure,
) {
  const step = { owner: owner.id, step: name, attempt: earlier.attempts + 1 };
  await append(owner, () => [{ type: 'step.failed', ...step, ...lastFailure, call }]);
  const { failure, action, next_at } = lastFailure;
  const msg = `${failure.class}, so ${action}${next_at ? ` (next try ${next_at})` : ''}: ${failure.message}`;
  owner.runtime.log({ level: action === 'stop' ? 'error' : 'warn', msg, ...owner.about, step: name, usd: call?.usd });
  return lastFailure;
}

/** Appends to the domain's journal under its lease. */
export function append(
  { journal, lease }: Pick<Owner, 'journal' | 'lease'>,
  decideEntries: (state: DomainState) => DomainEntry[],
): Promise<DomainState> {
  return journal.transact(decideEntries, lease);
}
