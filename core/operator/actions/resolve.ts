import { isPublic } from '../../content/draft.ts';
import { iso } from '../../io/clock.ts';
import { Refusal, UsageError } from '../../io/failure.ts';
import type { DomainEntry } from '../../model/domain.ts';
import type { Draft } from '../../model/drafts.ts';
import { type Post, postState } from '../../model/posts.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { canOverwrite, isUnsettled } from '../views/allowed.ts';
import { type Decision, decideOn } from './decide.ts';
import { type Decider, requireDelivered, requireNotResentSince } from './guards.ts';

export type Resolution =
  | { found: 'published'; url?: string }
  | { found: 'absent' }
  | { found: 'drop' }
  /** It was published, and has been taken down by hand. */
  | { found: 'removed' }
  /** An update stopped at edits by hand, and may replace them. */
  | { found: 'overwrite' };

/** The operator has looked at the channel, and says what became of a post that code could not settle. */
export function resolvePost(
  workspace: Workspace,
  id: string,
  resolution: Resolution,
  decider: Decider,
): Promise<Decision> {
  const { by } = decider;
  if (resolution.found === 'published' && resolution.url && !isPublic(resolution.url))
    throw new UsageError("The post's address must begin with http:// or https://.");
  return decideOn(workspace, id, (_, post, draft) => {
    if (resolution.found === 'removed') return removal(post, draft, by);
    if (resolution.found === 'overwrite') return overwriting(post, by);
    if (resolution.found === 'absent') requireNotResentSince(post, decider, workspace.clock.now());
    if (!isUnsettled(post, draft))
      throw new Refusal(`There is nothing to resolve: ${post.id} is ${postState(post, draft)}.`);
    if (post.steps.publish?.running)
      throw new Refusal(`${post.id} is being looked for right now. Try again in a moment.`);
    if (resolution.found === 'drop') return [{ type: 'post.dropped', post: post.id, by }];
    if (resolution.found === 'absent') return absence(post, by);
    return sighting(post, draft, resolution.url, by, workspace.clock.now());
  });
}

function absence(post: Post, by: string): DomainEntry[] {
  if (post.delivery)
    throw new Refusal(`${post.channel} has taken ${post.id}, so it cannot be sent again. Use --published or --drop.`);
  return [{ type: 'post.absent', post: post.id, by }];
}

function sighting(post: Post, draft: Draft, url: string | undefined, by: string, now: number): DomainEntry[] {
  const { hash = draft.version.hash, time = iso(now), crossPosts, receipt } = post.delivery ?? {};
  const live = { ref: '', ...receipt, url: url ?? receipt?.url, live: true };
  return [{ type: 'post.delivered', post: post.id, hash, time, crossPosts, receipt: live, by }];
}

function removal(post: Post, draft: Draft, by: string): DomainEntry[] {
  if (post.closed === 'unpublished') return [];
  requireDelivered(post, draft);
  return [{ type: 'post.unpublished', post: post.id, by }];
}

function overwriting(post: Post, by: string): DomainEntry[] {
  if (!canOverwrite(post))
    throw new Refusal(`${post.id} has no update that was stopped, so there is nothing to overwrite.`);
  return [{ type: 'post.retried', post: post.id, by, overwrite: true }];
}
