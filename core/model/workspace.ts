import * as z from 'zod';
import type { JournalKind } from '../store/store.ts';
import { applyClock, type ClockState, clockEntries, rewindWorkspace } from './clock.ts';
import { applyDaemon, type DaemonsState, daemonEntries } from './daemons.ts';
import { applyIncident, type IncidentsState, incidentEntries } from './incidents.ts';
import { applyOutbox, type OutboxState, outboxEntries } from './outbox.ts';
import { applyPause, type PausesState, pauseEntries } from './pauses.ts';
import { applySpend, type SpendState, spendEntries } from './spend.ts';
import { applyUpdate, type UpdatesState, updateEntries } from './updates.ts';

const WorkspaceEntry = z.discriminatedUnion('type', [
  ...spendEntries,
  ...pauseEntries,
  ...incidentEntries,
  ...outboxEntries,
  ...updateEntries,
  ...daemonEntries,
  ...clockEntries,
]);
export type WorkspaceEntry = z.infer<typeof WorkspaceEntry>;

export interface WorkspaceState
  extends SpendState,
    PausesState,
    IncidentsState,
    OutboxState,
    UpdatesState,
    ClockState,
    DaemonsState {}

/** `data/journal.jsonl`: what holds across domains. */
export const WORKSPACE_JOURNAL: JournalKind<WorkspaceEntry, WorkspaceState> = {
  file: 'journal.jsonl',
  entry: WorkspaceEntry,
  initial: () => ({
    reservations: [],
    spent: {},
    spentByRun: {},
    lostToStops: {},
    estimates: [],
    pauses: {},
    incidents: [],
    incidentsClosed: 0,
    outbox: [],
    noticed: {},
    daemons: {},
    traffic: {},
    orders: [],
    updatesSeen: [],
    awaited: [],
    strangers: [],
  }),
  apply(state, record) {
    applyClock(state, record);
    rewindWorkspace(state, record);
    applySpend(state, record);
    applyPause(state, record);
    applyIncident(state, record);
    applyOutbox(state, record);
    applyUpdate(state, record);
    applyDaemon(state, record);
  },
};
