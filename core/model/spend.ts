import * as z from 'zod';
import { domainRenamed } from './behind.ts';
import { reducer } from './reducer.ts';

const Reservation = z.object({
  id: z.string(),
  /** Absent for a call that serves no domain, such as the doctor's. */
  domain: z.string().optional(),
  run: z.string(),
  role: z.string(),
  model: z.string(),
  /** The day in the workspace's time zone that it counts towards. */
  day: z.iso.date(),
  usd: z.number(),
});
export type Reservation = z.infer<typeof Reservation>;

export const spendEntries = [
  z.object({ type: z.literal('spend.reserved'), ...Reservation.shape, process: z.string() }),
  z.object({
    type: z.literal('spend.settled'),
    ...Reservation.shape,
    /** The call never reported, and is counted at its reservation. */
    estimate: z.boolean(),
    /** A clean stop cut it off. */
    stopped: z.literal(true).optional(),
  }),
  domainRenamed,
] as const;

export interface SpendState {
  reservations: (Reservation & { process: string })[];
  /** Dollars by day (`2026-03-08`) or month (`2026-03`), and then by domain, with `*` for all. */
  spent: Record<string, Record<string, number>>;
  /** Dollars by month and then by run. Two months are kept, which is as long as a run's budget is remembered. */
  spentByRun: Record<string, Record<string, number>>;
  /** The part of `spentByRun` that is estimates for calls which a clean stop cut off. */
  lostToStops: Record<string, Record<string, number>>;
  /** The latest calls that never reported, and were counted at their reservations. */
  estimates: Reservation[];
}

const ALL_DOMAINS = '*';
const REMEMBER_ESTIMATES = 500;

export function spentIn(state: SpendState, period: string, domain = ALL_DOMAINS): number {
  return amount(state.spent[period], domain);
}

export function spentOnRun(state: SpendState, run: string): number {
  return roundUsd(overMonths(state.spentByRun, run));
}

/** What counts against a run's own cap. Being restarted is not the run's doing, so only the wider caps pay for that. */
export function chargedToRun(state: SpendState, run: string): number {
  return roundUsd(overMonths(state.spentByRun, run) - overMonths(state.lostToStops, run));
}

/** How much of what these calls are counted at is an estimate, if any is. */
export function estimated({ estimates }: SpendState, isWanted: (call: Reservation) => boolean): number | undefined {
  return roundUsd(estimates.filter(isWanted).reduce((sum, { usd }) => sum + usd, 0)) || undefined;
}

/** To a billionth of a dollar, so that sums of binary fractions compare as people expect. */
export function roundUsd(usd: number): number {
  return Math.round(usd * 1e9) / 1e9;
}

export const applySpend = reducer([spendEntries], (state: SpendState, record) => {
  if (record.type === 'domain.renamed') {
    for (const [period, amounts] of Object.entries(state.spent)) {
      add(state.spent, period, record.to, amount(amounts, record.from));
      delete amounts[record.from];
    }
    return;
  }
  if (record.type === 'spend.reserved') {
    state.reservations.push({ ...Reservation.parse(record), process: record.process });
    return;
  }
  state.reservations = state.reservations.filter(({ id }) => id !== record.id);
  if (record.estimate) state.estimates = [...state.estimates, Reservation.parse(record)].slice(-REMEMBER_ESTIMATES);
  const month = record.day.slice(0, 7);
  const isNewMonth = !state.spent[month];
  for (const period of [record.day, month]) {
    for (const domain of [ALL_DOMAINS, record.domain]) if (domain) add(state.spent, period, domain, record.usd);
  }
  add(state.spentByRun, month, record.run, record.usd);
  if (record.stopped) add(state.lostToStops, month, record.run, record.usd);
  if (isNewMonth) forgetOldMonths(state, month);
});

function overMonths(table: Record<string, Record<string, number>>, run: string): number {
  return Object.values(table).reduce((sum, runs) => sum + amount(runs, run), 0);
}

function amount(amounts: Record<string, number> | undefined, key: string): number {
  return amounts && Object.hasOwn(amounts, key) ? (amounts[key] ?? 0) : 0;
}

function add(table: Record<string, Record<string, number>>, period: string, key: string, usd: number): void {
  const amounts = table[period] ?? {};
  amounts[key] = roundUsd(amount(amounts, key) + usd);
  table[period] = amounts;
}

/** A month after `current` was written under a wrong clock, and must not push out the real ones. */
function forgetOldMonths(state: SpendState, current: string): void {
  const months = Object.keys(state.spentByRun).filter((month) => month <= current);
  const [oldest = ''] = months.sort().slice(-2);
  for (const table of [state.spent, state.spentByRun, state.lostToStops]) {
    for (const period of Object.keys(table)) if (period < oldest) delete table[period];
  }
}
