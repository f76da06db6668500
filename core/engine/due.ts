import type { DomainState } from '../model/domain.ts';
import { lastFailureOf } from '../model/posts.ts';
import { draftsOfRun, type Run, unfinishedRuns } from '../model/runs.ts';
import type { StepFailure } from '../model/steps.ts';
import type { Move } from '../publish/moves.ts';
import { comingMoves } from '../publish/publish.ts';
import { readOnTime } from '../recovery/clock.ts';
import { workspaceJournal } from '../recovery/runtime.ts';
import { type Domain, domainJournal } from '../workspace/domain.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { nextRelay } from './relay.ts';
import { resumesAt } from './runs.ts';

/** Which of a domain's runs a caller takes on. Every caller also takes on the domain's posts. */
export interface Scope {
  allRuns?: boolean;
  /** The run, or the posts, that the operator asked for. Their drafts are sent even while the domain is paused. */
  run?: string;
  posts?: string[];
}

export const EVERYTHING: Scope = { allRuns: true };
export const POSTS_ONLY: Scope = {};

/** The work that a domain has ahead of it. Each `at` is the earliest time at which it can go on. */
export interface Pending {
  runs: { run: Run; at: number }[];
  moves: Move[];
}

/**
 * The one place that decides what a domain has to do, for the daemon, the commands and the dashboard alike.
 * `lookedAt` is when the caller last checked whether submitted posts are live, which the journal does not record.
 */
export async function pendingWork(workspace: Workspace, domain: Domain, scope: Scope, lookedAt = 0): Promise<Pending> {
  const state = await readOnTime(domainJournal(workspace, domain.name), workspace.clock);
  const shared = await readOnTime(workspaceJournal(workspace), workspace.clock);
  const moves = await comingMoves(workspace, domain, lookedAt);
  return {
    runs: (state.behind && !workspace.dryRun ? [] : runsIn(scope, state)).map((run) => ({
      run,
      at: resumesAt(workspace, domain, run, shared),
    })),
    moves: state.pausedAt === undefined ? moves : askedFor(scope, state, moves),
  };
}

/** When the domain's runs, and its posts, next need a turn. `Infinity` means never. */
export async function dueAt(workspace: Workspace, domain: Domain, lookedAt: number) {
  const { runs, moves } = await pendingWork(workspace, domain, EVERYTHING, lookedAt);
  const relayAt = nextRelay(await domainJournal(workspace, domain.name).read(), lookedAt);
  return { runs: Math.min(...runs.map(({ at }) => at)), posts: Math.min(relayAt, ...moves.map(({ at }) => at)) };
}

/** The soonest try of something that failed. A post that only waits for its time, or for a deploy, does not count. */
export function nextRetry({ runs, moves }: Pending): { at: number; lastFailure?: StepFailure } | undefined {
  const sends = moves.filter(({ kind, post }) => (kind === 'send' || kind === 'update') && lastFailureOf(post));
  return [
    ...sends.map(({ at, post }) => ({ at, lastFailure: lastFailureOf(post) })),
    ...runs.map(({ at, run }) => ({ at, lastFailure: lastFailureOf(run) })),
  ].sort((a, b) => a.at - b.at)[0];
}

/** A paused domain holds the runs that its schedule started, but not those that the operator started. */
function runsIn(scope: Scope, state: DomainState): Run[] {
  const isHeld = ({ slot }: Run) => slot !== undefined && state.pausedAt !== undefined;
  return unfinishedRuns(state).filter((run) => run.id === scope.run || (scope.allRuns && !isHeld(run)));
}

/** The moves that are made although the domain is paused. */
function askedFor({ run, posts = [] }: Scope, state: DomainState, moves: Move[]): Move[] {
  const drafts = run ? draftsOfRun(state, run).map(({ id }) => id) : posts.map((id) => state.posts[id]?.draft);
  return moves.filter(({ kind, draft }) => kind === 'unpublish' || drafts.includes(draft.id));
}
