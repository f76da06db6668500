import * as z from 'zod';
import { FailureData } from '../io/failure.ts';
import { type Draft, type DraftsState, isHeldBy } from './drafts.ts';
import { reducer } from './reducer.ts';
import { reopen, type Steps } from './steps.ts';

/** What tells one submitted article from another, before it has a draft. */
const Submitted = z.object({ fingerprint: z.string(), title: z.string() });
export type Submitted = z.infer<typeof Submitted>;

/** What a run that amends or submits a draft was started for. All but `follow` and `recheck` are the operator's commands. */
const Purpose = z.enum(['edit', 'revise', 'waive', 'update', 'submit', 'follow', 'recheck']);
export type Purpose = z.infer<typeof Purpose>;

const RunStart = z.object({
  /** One of those in `engine/run-kinds.ts`. */
  kind: z.string(),
  /** The artifact that holds the strategy's prose as the run began. */
  prose: z.string(),
  /** The artifact that holds what the operator asked for, in a kind of run that takes a request. */
  request: z.string().optional(),
  /** The draft that it amends. That draft's posts are not sent until the run ends. */
  draft: z.string().optional(),
  submitted: Submitted.optional(),
  /** The slot that it serves. A run without one was started by hand. */
  slot: z.iso.datetime().optional(),
  late: z.boolean().optional(),
  offline: z.boolean().optional(),
  purpose: Purpose.optional(),
  /** The keys of the changes in its sources that a recheck's update is for. */
  changes: z.array(z.string()).optional(),
  /** Who started it by hand, and their instruction or reason. */
  by: z.string().optional(),
  words: z.string().optional(),
});
export type RunStart = z.infer<typeof RunStart>;

const Ending = z.discriminatedUnion('ending', [
  /** `note` is the progress note that the next run's roles read first. */
  z.object({ ending: z.literal('done'), note: z.string().optional() }),
  /** `basis` is a hash of what the Strategist went by, if it could have had a topic researched and chose nothing. */
  z.object({
    ending: z.literal('skipped'),
    reason: z.string(),
    note: z.string().optional(),
    basis: z.string().optional(),
  }),
  z.object({ ending: z.literal('failed'), step: z.string(), failure: FailureData }),
  z.object({ ending: z.literal('cancelled'), by: z.string().optional() }),
]);
export type Ending = z.infer<typeof Ending>;

export const runEntries = [
  z.object({ type: z.literal('run.started'), run: z.string(), ...RunStart.shape }),
  z.object({ type: z.literal('run.ended'), run: z.string(), end: Ending, cost_usd: z.number() }),
  z.object({ type: z.literal('run.retried'), run: z.string(), by: z.string() }),
] as const;

export interface Run extends RunStart {
  id: string;
  startedAt: number;
  steps: Steps;
  /** The backlog items that its plan chose, once that is recorded. */
  items?: string[];
  drafts: string[];
  end?: Ending;
  endedAt?: number;
}

export interface RunsState {
  /** Oldest first: every unfinished run, and the recent ones. The journal has the rest. */
  runs: Record<string, Run>;
  /** The last note that a run left. `declined` has that run's `basis`, and its start. */
  progress?: { run: string; note: string; declined?: { basis: string; at: number } };
}

export function unfinishedRuns(state: RunsState): Run[] {
  return Object.values(state.runs).filter((run) => !run.end);
}

/** The drafts that a run made or set out to amend. The state forgets a run long before it forgets these. */
export function draftsOfRun({ runs, drafts }: RunsState & DraftsState, id: string): Draft[] {
  const run = runs[id];
  if (!run) return Object.values(drafts).filter((draft) => draft.run === id);
  return (run.draft ? [run.draft] : run.drafts).flatMap((draft) => drafts[draft] ?? []);
}

/** The last run to amend a draft, if it is unfinished, or has failed and nothing has been decided since. */
export function openChange({ runs }: RunsState, draft: Draft): Run | undefined {
  const run = Object.values(runs).findLast((it) => it.draft === draft.id);
  if (!run?.end) return run;
  return run.end.ending === 'failed' && (run.endedAt ?? 0) >= draft.decidedAt ? run : undefined;
}

export const applyRun = reducer([runEntries], (state: RunsState & DraftsState, record) => {
  if (record.type === 'run.started') {
    const start = RunStart.parse(record);
    state.runs[record.run] = { id: record.run, ...start, startedAt: Date.parse(record.at), steps: {}, drafts: [] };
    return;
  }
  const run = state.runs[record.run];
  if (!run) return;
  if (record.type === 'run.retried') {
    delete run.end;
    delete run.endedAt;
    reopen(run.steps);
    return;
  }
  run.end = record.end;
  run.endedAt = Date.parse(record.at);
  if ('note' in record.end && record.end.note) state.progress = { run: run.id, note: record.end.note };
  if ('basis' in record.end && record.end.basis && state.progress)
    state.progress.declined = { basis: record.end.basis, at: run.startedAt };
  if (!canRetry(state, run)) run.steps = {};
});

export function canRetry(state: DraftsState, run: Run): boolean {
  if (run.end?.ending === 'failed') return true;
  const isHeld = run.drafts.some((id) => isHeldBy(state.drafts[id], run.id));
  return run.end?.ending === 'done' && isHeld;
}
