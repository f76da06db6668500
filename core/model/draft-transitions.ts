import { DAY } from '../io/clock.ts';
import type { BacklogState } from './backlog.ts';
import { settleItem } from './backlog-transitions.ts';
import {
  awaitsOperator,
  crossPostsOf,
  type Draft,
  DraftFiling,
  type DraftsState,
  draftEntries,
  postsOf,
  publishedCopies,
  type Version,
} from './drafts.ts';
import type { FailingState } from './failing.ts';
import { clearSteps } from './post-transitions.ts';
import { isOver, isUnsent, type Post, postEntries } from './posts.ts';
import { type RecordOf, reducer } from './reducer.ts';
import { type RunsState, runEntries } from './runs.ts';
import { stepEntries } from './steps.ts';

const REMEMBER_ABANDONED = 60 * DAY;

/** The records that can change a draft: its own, and those of its posts and of a run that amends it. */
const concerning = [draftEntries, postEntries, stepEntries, runEntries];

export const applyDraft = reducer(concerning, (state: DraftsState & RunsState & FailingState, record) => {
  const at = Date.parse(record.at);
  if (record.type === 'draft.filed') {
    const { draft: id, version, posts } = record;
    const gatedBy = record.by ?? record.run;
    const times = { filedAt: at, gatedAt: at, gatedBy, decidedAt: at };
    const status = statusAfterGate(record);
    state.drafts[id] = {
      id,
      ...DraftFiling.parse(record),
      version,
      status,
      ...times,
      posts: posts.map((post) => post.id),
    };
    for (const post of posts) state.posts[post.id] = { draft: id, ...post, steps: {} };
    state.runs[gatedBy]?.drafts.push(id);
    forgetAbandoned(state, at);
    return;
  }
  const draft = draftConcerned(state, record);
  if (!draft) return;
  switch (record.type) {
    case 'post.delivered':
      if (draft.version.hash === record.hash) draft.published = draft.version;
      return;
    case 'post.retried':
    case 'post.absent':
      draft.retriedAt = at;
      return;
    case 'run.ended':
      // A run that was to amend the draft has failed. Someone wanted this text replaced, so it needs approval again.
      if (record.end.ending !== 'failed' || draft.status !== 'approved' || !state.live.includes(draft.id)) return;
      Object.assign(draft, { status: 'awaiting-approval', gatedAt: at, decidedAt: at });
      delete draft.approvedBy;
      return;
    case 'draft.gated': {
      if (record.update) draft.unrelayed ??= draft.published ?? draft.version;
      if (draft.published) beforeUpdate(state, draft, draft.published);
      Object.assign(draft, { version: record.version, status: statusAfterGate(record), gatedAt: at, decidedAt: at });
      draft.gatedBy = record.run;
      delete draft.approvedBy;
      delete draft.relays;
      for (const post of postsOf(state, draft)) startOver(post);
      const run = state.runs[record.run ?? ''];
      if (run && !run.drafts.includes(draft.id)) run.drafts.push(draft.id);
      return;
    }
    case 'draft.relayed':
      delete draft.unrelayed;
      delete draft.owed;
      draft.relays = record.runs;
      return;
    case 'draft.approved':
      Object.assign(draft, { status: 'approved', approvedBy: record.by, decidedAt: at });
      if (record.time) draft.sendAt = Math.max(Date.parse(record.time), at);
      return;
    case 'draft.rejected':
      if (rejectsUpdateAlone(state, draft)) {
        Object.assign(draft, draft.fallback, { status: 'approved', decidedAt: at });
        for (const post of postsOf(state, draft)) startOver(post);
      } else
        Object.assign(draft, { status: 'rejected', reason: record.reason, dropped: record.dropped, decidedAt: at });
      delete draft.fallback;
      delete draft.sendAt;
      return;
    case 'draft.expired':
      Object.assign(draft, { expiredFrom: draft.status, status: 'expired', decidedAt: at });
      return;
    case 'draft.revived':
      Object.assign(draft, { status: draft.expiredFrom, gatedAt: at, decidedAt: at });
  }
});

/** Keeps `live` and `abandoned` up to date. It comes last, once every other part has taken the record. */
export const applyLiveness = reducer(concerning, (state: DraftsState & RunsState & BacklogState, record) => {
  const draft = draftConcerned(state, record);
  if (!draft) return;
  if (record.type === 'post.delivered' || record.type === 'post.unpublished') relink(state, draft);
  const posts = postsOf(state, draft);
  const isLive = posts.some((post) => !post.closed && (awaitsOperator(draft) || !isOver(post, draft)));
  // A draft whose posts have all failed is not live, and its subject stays open until the operator gives up on it.
  if (!isLive && (record.type === 'draft.rejected' || record.type === 'post.dropped'))
    settleItem(state, draft, Date.parse(record.at));
  if (isLive === state.live.includes(draft.id)) return;
  state.abandoned = state.abandoned.filter((id) => id !== draft.id);
  if (isLive) {
    state.live = [...state.live, draft.id];
    return;
  }
  state.live = state.live.filter((id) => id !== draft.id);
  if (!posts.some((post) => post.delivery)) state.abandoned.push(draft.id);
  settleItem(state, draft, Date.parse(record.at));
});

function draftConcerned(
  { drafts, posts, runs }: DraftsState & RunsState,
  record: RecordOf<(typeof concerning)[number]>,
): Draft | undefined {
  if (record.type === 'run.ended') return drafts[runs[record.run]?.draft ?? ''];
  if ('draft' in record) return drafts[record.draft ?? ''];
  if ('post' in record) return drafts[posts[record.post]?.draft ?? ''];
  return 'owner' in record ? drafts[posts[record.owner]?.draft ?? ''] : undefined;
}

/** Marks each post whose list of cross-posts is no longer right. */
function relink(state: DraftsState, draft: Draft): void {
  for (const post of postsOf(state, draft)) {
    const [listed, actual] = [post.delivery?.crossPosts, crossPostsOf(state, draft, post)];
    if (listed && listed.join() !== actual.join()) post.relink = actual;
    else delete post.relink;
  }
}

function statusAfterGate({ version, approval }: { version: Version; approval: 'ask' | 'auto' }): Draft['status'] {
  if (version.blocked) return 'blocked';
  return approval === 'auto' && !version.asks ? 'approved' : 'awaiting-approval';
}

/**
 * Prepares a published draft for a new version. Posts that had been rejected or had expired are closed, so that
 * approving the update does not send them. Posts that were approved and unsent get a `fallback`.
 */
function beforeUpdate(state: DraftsState, draft: Draft, published: Version): void {
  const { version, status, approvedBy } = draft;
  if (status === 'rejected' || status === 'expired') {
    for (const post of postsOf(state, draft).filter(isUnsent))
      post.closed ??= status === 'expired' ? status : 'dropped';
  }
  if (version.hash === published.hash)
    draft.fallback = status === 'approved' && state.live.includes(draft.id) ? { version, approvedBy } : undefined;
}

function rejectsUpdateAlone(state: DraftsState, draft: Draft): boolean {
  const { fallback, published, version } = draft;
  const isWaiting = fallback?.version.hash === published?.hash && version.hash !== published?.hash;
  const hasUnsent = postsOf(state, draft).some((post) => isUnsent(post) && !post.closed);
  return isWaiting && hasUnsent && publishedCopies(state, draft).length > 0;
}

/**
 * Forgets what was prepared from the old version, so that it is never sent. A post that may be out already is left
 * alone.
 */
function startOver(post: Post): void {
  const { unpublishBy, steps } = post;
  if (post.delivery || isUnsent(post)) clearSteps(post);
  // A failure to take it down has nothing to do with its text, and still waits for the operator.
  if (steps.unpublish?.lastFailure?.action === 'stop')
    Object.assign(post, { unpublishBy, steps: { unpublish: steps.unpublish } });
}

/** A draft with a failed post is kept until the operator has settled that. */
function forgetAbandoned(state: DraftsState & FailingState, now: number): void {
  state.abandoned = state.abandoned.filter((id) => {
    const draft = state.drafts[id];
    if (draft && (now - draft.decidedAt < REMEMBER_ABANDONED || draft.posts.some((post) => state.failing[post])))
      return true;
    for (const post of draft?.posts ?? []) delete state.posts[post];
    delete state.drafts[id];
    return false;
  });
}
