import {
  isUnsent,
  lastFailureOf,
  needsUnpublishing,
  type Post,
  type PostsState,
  postEntries,
  RECENT_SENDS,
  Stamp,
  timesSent,
} from './posts.ts';
import { reducer } from './reducer.ts';
import { reopen } from './steps.ts';

export const applyPost = reducer([postEntries], (state: PostsState, record) => {
  const post = state.posts[record.post];
  if (!post) return;
  const at = Date.parse(record.at);
  switch (record.type) {
    case 'post.noted':
      post.memo = record.memo;
      return;
    case 'post.resent':
      post.resends = timesSent(post);
      return;
    case 'post.delivered': {
      const { hash, receipt } = record;
      const liveAt = post.delivery?.liveAt ?? (receipt.live ? at : undefined);
      if (!post.delivery) state.sends[post.channel] = [...(state.sends[post.channel] ?? []), at].slice(-RECENT_SENDS);
      post.delivery = { hash, ...Stamp.parse(record), receipt, sentAt: post.delivery?.sentAt ?? at, liveAt };
      delete post.outdated;
      clearSteps(post);
      return;
    }
    case 'post.outdated':
      post.outdated = record.hash;
      post.outdatedAt = at;
      return;
    case 'post.left':
      if (post.delivery?.hash !== record.hash) post.outdated = record.hash;
      delete post.relink;
      clearSteps(post);
      return;
    case 'post.retried':
      // The cause may be in the payload, such as a wrong template, so `door` renders it again. A post that may already
      // be out must keep the payload that was sent.
      if (lastFailureOf(post)?.action === 'stop' && (post.delivery || isUnsent(post))) delete post.steps.door;
      reopen(post.steps);
      delete post.outdated;
      if (record.overwrite) post.overwrite = true;
      return;
    case 'post.recalled':
      delete post.steps.door;
      return;
    case 'post.absent':
      post.resentAt = at;
      post.resends = timesSent(post);
      post.steps = post.steps.door ? { door: post.steps.door } : {};
      return;
    case 'post.unpublishing':
      post.unpublishBy = record.by;
      delete post.steps.unpublish;
      return;
    case 'post.declined':
      post.closed = 'rejected';
      clearSteps(post);
      return;
    case 'post.unpublished':
    case 'post.dropped':
      post.closed = record.type === 'post.dropped' ? 'dropped' : 'unpublished';
      clearSteps(post);
  }
});

/** Forgets a post's steps. A request to take it down that was given up on goes with them, or it would start again. */
export function clearSteps(post: Post): void {
  if (!needsUnpublishing(post)) delete post.unpublishBy;
  delete post.overwrite;
  post.steps = {};
  post.memo = undefined;
}
