import { type PostReport, reportPosts } from '../../engine/post-report.ts';
import { syncNotices } from '../../engine/turn.ts';
import { localTime } from '../../io/calendar.ts';
import { iso } from '../../io/clock.ts';
import { Refusal, UsageError } from '../../io/failure.ts';
import { comingTime } from '../../io/typed-time.ts';
import type { DomainEntry, DomainState } from '../../model/domain.ts';
import { awaitsOperator, type Draft, leadPost, postsOf } from '../../model/drafts.ts';
import { otherWaitingEditions } from '../../model/editions.ts';
import { kindOfId } from '../../model/ids.ts';
import { canRevive, isOver, isUnsent, lastFailureOf, needsUpdate, type Post, postState } from '../../model/posts.ts';
import { describeHold, describeOriginal } from '../../publish/hold.ts';
import { isBeingAmended } from '../../publish/moves.ts';
import { comingMoves } from '../../publish/publish.ts';
import { type Domain, domainJournal, loadDomain } from '../../workspace/domain.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { findPost, postAndDraft } from '../find.ts';
import { type Decider, requireNotGatedSince, requireVersion } from './guards.ts';
import { approveProposal, type ProposalDecision, rejectProposal } from './proposals.ts';
import { RefusalWithNext } from './refusal.ts';

/** A decision is only recorded. Whoever next has the domain's lease acts on it. */
export interface Decision {
  domain: Domain;
  post: string;
  /** False if it had been decided so already. */
  changed: boolean;
  /** A post of each other edition that was approved with it. */
  others?: string[];
}

/** `approve` and `reject` take the id of a post or of a proposal. */
export async function approve(
  workspace: Workspace,
  id: string,
  decider: Decider,
  at?: string,
): Promise<Decision | ProposalDecision> {
  if (kindOfId(id) !== 'proposal') return approvePost(workspace, id, decider, at);
  if (at !== undefined) throw new UsageError('A proposal cannot be approved for a time, so nothing was done.');
  if (decider.editions !== undefined) throw new UsageError('A proposal has no editions, so nothing was done.');
  return approveProposal(workspace, id, decider);
}

export function reject(
  workspace: Workspace,
  id: string,
  decider: Decider,
  reason?: string,
): Promise<Decision | ProposalDecision> {
  return (kindOfId(id) === 'proposal' ? rejectProposal : rejectPost)(workspace, id, decider, reason);
}

/**
 * `at` is when it is to go out, as the operator typed it. It also moves a draft that is approved and still waits. If the
 * operator was shown the other editions too, those that wait are approved in the same write.
 */
export async function approvePost(workspace: Workspace, id: string, decider: Decider, at?: string): Promise<Decision> {
  const { by, asOf } = decider;
  let others: string[] = [];
  const decision = await decideOn(workspace, id, (state, post, draft, { timezone }) => {
    // A message may be read long after it was written, and its "tomorrow" is that of its writer.
    const time = at === undefined ? undefined : comingTime(at, timezone, asOf?.time ?? workspace.clock.now());
    requireVersion(post, draft, decider);
    requireNotGatedSince(post, draft, decider, workspace.clock.now());
    // An approval of all editions is about those that wait, so it gives no new time to one that is approved.
    const isSettled = decider.editions !== undefined && draft.status === 'approved';
    const own = !isSettled && needsApproval(state, post, draft, time) ? [draft] : [];
    const editions = otherEditionsShown(state, post, draft, decider);
    others = editions.map((edition) => leadPost(state, edition));
    return [...own, ...editions].map(({ id, version }) => ({
      type: 'draft.approved',
      draft: id,
      hash: version.hash,
      by,
      time: time === undefined ? undefined : iso(time),
    }));
  });
  return { ...decision, others };
}

/** False if the draft is approved so already. It refuses a draft that cannot be approved. */
function needsApproval(state: DomainState, post: Post, draft: Draft, time: number | undefined): boolean {
  if (isBeingAmended(state, draft))
    throw new Refusal(`${post.id} is being changed. Decide on the new version when it is ready.`);
  if (draft.status === 'approved') {
    if (time === undefined || time === draft.sendAt) return false;
    if ((isUnsent(post) && !isOver(post, draft)) || needsUpdate(post, draft)) return true;
    throw new Refusal(`It is too late to give ${post.id} a time: it is ${postState(post, draft)}.`);
  }
  if (draft.status === 'blocked') {
    throw new Refusal(
      `The gate blocks ${post.id}, and approving cannot release it: ${draft.version.blocked}\nEdit it, or waive the finding.`,
    );
  }
  if (draft.status === 'expired')
    throw new RefusalWithNext(`${post.id} cannot be approved: it is expired.\nRevive it first:`, {
      action: 'retry',
      id: (postsOf(state, draft).find((it) => canRevive(it, draft)) ?? post).id,
    });
  if (draft.status !== 'awaiting-approval') throw new Refusal(`${post.id} cannot be approved: it is ${draft.status}.`);
  return true;
}

function otherEditionsShown(state: DomainState, post: Post, draft: Draft, { editions }: Decider): Draft[] {
  if (editions === undefined) return [];
  const { id, drafts } = otherWaitingEditions(state, draft);
  if (id !== editions)
    throw new Refusal(
      `The editions of ${post.id} have changed since you saw them, so none was approved. Read them again.`,
    );
  return drafts;
}

export function rejectPost(workspace: Workspace, id: string, decider: Decider, reason?: string): Promise<Decision> {
  const { by } = decider;
  return decideOn(workspace, id, (state, post, draft) => {
    requireVersion(post, draft, decider);
    if (draft.status === 'rejected') {
      // A button rejects at once, and its reason may follow.
      return reason && reason !== draft.reason ? [{ type: 'draft.rejected', draft: draft.id, by, reason }] : [];
    }
    const awaitsText = (it: Post) => needsUpdate(it, draft) && it.delivery?.hash !== draft.version.hash;
    const isOpen = postsOf(state, draft).some((it) => (isUnsent(it) && !it.closed) || awaitsText(it));
    if (!awaitsOperator(draft) && (draft.status === 'expired' || !isOpen)) {
      throw new Refusal(`It is too late to reject ${post.id}: it is ${postState(post, draft)}.`);
    }
    return [{ type: 'draft.rejected', draft: draft.id, by, reason }];
  });
}

/** Appends the records that `decide` returns. It runs under the journal's lock, so it cannot race with a send or an edit. */
export async function decideOn(
  workspace: Workspace,
  id: string,
  decide: (state: DomainState, post: Post, draft: Draft, domain: Domain) => DomainEntry[],
): Promise<Decision> {
  const { name, post } = await findPost(workspace, id);
  const domain = await loadDomain(workspace, name);
  let changed = false;
  await domainJournal(workspace, name).transact((state) => {
    const now = postAndDraft(state, post.id);
    const entries = decide(state, now.post, now.draft, domain);
    changed = entries.length > 0;
    return entries;
  });
  await syncNotices(workspace, domain);
  return { domain, post: post.id, changed };
}

/** When the post that was decided on goes out, if that is not now. */
export async function describeWait(workspace: Workspace, { domain, post: id }: Decision): Promise<string | undefined> {
  const state = await domainJournal(workspace, domain.name).read();
  const { post, draft } = postAndDraft(state, id);
  if (draft.status !== 'approved' || lastFailureOf(post)) return undefined;
  const [now, zone] = [workspace.clock.now(), domain.timezone];
  const send = (await comingMoves(workspace, domain)).find(
    ({ kind, post }) => post.id === id && (kind === 'send' || kind === 'update'),
  );
  if (!send) return describeHold(state, draft, zone, now) ?? describeOriginal(state, post);
  return send.at > now ? `It goes out at ${localTime(send.at, zone)} (${zone}), if the daemon is running.` : undefined;
}

/** All the posts of the drafts that were decided on, as they stand now. */
export async function postsDecided(
  workspace: Workspace,
  { domain, post, others = [] }: Decision,
): Promise<PostReport[]> {
  const state = await domainJournal(workspace, domain.name).read();
  return [post, ...others].flatMap((id) => reportPosts(state, postAndDraft(state, id).draft));
}
