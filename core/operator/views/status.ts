import { reportPosts } from '../../engine/post-report.ts';
import { outcomeAsSeen, type RunOutcome } from '../../engine/report.ts';
import { nextCycle } from '../../engine/slots.ts';
import { localDay } from '../../io/calendar.ts';
import { iso } from '../../io/clock.ts';
import { classify, type Failure, type FailureData } from '../../io/failure.ts';
import { openItems } from '../../model/backlog.ts';
import type { DomainState } from '../../model/domain.ts';
import { awaitsOperator, leadPost, liveDrafts, postsOf } from '../../model/drafts.ts';
import { failedPosts } from '../../model/failing.ts';
import { lastFailureOf, postState } from '../../model/posts.ts';
import { type Proposal, unanswered } from '../../model/proposals.ts';
import { estimated, spentIn } from '../../model/spend.ts';
import type { WorkspaceState } from '../../model/workspace.ts';
import { type DaemonStatus, type Difference, daemonsOf } from '../../notices/health/daemons.ts';
import { type Problem, problemsOf } from '../../notices/health/health.ts';
import { workspaceJournal } from '../../recovery/runtime.ts';
import { type Domain, domainJournal, loadDomain } from '../../workspace/domain.ts';
import { domainNames } from '../../workspace/domain-folders.ts';
import { isLeased } from '../../workspace/lease.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { unusedInLibraries } from './libraries.ts';

export interface Status {
  healthy: boolean;
  /** The workspace's time zone. A domain may have its own. */
  timezone: string;
  daemons: DaemonStatus[];
  /** Strategies that differ between hosts. That is normal while a change is on its way, so it is not unhealthy. */
  differences: Difference[];
  domains: DomainStatus[];
  /** All that is wrong. `incidents` are those of them that neither `daemons` nor `domains` shows. */
  problems: Problem[];
  incidents: Problem[];
  pending: Pending[];
  spend: { today: Spend; month: Spend };
}

export interface DomainStatus {
  name: string;
  /** Why its settings or its state cannot be read. */
  failure?: FailureData;
  paused?: boolean;
  /** Some process is working on it now. */
  working?: boolean;
  last_run?: { id: string; at: string; outcome: RunOutcome; ended_as?: string; stage?: string; late?: boolean };
  next_run?: string;
  /** The latest slots of each kind of run that got none, until one is served on time. */
  missed?: { kind: string; first: string; last: string; count?: number }[];
  timezone?: string;
  backlog?: number;
  /** The unused items of each library, if they were asked for. */
  libraries?: { name: string; unused: number }[];
  spent_today_usd: number;
}

/** Something that waits for the operator. */
export interface Pending {
  id: string;
  kind: 'post' | 'proposal';
  domain: string;
  state: string;
  title: string;
  since: string;
}

interface Spend {
  usd: number;
  /** The part of it that is calls which never reported. */
  estimated_usd?: number;
  cap_usd: number;
}

/**
 * Reads only, and works whether the daemon is up or down. Counting `libraries` may read all of their files, so a health
 * check should not ask for it.
 */
export async function statusOf(workspace: Workspace, { libraries = false } = {}): Promise<Status> {
  const { clock, timezone } = workspace;
  const shared = await workspaceJournal(workspace).read();
  const day = localDay(clock.now(), timezone);
  const domains: DomainStatus[] = [];
  const pending: Pending[] = [];
  const loaded = new Map<string, Domain>();
  for (const name of await domainNames(workspace)) {
    const status: DomainStatus = { name, spent_today_usd: spentIn(shared, day, name) };
    domains.push(status);
    try {
      const state = await domainJournal(workspace, name).read();
      pending.push(...pendingIn(name, state), ...unanswered(state).map((proposal) => pendingProposal(name, proposal)));
      Object.assign(status, activityOf(state, await isLeased(workspace, name)));
      const domain = await loadDomain(workspace, name);
      loaded.set(name, domain);
      Object.assign(status, outlookOf(workspace, domain, state));
      if (libraries) status.libraries = await unusedInLibraries(workspace, domain);
    } catch (error) {
      status.failure = classify(error).toJSON();
    }
  }
  const problems = await problemsOf(workspace, async (name) => loaded.get(name) ?? loadDomain(workspace, name));
  const incidents = problems.filter(({ kind }) => kind === 'incident');
  const { daemons, differences } = await daemonsOf(workspace, shared);
  const spend = spendOf(workspace, shared, day);
  return {
    healthy: problems.length === 0,
    timezone,
    daemons,
    differences,
    domains,
    problems,
    incidents,
    pending,
    spend,
  };
}

function activityOf(state: DomainState, working: boolean): Partial<DomainStatus> {
  const run = Object.values(state.runs).findLast(({ kind }) => kind === 'cycle');
  const posts = run?.drafts.flatMap((id) => (state.drafts[id] ? reportPosts(state, state.drafts[id]) : [])) ?? [];
  const { outcome, ended_as, stage } = outcomeAsSeen(run, posts, working);
  const missed = Object.entries(state.missed).flatMap(([kind, slots]) =>
    slots ? { kind, first: iso(slots.first), last: iso(slots.last), count: slots.count } : [],
  );
  return {
    missed: missed.length > 0 ? missed : undefined,
    working,
    paused: state.pausedAt !== undefined,
    last_run: run && { id: run.id, at: iso(run.startedAt), outcome, ended_as, stage, late: run.late },
    backlog: openItems(state).length,
  };
}

function outlookOf(workspace: Workspace, domain: Domain, state: DomainState): Partial<DomainStatus> {
  const next = nextCycle(domain, state, workspace.clock.now());
  return { timezone: domain.timezone, next_run: Number.isFinite(next) ? iso(next) : undefined };
}

function pendingIn(domain: string, state: DomainState): Pending[] {
  const failed = failedPosts(state)
    .filter(({ post }) => lastFailureOf(post)?.action === 'stop')
    .map(({ post: { id }, draft, at }): Pending => {
      return { id, kind: 'post', domain, state: 'failed', title: draft.version.title, since: iso(at) };
    });
  const undecided = liveDrafts(state).flatMap((draft) => {
    const about = { kind: 'post', domain, title: draft.version.title, since: iso(draft.decidedAt) } as const;
    const unsettled = postsOf(state, draft)
      .filter((post) => postState(post, draft) === 'unknown' && lastFailureOf(post)?.action === 'stop')
      .map(({ id }) => ({ id, ...about, state: 'unknown' }));
    return awaitsOperator(draft)
      ? [{ id: leadPost(state, draft), ...about, state: draft.status }, ...unsettled]
      : unsettled;
  });
  return [...undecided, ...failed];
}

function pendingProposal(domain: string, { id, state, theme, changedAt }: Proposal): Pending {
  return { id, kind: 'proposal', domain, state, title: theme, since: iso(changedAt) };
}

function spendOf({ settings: { budget } }: Workspace, shared: WorkspaceState, day: string): Status['spend'] {
  const during = (period: string, cap_usd: number) => ({
    usd: spentIn(shared, period),
    estimated_usd: estimated(shared, (call) => call.day.startsWith(period)),
    cap_usd,
  });
  return { today: during(day, budget.usd_per_day), month: during(day.slice(0, 7), budget.usd_per_month) };
}

export async function unsentNotices(workspace: Workspace): Promise<number> {
  return (await workspaceJournal(workspace).read()).outbox.length;
}

/** Why a domain's state cannot be read, if it cannot. */
export function stateFailureOf(workspace: Workspace, domain: string): Promise<Failure | undefined> {
  return domainJournal(workspace, domain)
    .read()
    .then(() => undefined, classify);
}
