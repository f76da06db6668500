import { reportPosts } from '../../engine/post-report.ts';
import { outcomeInWords, outcomeOf, type RunReport, reportRun } from '../../engine/report.ts';
import { WEEK } from '../../io/clock.ts';
import type { DomainState } from '../../model/domain.ts';
import { awaitsOperator } from '../../model/drafts.ts';
import { type NoticeContent, queued } from '../../model/outbox.ts';
import { type Awaited, isSameWork } from '../../model/updates.ts';
import { nameOf } from '../../notices/wording/draft.ts';
import { workspaceJournal } from '../../recovery/runtime.ts';
import { domainJournal, loadDomain } from '../../workspace/domain.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { describeRun } from '../views/run-wording.ts';

/** Queues an answer for each piece of work that was started from Telegram and has ended. Returns whether it queued any. */
export async function followUp(workspace: Workspace): Promise<boolean> {
  const journal = workspaceJournal(workspace);
  let hasQueued = false;
  for (const awaited of [...(await journal.read()).awaited]) {
    const { since, ...work } = awaited;
    // After a week it is given up on without a word: by then an incident has reported whatever holds it up.
    const ending = await endingOf(workspace, awaited).catch(() => undefined);
    if (!ending && workspace.clock.now() - since < WEEK) continue;
    const notice = ending === 'announced' ? undefined : ending;
    await journal.transact((state) => {
      if (!state.awaited.some((it) => isSameWork(it, work))) return [];
      const key = `ended:${work.post ?? work.run}:${journal.seq}`;
      return [...(notice ? queued(state, { key, ...notice }) : []), { type: 'update.followed', ...work }];
    });
    hasQueued ||= notice !== undefined;
  }
  return hasQueued;
}

/** The journal's `seq` when each piece of work was last found under way. Until that moves, there is no need to look again. */
const underWayAt = new WeakMap<Awaited, number>();

/** The answer to send, `announced` if another notice says it all, or nothing while the work is under way. */
async function endingOf(
  workspace: Workspace,
  work: Awaited & { since: number },
): Promise<NoticeContent | 'announced' | undefined> {
  const { domain: name, run, post } = work;
  const journal = domainJournal(workspace, name);
  const state = await journal.read();
  const { seq } = journal;
  if (underWayAt.get(work) === seq || (!post && state.runs[run] && !state.runs[run].end)) return undefined;
  const domain = await loadDomain(workspace, name);
  const whole = await reportRun(workspace, domain, run);
  const draft = state.drafts[state.posts[post ?? '']?.draft ?? ''];
  const posts = draft && reportPosts(state, draft);
  const report = posts
    ? { ...whole, ended_as: undefined, stage: undefined, ...outcomeOf(undefined, posts), posts }
    : whole;
  if (isUnderWay(report)) return void underWayAt.set(work, seq);
  if (endsInNewDrafts(state, report, work)) return 'announced';
  return {
    level: 'answer',
    domain: name,
    title: `${name}: ${draft ? nameOf(draft) : `run ${run}`}, ${outcomeInWords(report)}`,
    body: describeRun(report, domain.timezone),
    buttons: report.outcome === 'failed' ? [{ action: 'retry', id: run }] : undefined,
  };
}

/**
 * A draft that has just been gated and needs a decision comes in a notice of its own, which says all that this would. A
 * quick operator may have decided already, and that decision has its own answer.
 */
function endsInNewDrafts(
  { posts, drafts }: DomainState,
  report: RunReport,
  work: Awaited & { since: number },
): boolean {
  if (report.outcome === 'failed' || report.posts.length === 0) return false;
  return report.posts.every(({ id }) => {
    const draft = drafts[posts[id]?.draft ?? ''];
    if (!draft || draft.gatedAt < work.since) return false;
    return awaitsOperator(draft) || (!work.post && (draft.approvedBy !== undefined || draft.status === 'rejected'));
  });
}

/** A post that waits for a set time, or for a site's deploy, has gone as far as it can for now. */
function isUnderWay({ outcome, next_at, posts }: RunReport): boolean {
  const states = new Set(posts.map(({ state }) => state));
  if (outcome === 'waiting' || states.has('publishing')) return true;
  return states.has('scheduled') && !next_at && !states.has('submitted');
}
