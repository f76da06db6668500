// The editions of one article are drafts of their own, which the operator may approve in one act.
import { sha256 } from '../io/hash.ts';
import type { Draft, DraftsState } from './drafts.ts';
import { openChange, type RunsState } from './runs.ts';

/** A draft and its other editions, the canonical one first. */
export function editionsWith({ drafts }: DraftsState, { item, run }: Draft): Draft[] {
  return Object.values(drafts).filter((draft) => draft.item === item && draft.run === run);
}

/**
 * The editions that can be approved together with `draft`, and the `id` by which an approval names them all. The id changes
 * when any edition is added, changed or checked again. It outlasts a decision on one of them, and a second press of a button.
 */
export function otherWaitingEditions(state: DraftsState & RunsState, draft: Draft): { id: string; drafts: Draft[] } {
  const steady = editionsWith(state, draft).filter((it) => !openChange(state, it));
  const waiting = steady.filter(({ id, status }) => status === 'awaiting-approval' && state.live.includes(id));
  const isApprovable = draft.status === 'approved' || waiting.some(({ id }) => id === draft.id);
  return {
    id: sha256(steady.map(({ id, version, gatedAt }) => `${id} ${version.hash} ${gatedAt}`).join()).slice(0, 12),
    drafts: isApprovable ? waiting.filter(({ id }) => id !== draft.id) : [],
  };
}
