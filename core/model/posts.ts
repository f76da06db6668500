import * as z from 'zod';
import { Json } from '../io/json.ts';
import type { StepFailure, Steps } from './steps.ts';

export const Receipt = z.object({
  /** What the service calls the post. */
  ref: z.string(),
  url: z.string().optional(),
  /** False while the post is handed over but not yet public. */
  live: z.boolean(),
  /** The public address of each asset, by name. */
  assets: z.record(z.string(), z.string()).optional(),
  /** The name that a site gave it, which its other editions take as their `{key}`. */
  key: z.string().optional(),
  /** Whatever else the channel needs to confirm, update or unpublish it. */
  detail: Json.optional(),
});
export type Receipt = z.infer<typeof Receipt>;

/** What a post says of itself, beside its draft's text. */
export const Stamp = z.object({
  /** The time of its publication, and of the last change to its text. */
  time: z.iso.datetime(),
  updated: z.iso.datetime().optional(),
  /** The addresses of its other copies, on a channel that shows them. */
  crossPosts: z.array(z.string()).optional(),
});
export type Stamp = z.infer<typeof Stamp>;

const post = z.string();

export const postEntries = [
  /** What a channel needs to know again if it is cut off, such as the id of a remote draft. */
  z.object({ type: z.literal('post.noted'), post, memo: Json }),
  /** It is about to be sent again after an unknown outcome, to a channel that can tell a repeat. */
  z.object({ type: z.literal('post.resent'), post }),
  /** The channel has the version with this hash: for the first time, now live, or updated. */
  z.object({
    type: z.literal('post.delivered'),
    post,
    hash: z.string(),
    ...Stamp.shape,
    receipt: Receipt,
    /** Who said so, if it was not the channel. */
    by: z.string().optional(),
  }),
  /** The channel keeps an older text, because it cannot change a post. */
  z.object({ type: z.literal('post.outdated'), post, hash: z.string() }),
  /** The operator asked for it to be taken down. `post.unpublished` follows once the channel has done so. */
  z.object({ type: z.literal('post.unpublishing'), post, by: z.string() }),
  z.object({ type: z.literal('post.unpublished'), post, by: z.string() }),
  /** With `overwrite`, the operator lets an update replace their edits by hand. */
  z.object({ type: z.literal('post.retried'), post, by: z.string(), overwrite: z.literal(true).optional() }),
  /** The settings have changed since it passed the door, or a patch's branch may have, so it must pass again. */
  z.object({ type: z.literal('post.recalled'), post }),
  /** The operator looked, and a post whose outcome was unknown is not there. */
  z.object({ type: z.literal('post.absent'), post, by: z.string() }),
  /** It was submitted, and turned down where it went: its pull request was closed, say. */
  z.object({ type: z.literal('post.declined'), post, reason: z.string() }),
  /** The operator gave up on this post alone. */
  z.object({ type: z.literal('post.dropped'), post, by: z.string() }),
  /** The operator gave up on updating it to the version with this hash, or on taking it down. It stays as it is. */
  z.object({ type: z.literal('post.left'), post, hash: z.string(), by: z.string() }),
] as const;

export interface Post {
  id: string;
  draft: string;
  channel: string;
  /** The post that this one waits for: the canonical one of its language, or else the very first. */
  after?: string;
  /** The steps under way: `door` and `publish`, then `confirm`, and later `update` or `unpublish`. */
  steps: Steps;
  memo?: Json;
  delivery?: Delivery;
  /** The version, or the change, that the channel could not be given, and when. */
  outdated?: string;
  outdatedAt?: number;
  /** The cross-posts that it is to list, while it lists others. */
  relink?: string[];
  /** Who asked for it to be taken down. */
  unpublishBy?: string;
  /** When the operator last found it absent from its channel, which has it sent again. */
  resentAt?: number;
  /** The update that is under way may replace edits by hand. */
  overwrite?: true;
  /** How often it was sent after the first time. */
  resends?: number;
  closed?: 'unpublished' | 'dropped' | 'expired' | 'rejected';
}

interface Delivery extends Stamp {
  hash: string;
  receipt: Receipt;
  sentAt: number;
  liveAt?: number;
}

export interface PostsState {
  posts: Record<string, Post>;
  /** When each channel was last sent posts, oldest first. */
  sends: Record<string, number[]>;
}

/** How many sends are remembered for each channel, and so the highest daily cap that can be enforced. */
export const RECENT_SENDS = 200;

export const POST_STATES = [
  'blocked',
  'awaiting-approval',
  'scheduled',
  'waiting',
  'publishing',
  'unknown',
  'submitted',
  'published',
  'failed',
  'rejected',
  'expired',
  'unpublished',
] as const;
export type PostState = (typeof POST_STATES)[number];

/** What a post's state depends on in its draft. */
export interface DraftStanding {
  status: Extract<PostState, 'blocked' | 'awaiting-approval' | 'rejected' | 'expired'> | 'approved';
  version: { hash: string };
}

/**
 * A post's state is derived, never stored. What the channel has, or may have, outranks the draft's status: rejecting a
 * draft cannot take back a post that was sent.
 */
export function postState(post: Post, draft: DraftStanding): PostState {
  if (post.closed) return post.closed === 'dropped' ? 'rejected' : post.closed;
  const stopped = deliveryFailureOf(post)?.action === 'stop';
  if (post.delivery?.receipt.live) return 'published';
  if (post.delivery) return stopped ? 'failed' : 'submitted';
  if (post.steps.publish?.uncertain) return 'unknown';
  if (!isUnsent(post)) return 'publishing';
  if (draft.status !== 'approved') return draft.status;
  if (stopped) return 'failed';
  return lastFailureOf(post) ? 'waiting' : 'scheduled';
}

/** Whether the channel surely does not have it. */
export function isUnsent({ delivery, steps: { publish } }: Post): boolean {
  return !delivery && !publish?.running && !publish?.uncertain && !publish?.result;
}

/** How often a post that has been sent was sent. */
export function timesSent({ resends = 0 }: Post): number {
  return resends + 1;
}

/** Whether the channel has an older text than the one approved, or an old list of cross-posts, and is still to be given the new one. */
export function needsUpdate(post: Post, draft: DraftStanding): boolean {
  const { hash } = draft.version;
  if (draft.status !== 'approved' || postState(post, draft) !== 'published') return false;
  const isOld = post.delivery?.hash !== hash || post.relink !== undefined;
  return isOld && post.outdated !== hash && deliveryFailureOf(post)?.action !== 'stop';
}

/** Whether the operator has asked for it to be taken down, and the policy has not given up on that. */
export function needsUnpublishing({ unpublishBy, closed, steps }: Post): boolean {
  return unpublishBy !== undefined && !closed && steps.unpublish?.lastFailure?.action !== 'stop';
}

/** Whether its draft expired before this post could be sent, or be updated. */
export function canRevive(post: Post, { status, version }: DraftStanding): boolean {
  const isBehind = post.delivery ? post.delivery.hash !== version.hash : isUnsent(post);
  return status === 'expired' && !post.closed && isBehind;
}

/** Whether nothing more will happen to it unless the operator asks. */
export function isOver(post: Post, draft: DraftStanding): boolean {
  if (needsUnpublishing(post)) return false;
  const state = postState(post, draft);
  if (state === 'published') return !needsUpdate(post, draft);
  return state === 'failed' || state === 'rejected' || state === 'expired' || state === 'unpublished';
}

/** What last went wrong with a step that is not through yet. */
export function lastFailureOf({ steps }: { steps: Steps }): StepFailure | undefined {
  const failures = Object.values(steps).flatMap(({ lastFailure }) =>
    lastFailure && lastFailure.action !== 'continue' ? lastFailure : [],
  );
  // A run goes on after the gate blocks one draft, but after no other stop. So any other stop is the one to report.
  const stop = failures.findLast(({ action, failure }) => action === 'stop' && failure.class !== 'gate-blocked');
  // Next comes a step that is waiting to be tried again, which is more recent than a failure of the group around it.
  return stop ?? failures.findLast(({ next_at }) => next_at) ?? failures.at(-1);
}

/** As `lastFailureOf`, but a failure to take the post down does not count: that leaves the post as it was. */
export function deliveryFailureOf({ steps: { unpublish: _, ...steps } }: Post): StepFailure | undefined {
  return lastFailureOf({ steps });
}
