import { localDay } from '../io/calendar.ts';
import { MINUTE } from '../io/clock.ts';
import { Failure } from '../io/failure.ts';
import { newId } from '../io/hash.ts';
import { type Reservation, roundUsd } from '../model/spend.ts';
import { type Caps, capOf, capsOn, exhausted, isUsedUp, type Payer, requireBudget, warnings } from './caps.ts';
import { isCleanStop, type Runtime, workspaceJournal } from './runtime.ts';

const POLL_MS = 100;
const LONGEST_QUEUE = 30 * MINUTE;

/** This process's calls in flight. Any other reservation of this process is over, but could not be settled. */
const inFlight = new Set<string>();

type Call = Pick<Reservation, 'role' | 'model'>;

/** Reserves money for a model call, passes that limit to `make`, and records the cost however the call ends. */
export async function spend<Answer extends { usd: number | undefined; model: string; failure?: Failure }>(
  runtime: Runtime,
  payer: Payer,
  call: Call,
  make: (usd: number) => Promise<Answer>,
): Promise<Answer> {
  const id = newId('c');
  inFlight.add(id);
  try {
    const reservation = await reserve(runtime, payer, { id, ...call });
    const answer = await make(reservation.usd);
    const stopped = (answer.usd === undefined && isCleanStop(runtime, answer.failure)) || undefined;
    await settle(runtime, payer, { ...reservation, model: answer.model, stopped }, answer.usd);
    if (answer.failure?.class !== 'budget') return answer;
    // The call may have had only what was left under a wider cap, and then that cap is what stopped it.
    const usedUp = capsOn(await workspaceJournal(runtime).read(), payer, reservation.day).find(isUsedUp);
    return usedUp ? { ...answer, failure: exhausted(usedUp, payer.timezone) } : answer;
  } finally {
    inFlight.delete(id);
  }
}

/**
 * Sets a call's money aside against every cap in one transaction. Where less than `usd_per_call` is left it takes what
 * remains; where only calls in flight stand in its way, it waits for them.
 */
async function reserve(runtime: Runtime, payer: Payer, call: Call & { id: string }): Promise<Reservation> {
  const { store, clock, signal } = runtime;
  const deadline = clock.now() + LONGEST_QUEUE;
  while (!signal.aborted) {
    if (clock.now() > deadline)
      throw new Failure('timeout', 'Other calls have had the rest of the budget reserved for half an hour.');
    await settleAbandoned(runtime, payer);
    let made: Reservation | undefined;
    await workspaceJournal(runtime).transact((state) => {
      const day = localDay(clock.now(), payer.timezone);
      const all = requireBudget(state, payer, day);
      const usd = roundUsd(Math.min(capOf(payer, 'usd_per_call'), ...all.map(({ cap, spent }) => cap - spent)));
      if (all.some(({ cap, spent, reserved }) => roundUsd(spent + reserved + usd) > cap)) return [];
      made = { ...call, domain: payer.domain?.name, run: payer.run, day, usd };
      return [{ type: 'spend.reserved', ...made, process: store.self }];
    });
    if (made) return made;
    await clock.sleep(POLL_MS, signal);
  }
  throw new Failure('interrupted', 'harness-ops stopped before this call began.');
}

/** Counts what a call cost or, if it never said, all that it had reserved. */
async function settle(
  runtime: Runtime,
  payer: Payer,
  call: Reservation & { stopped?: true },
  usd: number | undefined,
): Promise<void> {
  const journal = workspaceJournal(runtime);
  const state = await journal.transact(({ reservations }) =>
    reservations.some(({ id }) => id === call.id)
      ? [{ type: 'spend.settled', ...call, usd: usd ?? call.usd, estimate: usd === undefined }]
      : [],
  );
  if (warnings(state, payer, call.day).length > 0) await journal.transact((now) => warnings(now, payer, call.day));
}

/** The most that the payer may still spend today, and the cap that sets it. Throws if that is nothing. */
export async function budgetLeft(runtime: Runtime, payer: Payer): Promise<{ usd: number; setting: keyof Caps }> {
  const caps = requireBudget(
    await workspaceJournal(runtime).read(),
    payer,
    localDay(runtime.clock.now(), payer.timezone),
  );
  const left = caps.map(({ setting, cap, spent }) => ({ setting, usd: roundUsd(cap - spent) }));
  return left.reduce((least, each) => (each.usd < least.usd ? each : least));
}

/** Counts each call whose process died at its full reservation, since its real cost is unknown. */
export async function settleAbandoned(runtime: Runtime, payer: Payer): Promise<void> {
  for (const { process, ...call } of (await workspaceJournal(runtime).read()).reservations) {
    const isLive = process === runtime.store.self ? inFlight.has(call.id) : await runtime.store.isAlive(process);
    if (!isLive) await settle(runtime, payer, call, undefined);
  }
}
