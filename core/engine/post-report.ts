import { iso } from '../io/clock.ts';
import type { FailureData } from '../io/failure.ts';
import type { DomainState } from '../model/domain.ts';
import { type Draft, postsOf } from '../model/drafts.ts';
import { lastFailureOf, needsUpdate, type Post, type PostState, postState, timesSent } from '../model/posts.ts';

export interface PostReport {
  id: string;
  channel: string;
  state: PostState;
  /** For a `rejected` post that the operator gave up on, by `cancel` or `resolve --drop`. */
  ended_as?: 'dropped';
  /** For an `unknown` post: how often it was sent. */
  sends?: number;
  url?: string;
  /** For a patch that has been pushed. */
  branch?: string;
  title: string;
  /** Why it waits for the operator whatever `approval` says. */
  asks?: string;
  failure?: FailureData;
  /** Set while a published post has an older text than its draft. */
  update?: Draft['status'] | 'unsupported' | 'failed';
  /** The time that its approval named, while it or its update is still to be sent. */
  send_at?: string;
  /** The operator settled it with `resolve`, so its channel cannot be told to change it or take it down. */
  resolved?: true;
}

export function reportPosts(state: DomainState, draft: Draft): PostReport[] {
  return postsOf(state, draft).map((post) => {
    const current = postState(post, draft);
    const update = current === 'published' ? updateOf(post, draft) : undefined;
    const { blocked } = draft.version;
    const { title } = (post.delivery && draft.published) || draft.version;
    const isHeld = draft.status === 'blocked' && blocked && (current === 'blocked' || update);
    const isPast = current === 'unpublished' || current === 'rejected' || current === 'expired';
    const isToGo = current === 'scheduled' || current === 'waiting' || update === 'approved';
    const failure = (isToGo && state.behind?.failure) || lastFailureOf(post)?.failure;
    return {
      id: post.id,
      channel: post.channel,
      state: current,
      ended_as: current === 'rejected' && (post.closed === 'dropped' || draft.dropped) ? 'dropped' : undefined,
      sends: current === 'unknown' ? timesSent(post) : undefined,
      url: post.delivery?.receipt.url,
      branch: (draft.format === 'patch' && post.delivery?.receipt.ref) || undefined,
      title,
      asks: current === 'awaiting-approval' ? draft.version.asks : undefined,
      failure: isHeld ? { class: 'gate-blocked', message: blocked } : isPast ? undefined : failure,
      update,
      send_at: isToGo && draft.sendAt && draft.sendAt >= draft.decidedAt ? iso(draft.sendAt) : undefined,
      resolved: post.delivery?.receipt.ref === '' || undefined,
    };
  });
}

export function stateInWords({ state, ended_as }: PostReport): PostState | 'dropped' {
  return ended_as ?? state;
}

function updateOf(post: Post, draft: Draft): PostReport['update'] {
  if (post.delivery?.hash === draft.version.hash) return post.outdated ? 'unsupported' : undefined;
  if (draft.status !== 'approved' || needsUpdate(post, draft)) return draft.status;
  return post.outdated === draft.version.hash ? 'unsupported' : 'failed';
}
