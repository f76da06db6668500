import * as z from 'zod';
import { clockEntries } from './clock.ts';
import { reducer } from './reducer.ts';
import { runEntries } from './runs.ts';

/** Slots that get no run of their own. `count` is absent when there were too many to count. */
const passed = { kind: z.string(), first: z.iso.datetime(), last: z.iso.datetime(), count: z.int().optional() };

export const scheduleEntries = [
  z.object({ type: z.literal('domain.paused'), by: z.string() }),
  z.object({ type: z.literal('domain.resumed'), by: z.string() }),
  /** Slots count from this moment. With no `schedule`, that kind of run is switched off. */
  z.object({
    type: z.literal('schedule.set'),
    kind: z.string(),
    schedule: z.string().optional(),
    timezone: z.string(),
  }),
  /** They passed while no daemon was running. */
  z.object({ type: z.literal('slots.missed'), ...passed }),
  /** They passed while a run was unfinished, and that run counts for them. */
  z.object({ type: z.literal('slots.merged'), ...passed }),
] as const;

interface Cursor {
  schedule?: string;
  timezone: string;
  /** Every slot up to this time is accounted for. */
  at: number;
}

/** Slots in a row that got no run. `count` is absent when there were too many to count. */
export interface Missed {
  first: number;
  last: number;
  count?: number;
  /** A run has started since, by hand or late. */
  isMadeUp: boolean;
}

export interface ScheduleState {
  /** While paused, the daemon sends no post, and works only on runs that were asked for by hand. */
  pausedAt?: number;
  cursors: Partial<Record<string, Cursor>>;
  /** By kind of run, until a slot of that kind is served on time. */
  missed: Partial<Record<string, Missed>>;
}

export const applySchedule = reducer([scheduleEntries, runEntries, clockEntries], (state: ScheduleState, record) => {
  switch (record.type) {
    case 'domain.paused':
      state.pausedAt = Date.parse(record.at);
      return;
    case 'domain.resumed':
      delete state.pausedAt;
      for (const cursor of Object.values(state.cursors)) moveOn(cursor, record.at);
      return;
    case 'schedule.set':
      state.cursors[record.kind] = { schedule: record.schedule, timezone: record.timezone, at: Date.parse(record.at) };
      return;
    case 'slots.missed': {
      const { kind, first, last, count } = record;
      const earlier = state.missed[kind]?.isMadeUp ? undefined : state.missed[kind];
      state.missed[kind] = {
        first: earlier?.first ?? Date.parse(first),
        last: Date.parse(last),
        count: earlier ? earlier.count && count && earlier.count + count : count,
        isMadeUp: false,
      };
      moveOn(state.cursors[kind], last);
      return;
    }
    case 'slots.merged':
      moveOn(state.cursors[record.kind], record.last);
      return;
    case 'run.started': {
      const { kind, slot, late } = record;
      if (slot) moveOn(state.cursors[kind], slot);
      if (slot && !late) delete state.missed[kind];
      else if (state.missed[kind]) state.missed[kind].isMadeUp = true;
      return;
    }
    case 'clock.rewound':
      // Slots that are still to come were missed only by a wrong clock.
      for (const [kind, missed] of Object.entries(state.missed))
        if (missed && missed.last > Date.parse(record.at)) delete state.missed[kind];
  }
});

function moveOn(cursor: Cursor | undefined, time: string): void {
  if (cursor) cursor.at = Math.max(cursor.at, Date.parse(time));
}
