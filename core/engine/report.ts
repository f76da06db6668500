import { iso } from '../io/clock.ts';
import type { FailureData } from '../io/failure.ts';
import { lastFailureOf, type PostState } from '../model/posts.ts';
import type { Run } from '../model/runs.ts';
import { draftsOfRun } from '../model/runs.ts';
import { estimated, spentOnRun } from '../model/spend.ts';
import { comingMoves } from '../publish/publish.ts';
import { workspaceJournal } from '../recovery/runtime.ts';
import { type Domain, domainJournal } from '../workspace/domain.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type PostReport, reportPosts, stateInWords } from './post-report.ts';
import { resumesAt } from './runs.ts';

/** A run and its posts are summed up as the first of these that applies. */
const OUTCOMES = [
  'failed',
  'blocked',
  'waiting',
  'awaiting-approval',
  'scheduled',
  'published',
  'previewed',
  'skipped',
] as const;
export type RunOutcome = (typeof OUTCOMES)[number];

export interface RunReport {
  /** `null` when no run could even be recorded. */
  id: string | null;
  domain: string;
  outcome: RunOutcome;
  /** For a `skipped` run that did have something to write: what became of it. */
  ended_as?: 'cancelled' | 'dropped' | PostState;
  /** What a `waiting` or a `scheduled` run is at, where the outcome alone would mislead. */
  stage?: 'running' | 'queued' | 'submitted';
  cost_usd: number;
  /** The part of the cost that is calls which never reported, counted at their reservations. */
  estimated_usd?: number;
  failure?: FailureData;
  /** Why it was skipped. */
  reason?: string;
  /** When it next goes on by itself. */
  next_at?: string;
  offline?: boolean;
  posts: PostReport[];
}

type Summary = Pick<RunReport, 'outcome' | 'ended_as' | 'stage' | 'failure' | 'reason'>;

const OUTCOME_OF_POST: Record<PostState, RunOutcome> = {
  failed: 'failed',
  blocked: 'blocked',
  waiting: 'waiting',
  publishing: 'waiting',
  unknown: 'waiting',
  'awaiting-approval': 'awaiting-approval',
  scheduled: 'scheduled',
  submitted: 'scheduled',
  published: 'published',
  unpublished: 'skipped',
  rejected: 'skipped',
  expired: 'skipped',
};

export async function reportRun(workspace: Workspace, domain: Domain, id: string): Promise<RunReport> {
  const state = await domainJournal(workspace, domain.name).read();
  const shared = await workspaceJournal(workspace).read();
  const run = state.runs[id];
  const drafts = draftsOfRun(state, id);
  const posts = drafts.flatMap((draft) => reportPosts(state, draft));
  const moves = (await comingMoves(workspace, domain)).filter(
    ({ kind, draft }) => kind === 'send' && drafts.includes(draft),
  );
  const next = run && !run.end ? resumesAt(workspace, domain, run, shared) : (moves[0]?.at ?? 0);
  return {
    id,
    domain: domain.name,
    ...outcomeOf(run, posts),
    ...(state.behind && run && !run.end && { failure: state.behind.failure }),
    cost_usd: spentOnRun(shared, id),
    estimated_usd: estimated(shared, ({ run }) => run === id),
    next_at: next > workspace.clock.now() ? iso(next) : undefined,
    offline: run?.offline,
    posts,
  };
}

export function outcomeOf(run: Pick<Run, 'end' | 'steps'> | undefined, posts: PostReport[]): Summary {
  if (run && !run.end) return { outcome: 'waiting', failure: lastFailureOf(run)?.failure ?? UNDER_WAY };
  if (run?.end?.ending === 'failed') return { outcome: 'failed', failure: run.end.failure };
  if (run?.end?.ending === 'cancelled')
    return { outcome: 'skipped', ended_as: 'cancelled', reason: 'It was cancelled.' };
  const reason = run?.end?.ending === 'skipped' ? run.end.reason : undefined;
  const outcome = OUTCOMES.find((it) => posts.some((post) => outcomeOfPost(post) === it)) ?? 'skipped';
  const failure = posts.find((post) => outcomeOfPost(post) === outcome)?.failure;
  if (outcome === 'skipped' && !reason && posts[0]) return { outcome, ended_as: stateInWords(posts[0]) };
  const stage = outcome === 'scheduled' && posts.some(({ state }) => state === 'submitted') ? 'submitted' : undefined;
  return { outcome, stage, reason, failure: outcome === 'waiting' ? (failure ?? UNDER_WAY) : failure };
}

/**
 * A run's summary for someone who only looks. Work that is going on, or has yet to begin, has not failed. `isLeased` says
 * whether some process is working on the domain.
 */
export function outcomeAsSeen(
  run: Pick<Run, 'end' | 'steps'> | undefined,
  posts: PostReport[],
  isLeased: boolean,
): Summary {
  const summary = outcomeOf(run, posts);
  if (summary.outcome !== 'waiting') return summary;
  const steps = run && !run.end ? Object.values(run.steps) : undefined;
  if (steps?.length === 0) return { outcome: 'waiting', stage: 'queued' };
  const isInStep = steps?.some(({ running }) => running) ?? posts.some(({ state }) => state === 'publishing');
  const isWaitingOut = steps?.some(({ running, lastFailure }) => !running && lastFailure?.next_at);
  const isGoing = summary.failure === UNDER_WAY || (isInStep && !isWaitingOut);
  if (isLeased && isGoing) return { outcome: 'waiting', stage: 'running' };
  return summary.failure === UNDER_WAY ? { outcome: 'waiting', failure: LEFT } : summary;
}

/** What a person is shown as a run's outcome. Scripts read `outcome`, which has fewer values. */
export function outcomeInWords({
  outcome,
  ended_as,
  stage,
}: {
  outcome: string;
  ended_as?: string;
  stage?: string;
}): string {
  return ended_as ?? stage ?? outcome;
}

/** Whether an outcome makes the command exit 1. */
export function needsAttention(outcome: RunOutcome): boolean {
  return outcome === 'failed' || outcome === 'blocked' || outcome === 'waiting';
}

const UNDER_WAY: FailureData = {
  class: 'interrupted',
  message: 'It is under way in another process, or is still to be taken up.',
};

const LEFT: FailureData = {
  class: 'interrupted',
  message: 'It is unfinished, and no process is working on it now.',
  fix: 'The daemon goes on with it, and so does "harness-ops run".',
};

function outcomeOfPost({ state, update, failure, send_at }: PostReport): RunOutcome {
  if (send_at && !failure) return 'scheduled';
  if (update === 'approved' || (state === 'scheduled' && failure)) return 'waiting';
  return OUTCOME_OF_POST[
    update === 'blocked' || update === 'awaiting-approval' || update === 'failed' ? update : state
  ];
}
