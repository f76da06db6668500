// What the caps allow, as pure functions of the workspace's state. budget.ts reserves and settles against them.
import { addDays, startOfDay } from '../io/calendar.ts';
import { Failure } from '../io/failure.ts';
import { dollars } from '../io/money.ts';
import { queued } from '../model/outbox.ts';
import { chargedToRun, type Reservation, roundUsd, spentIn } from '../model/spend.ts';
import type { WorkspaceEntry, WorkspaceState } from '../model/workspace.ts';

export interface Caps {
  usd_per_call: number;
  usd_per_run: number;
  usd_per_day: number;
  usd_per_month: number;
}

/** Whose money a call spends. A domain's caps hold as well as the workspace's, and days are the workspace's. */
export interface Payer {
  caps: Caps;
  timezone: string;
  domain?: { name: string; caps: Partial<Caps> };
  run: string;
}

/** One cap, with what is spent and reserved under it. */
interface Allowance {
  setting: keyof Caps;
  /** Set when it is a domain's own cap. */
  domain?: string;
  /** The run, day or month that it covers. */
  period: string;
  cap: number;
  spent: number;
  reserved: number;
}
const WARN_AT = 0.8;

/** Every cap that binds the payer on `day`. Throws if one of them is used up. */
export function requireBudget(state: WorkspaceState, payer: Payer, day: string): Allowance[] {
  const all = capsOn(state, payer, day);
  const usedUp = all.find(isUsedUp);
  if (usedUp) throw exhausted(usedUp, payer.timezone);
  return all;
}

export function isUsedUp({ cap, spent }: Allowance): boolean {
  return spent >= cap;
}

export function capsOn(state: WorkspaceState, payer: Payer, day: string): Allowance[] {
  const run: Allowance = {
    setting: 'usd_per_run',
    period: payer.run,
    cap: capOf(payer, 'usd_per_run'),
    spent: chargedToRun(state, payer.run),
    reserved: total(state.reservations.filter((call) => call.run === payer.run)),
  };
  return [...allowances(state, payer, day), run];
}

/** The monthly and then the daily caps of the workspace and the domain. */
function allowances(state: WorkspaceState, payer: Omit<Payer, 'run'>, day: string): Allowance[] {
  const periods = [
    { setting: 'usd_per_month', period: day.slice(0, 7) },
    { setting: 'usd_per_day', period: day },
  ] as const;
  const holders = [{ name: undefined, caps: payer.caps }, ...(payer.domain ? [payer.domain] : [])];
  return periods.flatMap(({ setting, period }) =>
    holders.flatMap(({ name: domain, caps }) => {
      const cap = caps[setting];
      const live = state.reservations.filter(
        (call) => call.day.startsWith(period) && (!domain || call.domain === domain),
      );
      return cap === undefined
        ? []
        : { setting, domain, period, cap, spent: spentIn(state, period, domain), reserved: total(live) };
    }),
  );
}

export function capOf({ caps, domain }: Payer, setting: 'usd_per_call' | 'usd_per_run'): number {
  return Math.min(caps[setting], domain?.caps[setting] ?? caps[setting]);
}

function total(calls: Reservation[]): number {
  return calls.reduce((sum, call) => sum + call.usd, 0);
}

export function exhausted({ setting, domain, period, cap }: Allowance, zone: string): Failure {
  const message = `The budget of ${dollars(cap)} (${setting}${domain ? ` of ${domain}` : ''}) is used up.`;
  const fix = `To spend more, raise budget.${setting}.`;
  if (setting === 'usd_per_run') return new Failure('budget', message, { fix });
  const resets = setting === 'usd_per_day' ? addDays(period, 1) : `${addDays(`${period}-28`, 4).slice(0, 7)}-01`;
  return new Failure('spend-limit', message, { fix, retryAt: startOfDay(resets, zone) });
}

export function warnings(state: WorkspaceState, payer: Payer, day: string): WorkspaceEntry[] {
  const nearlySpent = allowances(state, payer, day).filter(({ cap, spent }) => spent >= roundUsd(cap * WARN_AT));
  return nearlySpent.flatMap(({ setting, domain, period, cap, spent }) =>
    queued(state, {
      key: `budget:${domain ?? ''}:${period}:${cap}`,
      level: 'info',
      domain,
      title: `Spend has passed ${WARN_AT * 100}% of the budget for ${period}`,
      body: `${dollars(spent)} of ${dollars(cap)} is spent. At the cap, model calls wait until it resets. To spend more, raise budget.${setting}.`,
      next: [{ action: 'cost' }],
    }),
  );
}
