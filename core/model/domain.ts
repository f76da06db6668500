import * as z from 'zod';
import type { Journal, JournalKind, Stamped } from '../store/store.ts';
import { type BacklogState, backlogEntries } from './backlog.ts';
import { applyBacklog } from './backlog-transitions.ts';
import { applyBehind, type BehindState, behindEntries } from './behind.ts';
import { applyClock, type ClockState, clockEntries, rewindDomain } from './clock.ts';
import { applyDraft, applyLiveness } from './draft-transitions.ts';
import { type DraftsState, draftEntries } from './drafts.ts';
import { applyEvidence, type EvidenceState, evidenceEntries } from './evidence.ts';
import { applyFailing, type FailingState } from './failing.ts';
import { applyLinks, type LinksState, linkEntries } from './links.ts';
import { applyPost } from './post-transitions.ts';
import { postEntries } from './posts.ts';
import { applyProposal, type ProposalsState, proposalEntries } from './proposals.ts';
import { applyRecheck, type RechecksState, recheckEntries } from './rechecks.ts';
import { applyRun, type RunsState, runEntries } from './runs.ts';
import { applySchedule, type ScheduleState, scheduleEntries } from './schedule.ts';
import { applyStep, stepEntries } from './steps.ts';

const DomainEntry = z.discriminatedUnion('type', [
  ...runEntries,
  ...stepEntries,
  ...evidenceEntries,
  ...backlogEntries,
  ...draftEntries,
  ...postEntries,
  ...linkEntries,
  ...recheckEntries,
  ...scheduleEntries,
  ...proposalEntries,
  ...clockEntries,
  ...behindEntries,
]);
export type DomainEntry = z.infer<typeof DomainEntry>;
export type DomainRecord = Stamped<DomainEntry>;
export type DomainJournal = Journal<DomainEntry, DomainState>;

export interface DomainState
  extends RunsState,
    EvidenceState,
    BacklogState,
    BehindState,
    DraftsState,
    FailingState,
    LinksState,
    RechecksState,
    ScheduleState,
    ClockState,
    ProposalsState {
  /** The time of the first record. */
  beganAt?: number;
}

/**
 * `data/<domain>/journal.jsonl`. Each change of state is one record, so a crash cannot leave it half made.
 *
 * Every published post stays in memory. To keep those objects small, the reducers do not begin their literals with a
 * spread or `delete` keys that every post has: either makes V8 use a layout of twice the size.
 */
export const DOMAIN_JOURNAL: JournalKind<DomainEntry, DomainState> = {
  file: 'journal.jsonl',
  entry: DomainEntry,
  initial: () => ({
    runs: {},
    sources: [],
    notes: [],
    seen: {},
    passedOver: {},
    backlog: {},
    returned: [],
    drafts: {},
    posts: {},
    live: [],
    abandoned: [],
    sends: {},
    failing: {},
    adopted: [],
    unrelated: [],
    formerNames: [],
    cursors: {},
    missed: {},
    proposals: {},
    evolver: { mutedThemes: [] },
  }),
  apply(state, record) {
    state.beganAt ??= Date.parse(record.at);
    applyClock(state, record);
    applyStep(state, record);
    applyEvidence(state, record);
    applyDraft(state, record);
    applyPost(state, record);
    applyLinks(state, record);
    applyRecheck(state, record);
    applyBacklog(state, record);
    applyFailing(state, record);
    applyRun(state, record);
    if (record.type === 'run.ended') forgetOldRuns(state);
    applySchedule(state, record);
    applyProposal(state, record);
    applyBehind(state, record);
    applyLiveness(state, record);
    rewindDomain(state, record);
  },
};

const RECENT_RUNS = 50;

/** An old run stays in the state only while it is unfinished, is the cause of an incident, or has a live draft. */
function forgetOldRuns(state: DomainState): void {
  for (const run of Object.values(state.runs).slice(0, -RECENT_RUNS)) {
    const isFailing = Object.values(state.failing).some(({ owner }) => owner === run.id);
    if (run.end && !isFailing && !run.drafts.some((id) => state.live.includes(id))) delete state.runs[run.id];
  }
}
