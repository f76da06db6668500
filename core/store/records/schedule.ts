import { z } from 'zod';
import type { DomainRecord, DomainState } from './domain.ts';

export const scheduleEntries = [
  z.object({ type: z.literal('domain.paused'), by: z.string() }),
  z.object({ type: z.literal('domain.resumed'), by: z.string() }),
] as const;

export interface ScheduleState {
  /** While paused, the daemon starts no run and sends no post. */
  pausedAt?: number;
}

export function applySchedule(state: DomainState, record: DomainRecord): void {
  if (record.type === 'domain.paused') state.pausedAt = Date.parse(record.at);
  if (record.type === 'domain.resumed') delete state.pausedAt;
}
