// Waits are stored as the times at which they began and end. Once a clock that ran ahead has been set back, those times
// lie in the future. One record then moves each such wait back, so that it begins now and keeps its length.
import * as z from 'zod';
import { iso } from '../io/clock.ts';
import type { Entry, Stamped } from '../store/store.ts';
import type { DaemonsState } from './daemons.ts';
import { type DraftsState, draftEntries, liveDrafts, postsOf } from './drafts.ts';
import type { EvidenceState } from './evidence.ts';
import type { IncidentsState } from './incidents.ts';
import type { LinksState } from './links.ts';
import type { OutboxState } from './outbox.ts';
import type { PausesState } from './pauses.ts';
import { postEntries } from './posts.ts';
import { reducer } from './reducer.ts';
import { type RunsState, unfinishedRuns } from './runs.ts';
import type { Step, StepFailure } from './steps.ts';

export const clockEntries = [z.object({ type: z.literal('clock.rewound') })] as const;

export interface ClockState {
  /** The latest time of any record since the clock was last set back. */
  latestAt?: number;
}

export function applyClock(state: ClockState, { type, at }: Stamped<Entry>): void {
  state.latestAt = Math.max(Date.parse(at), type === 'clock.rewound' ? 0 : (state.latestAt ?? 0));
}

/** A draft that was over when the clock was set back has its waits moved once it is taken up again. */
const REWINDING = ['clock.rewound', 'post.retried', 'draft.revived', 'draft.gated'];

/** History keeps its dates, since it may be the present clock that is wrong. Only what work waits on is moved. */
export const rewindDomain = reducer(
  [clockEntries, postEntries, draftEntries],
  (state: RunsState & DraftsState & LinksState & EvidenceState, record) => {
    if (!REWINDING.includes(record.type)) return;
    const now = Date.parse(record.at);
    const drafts = liveDrafts(state);
    const posts = drafts.flatMap((draft) => postsOf(state, draft));
    for (const { steps } of [...unfinishedRuns(state), ...posts])
      for (const step of Object.values(steps)) rewindStep(step, now);
    for (const draft of drafts) rewind(draft, now, 'decidedAt', 'retriedAt');
    for (const { id, after = id } of posts)
      for (const post of [id, after]) rewind(state.posts[post]?.delivery, now, 'sentAt');
    for (const [channel, sends] of Object.entries(state.sends))
      state.sends[channel] = sends.map((at) => Math.min(at, now));
    rewind(state.linkCheck, now, 'at');
    rewind(state, now, 'artifactsExpiredAt');
  },
);

export const rewindWorkspace = reducer(
  [clockEntries],
  (state: PausesState & OutboxState & IncidentsState & DaemonsState, record) => {
    const now = Date.parse(record.at);
    for (const pause of Object.values(state.pauses)) {
      pause.until -= lead(pause.setAt, now);
      rewind(pause, now, 'setAt');
      rewind(pause.probe, now, 'at');
    }
    for (const traffic of Object.values(state.traffic)) {
      if (traffic.deferredUntil) traffic.deferredUntil -= lead(traffic.deferredAt, now);
      traffic.sentAt = traffic.sentAt.map((at) => Math.min(at, now));
      rewind(traffic, now, 'deferredAt');
    }
    for (const { key } of state.outbox) rewind(state.noticed, now, key);
    for (const incident of state.incidents) rewind(incident, now, 'openedAt', 'notifiedAt');
    for (const daemon of Object.values(state.daemons)) {
      rewind(daemon, now, 'startedAt', 'stoppedAt', 'lostAt');
      daemon.crashes = daemon.crashes.filter((at) => at <= now);
    }
  },
);

function rewindStep(step: Step, now: number): void {
  const earlier = (it: StepFailure) =>
    it.next_at ? { ...it, next_at: iso(Date.parse(it.next_at) - lead(step.failedAt, now)) } : it;
  step.lastFailure &&= earlier(step.lastFailure);
  step.held &&= earlier(step.held);
  rewind(step, now, 'failedAt');
}

/** Brings those of these times that lie in the future back to `now`. */
function rewind<Key extends string>(times: { [K in NoInfer<Key>]?: number } | undefined, now: number, ...keys: Key[]) {
  for (const key of keys) if (times && lead(times[key], now) > 0) times[key] = now;
}

/** How far `time` lies in the future. */
function lead(time: number | undefined, now: number): number {
  return Math.max(0, (time ?? now) - now);
}
