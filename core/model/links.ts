import * as z from 'zod';
import type { DraftsState } from './drafts.ts';
import { reducer } from './reducer.ts';

/** `hash` is the version of the draft that has the link. A post that a channel already held has an address and a `title`. */
const DeadLink = z.object({
  post: z.string(),
  hash: z.string(),
  title: z.string().optional(),
  url: z.string(),
  why: z.string(),
});
export type DeadLink = z.infer<typeof DeadLink>;

export const linkEntries = [
  /**
   * `dead` is all that is known to be dead now. `turn` is the last post of ours that was checked, after which the
   * next check begins, and `heldTurn` is the same for the rest of the archive.
   */
  z.object({
    type: z.literal('links.checked'),
    count: z.int(),
    dead: z.array(DeadLink),
    turn: z.string(),
    heldTurn: z.string().optional(),
  }),
] as const;

export interface LinksState {
  linkCheck?: { at: number; dead: DeadLink[]; turn: string; heldTurn?: string };
}

export const applyLinks = reducer([linkEntries], (state: LinksState, record) => {
  state.linkCheck = { at: Date.parse(record.at), dead: record.dead, turn: record.turn, heldTurn: record.heldTurn };
});

/** The dead links of posts that still have the text in which they were found. */
export function deadLinksOf(
  state: LinksState & DraftsState,
): { post: string; title: string; url: string; why: string }[] {
  return (state.linkCheck?.dead ?? [])
    .filter((link) => isStillOut(state, link))
    .map(({ post, title: held, url, why }) => {
      const title = held ?? state.drafts[state.posts[post]?.draft ?? '']?.published?.title ?? '';
      return { post, title, url, why };
    });
}

export function isStillOut({ posts, drafts }: DraftsState, { post, hash, title }: DeadLink): boolean {
  if (title !== undefined) return true;
  return !posts[post]?.closed && drafts[posts[post]?.draft ?? '']?.published?.hash === hash;
}
