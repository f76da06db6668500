import { SECOND } from '../../io/clock.ts';
import { subjectsOf } from '../../model/backlog.ts';
import type { DomainState } from '../../model/domain.ts';
import { awaitsOperator, type Draft, postsOf } from '../../model/drafts.ts';
import { isOver, lastFailureOf, type Post, postState } from '../../model/posts.ts';
import { draftsOfRun, openChange, type Run } from '../../model/runs.ts';
import { describeHold } from '../../publish/hold.ts';
import { comingMoves } from '../../publish/publish.ts';
import { domainJournal, loadDomain } from '../../workspace/domain.ts';
import { isLeased } from '../../workspace/lease.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { runActions } from './allowed.ts';
import type { OpenPost } from './post.ts';
import type { TimelineEntry } from './timeline.ts';
import type { RunTrace } from './trace.ts';

/** How long recorded work may take to be picked up. */
const TIME_TO_BEGIN = 10 * SECOND;

/** What is happening to a draft now. */
export async function draftActivity(workspace: Workspace, { name, state, draft }: OpenPost, timeline: TimelineEntry[]) {
  const change = openChange(state, draft);
  const isChanging = change !== undefined && !change.end;
  const sendsAt = await nextSend(workspace, name, draft);
  const isSending =
    sendsAt <= workspace.clock.now() || postsOf(state, draft).some((it) => postState(it, draft) === 'publishing');
  const isDue = isSending || goesOnSoon(workspace, change);
  const working = isDue && (await isUnderWay(workspace, name, timeline));
  const { timezone } = await loadDomain(workspace, name).catch(() => workspace);
  const hold = describeHold(state, draft, timezone, workspace.clock.now());
  return { timezone, hold, change, isChanging, sendsAt, isSending, working, isHeld: isHeldByPause(state, draft) };
}

/** Whether a run or its posts are being worked on now, and what the operator can do with it. */
export async function runActivity(workspace: Workspace, { run, timeline }: RunTrace) {
  const state = await domainJournal(workspace, run.domain).read();
  const isGoing = goesOnSoon(workspace, state.runs[run.id]);
  const drafts = draftsOfRun(state, run.id);
  const sends = await Promise.all(drafts.map((draft) => nextSend(workspace, run.domain, draft)));
  const isSending = Math.min(...sends) <= workspace.clock.now() || run.posts.some((it) => it.state === 'publishing');
  const isHeld = run.ended_at
    ? drafts.some((draft) => isHeldByPause(state, draft))
    : state.pausedAt !== undefined && run.slot !== undefined;
  const isDue = (isGoing && !isHeld) || isSending;
  return {
    working: isDue && (await isUnderWay(workspace, run.domain, timeline)),
    isHeld,
    allowed: runActions(state, run.id),
    subjects: subjectsOf(state, run.id).map(({ topic }) => topic),
  };
}

/** Whether a run is unfinished and has no long wait ahead. A repair, for one, follows its failure at once. */
function goesOnSoon({ clock }: Workspace, run: Run | undefined): boolean {
  if (!run || run.end) return false;
  const next = lastFailureOf(run)?.next_at;
  return next === undefined || Date.parse(next) - clock.now() < TIME_TO_BEGIN;
}

/** Whether a post of the draft would be sent, or tried again, if its domain were not paused. */
function isHeldByPause(state: DomainState, draft: Draft): boolean {
  const isToGo = (post: Post) =>
    !isOver(post, draft) && !awaitsOperator(draft) && lastFailureOf(post)?.action !== 'stop';
  return state.pausedAt !== undefined && postsOf(state, draft).some(isToGo);
}

export async function isPaused(workspace: Workspace, domain: string): Promise<boolean> {
  return (await domainJournal(workspace, domain).read()).pausedAt !== undefined;
}

/** Whether work that is due is really being done. With no daemon it may wait for days. */
async function isUnderWay(workspace: Workspace, domain: string, timeline: TimelineEntry[]): Promise<boolean> {
  const isFresh = timeline.some(({ at }) => workspace.clock.now() - Date.parse(at) < TIME_TO_BEGIN);
  return isFresh || isLeased(workspace, domain);
}

/** Never, while the domain is paused or its settings are broken. */
async function nextSend(workspace: Workspace, name: string, draft: Draft): Promise<number> {
  const domain = await loadDomain(workspace, name).catch(() => undefined);
  const moves = domain && !(await isPaused(workspace, name)) ? await comingMoves(workspace, domain) : [];
  const sends = moves.filter((move) => move.draft.id === draft.id && (move.kind === 'send' || move.kind === 'update'));
  return Math.min(...sends.map(({ at }) => at));
}
