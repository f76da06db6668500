// A draft is held for the time that its approval named or, if there is none, for its topic's day.
import { nextSlot } from '../config/schedule.ts';
import { endOfDay, instantAt, localTime, startOfDay } from '../io/calendar.ts';
import type { DomainState } from '../model/domain.ts';
import { type Draft, postsOf } from '../model/drafts.ts';
import { isOver, isUnsent, type Post, postState } from '../model/posts.ts';

/** Nothing of the draft is sent before this time. It is 0 for a draft that is not held. */
export function heldUntil({ backlog }: DomainState, { item, sendAt }: Draft, zone: string): number {
  const day = backlog[item]?.on;
  return sendAt ?? (day ? startOfDay(day, zone) : 0);
}

/** The first of `slots` on `day`. If none falls on it, that day at the time of day of the next one. */
export function usualTimeOn(day: string, slots: string, zone: string): number {
  const start = startOfDay(day, zone);
  const slot = nextSlot(slots, zone, start - 1);
  return Number.isFinite(slot) ? instantAt(day, localTime(slot, zone).slice(-5), zone) : start;
}

/** When `post_ttl` begins. Time spent held does not count, nor does waiting for a canonical copy that is held. */
export function waitsFrom(state: DomainState, draft: Draft, zone: string): number {
  const canonicals = postsOf(state, draft).flatMap(
    ({ after = '' }) => state.drafts[state.posts[after]?.draft ?? ''] ?? [],
  );
  const starts = [draft, ...canonicals].flatMap(({ item, sendAt, retriedAt = 0 }) => {
    const day = state.backlog[item]?.on;
    return [retriedAt, sendAt ?? (day ? endOfDay(day, zone) : 0)];
  });
  return Math.max(draft.decidedAt, ...starts);
}

/** For whoever is about to approve the draft. Nothing, unless it is still held. */
export function describeHold(state: DomainState, draft: Draft, zone: string, now: number): string | undefined {
  const until = heldUntil(state, draft, zone);
  if (until <= now) return undefined;
  return `It is held until ${draft.sendAt ? localTime(until, zone) : state.backlog[draft.item]?.on} (${zone}).`;
}

/** Says that an unsent post waits for the edition that it was written from, if it does. */
export function describeOriginal(state: DomainState, post: Post): string | undefined {
  const first = state.posts[post.after ?? ''];
  const draft = state.drafts[first?.draft ?? ''];
  if (!first || !draft || !isUnsent(post) || first.delivery?.liveAt || isOver(first, draft)) return undefined;
  if (draft.id === post.draft) return describeOriginal(state, first);
  return `It goes out after ${first.id}, "${draft.version.title}", which is ${postState(first, draft)}.`;
}
