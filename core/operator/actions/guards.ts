// Guards that several actions share. Most refuse an action that was meant for something which has changed since.
import { MINUTE } from '../../io/clock.ts';
import { Refusal } from '../../io/failure.ts';
import { type Draft, reportOf, versionOf } from '../../model/drafts.ts';
import { type Post, postState, type Receipt } from '../../model/posts.ts';
import { RefusalWithNext } from './refusal.ts';

/** Who gives an action, and what they were looking at. A way in fills in all that it knows, and the action checks it. */
export interface Decider {
  /** Such as `cli` or `telegram:12345`. */
  by: string;
  /** The text that they were shown, as `versionOf` names it. */
  version?: string;
  /** They were shown all of the draft's waiting editions, which `otherWaitingEditions` gave this id. */
  editions?: string;
  /** The findings that they were shown, as `reportOf` names them. */
  report?: string;
  /** When they gave it, or last saw the state. `when` completes a refusal's "has changed since you…". */
  asOf?: { time: number; when: 'wrote that' | 'opened that page' };
}

export function requireVersion(post: Post, draft: Draft, { version }: Decider): void {
  if (version && version !== versionOf(draft))
    throw new Refusal(`${post.id} has changed since that version. Look at the new one.`);
}

/** A waiver renumbers the findings and leaves the text alone, so their numbers hold for one report only. */
export function requireSameFindings(post: Post, draft: Draft, { report }: Decider): void {
  if (report !== undefined && !report.startsWith(reportOf(draft)))
    throw new RefusalWithNext(`The findings have changed since you saw them.\nLook at them again:`, {
      action: 'show',
      id: post.id,
    });
}

/** A typed command names no version, and may wait for a day before it is read. It is about the draft as it was then. */
export function requireNotGatedSince(post: Post, draft: Draft, { asOf }: Decider, now: number): void {
  if (!asOf || draft.gatedAt <= draft.filedAt || !isBetween(asOf.time + 1, draft.gatedAt, now)) return;
  throw new RefusalWithNext(`${post.id} has changed since you ${asOf.when}.\nLook at it again:`, {
    action: 'show',
    id: post.id,
  });
}

/** One look at the channel allows one more send, even if the action is given twice, arrives late or is repeated after a crash. */
export function requireNotResentSince({ id, resentAt }: Post, { asOf }: Decider, now: number): void {
  if (!asOf || resentAt === undefined || !isBetween(asOf.time, resentAt, now)) return;
  throw new RefusalWithNext(`${id} has been set to go out again since you ${asOf.when}.\nSee how it stands:`, {
    action: 'show',
    id,
  });
}

/** A post whose outcome is unknown can be neither changed nor taken down. */
export function requireSettled(post: Post, draft: Draft): void {
  if (postState(post, draft) !== 'unknown') return;
  throw new RefusalWithNext(`${post.id} may or may not be on ${post.channel}. Look there, and settle that first:`, {
    action: 'resolve',
    id: post.id,
  });
}

/** The receipt of a post that its channel is known to have. */
export function requireDelivered(post: Post, draft: Draft): Receipt {
  requireSettled(post, draft);
  if (!post.delivery) throw new Refusal(`${post.id} is not published: it is ${postState(post, draft)}.`);
  return post.delivery.receipt;
}

/** A record from the future was dated by a wrong clock. It must not refuse every action until that time comes. */
function isBetween(from: number, time: number, now: number): boolean {
  return from <= time && time <= now + MINUTE;
}
