import { type PostReport, reportPosts } from '../../engine/post-report.ts';
import { outcomeAsSeen, type RunOutcome, type RunReport } from '../../engine/report.ts';
import { iso } from '../../io/clock.ts';
import type { FailureData } from '../../io/failure.ts';
import type { DomainRecord, DomainState } from '../../model/domain.ts';
import type { Draft } from '../../model/drafts.ts';
import { recordsOfType } from '../../model/history.ts';
import type { Purpose } from '../../model/runs.ts';
import { estimated, spentOnRun } from '../../model/spend.ts';
import type { WorkspaceState } from '../../model/workspace.ts';
import { workspaceJournal } from '../../recovery/runtime.ts';
import { domainJournal } from '../../workspace/domain.ts';
import { isLeased } from '../../workspace/lease.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { namesOf } from '../find.ts';

export interface RunRow {
  id: string;
  domain: string;
  kind: string;
  purpose?: Purpose;
  started_at: string;
  ended_at?: string;
  /** The slot that it served, if the schedule started it. */
  slot?: string;
  late?: boolean;
  offline?: boolean;
  /** An Evolver's run makes no posts, so one that went well is `done`. */
  outcome: RunOutcome | 'done';
  ended_as?: RunReport['ended_as'];
  stage?: RunReport['stage'];
  cost_usd: number;
  estimated_usd?: number;
  failure?: FailureData;
  reason?: string;
  posts: PostReport[];
}

export interface PostRow extends PostReport {
  domain: string;
  run: string;
  language: string;
  /** When it went out or, if it has not, when it was written. */
  at: string;
}

interface Selection {
  /** Default: every domain. */
  domain?: string;
  last: number;
}

/** Newest first. */
export async function listRuns(workspace: Workspace, { domain, last }: Selection): Promise<RunRow[]> {
  const shared = await workspaceJournal(workspace).read();
  const rows: RunRow[] = [];
  for (const name of await namesOf(workspace, domain)) {
    const journal = domainJournal(workspace, name);
    const records = new Map<string, DomainRecord[]>();
    for (const record of await recordsOfType(journal, 'run.started', 'run.ended', 'run.retried'))
      records.set(record.run, [...(records.get(record.run) ?? []), record]);
    const state = await journal.read();
    const isWorking = await isLeased(workspace, name);
    rows.push(
      ...[...records.values()].slice(-last).flatMap((own) => runRow(name, own, state, shared, isWorking) ?? []),
    );
  }
  return rows.sort((a, b) => b.started_at.localeCompare(a.started_at)).slice(0, last);
}

/** Newest first. */
export async function listPosts(workspace: Workspace, { domain, last }: Selection, only?: string): Promise<PostRow[]> {
  const rows: PostRow[] = [];
  for (const name of await namesOf(workspace, domain)) {
    const state = await domainJournal(workspace, name).read();
    rows.push(...Object.values(state.drafts).flatMap((draft) => postRows(name, state, draft)));
  }
  return rows
    .filter(({ state }) => !only || state === only)
    .sort((a, b) => b.at.localeCompare(a.at))
    .slice(0, last);
}

/** A run from its own records, since the state keeps only the recent ones. */
export function runRow(
  domain: string,
  records: DomainRecord[],
  state: DomainState,
  shared: WorkspaceState,
  isWorking: boolean,
): RunRow | undefined {
  const start = records.find((record) => record.type === 'run.started');
  if (!start) return undefined;
  const { run: id, kind, purpose, slot, late, offline } = start;
  const last = records.findLast(({ type }) => type === 'run.ended' || type === 'run.retried');
  const ended = last?.type === 'run.ended' ? last : undefined;
  const recent = state.runs[id];
  const drafts = Object.values(state.drafts).filter(
    (draft) => draft.run === id || draft.id === start.draft || recent?.drafts.includes(draft.id),
  );
  const posts = drafts.flatMap((draft) => reportPosts(state, draft));
  const summary = outcomeAsSeen({ end: ended?.end, steps: recent?.steps ?? {} }, posts, isWorking);
  return {
    id,
    domain,
    kind,
    purpose,
    started_at: start.at,
    ended_at: ended?.at,
    slot,
    late,
    offline,
    ...summary,
    outcome: (kind === 'evolve' || kind === 'recheck') && ended?.end.ending === 'done' ? 'done' : summary.outcome,
    cost_usd: Math.max(ended?.cost_usd ?? 0, spentOnRun(shared, id)),
    estimated_usd: estimated(shared, ({ run }) => run === id),
    posts,
  };
}

export function postRows(domain: string, state: DomainState, draft: Draft): PostRow[] {
  const { run, language, filedAt } = draft;
  return reportPosts(state, draft).map((post) => {
    const at = iso(state.posts[post.id]?.delivery?.sentAt ?? filedAt);
    return { ...post, domain, run, language, at };
  });
}
