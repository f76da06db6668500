import { classify, type Failure } from '../../io/failure.ts';
import { type Draft, postsOf } from '../../model/drafts.ts';
import { editionsWith } from '../../model/editions.ts';
import type { Post } from '../../model/posts.ts';
import { type PostPreview, previewPost } from '../../publish/preview.ts';
import { loadDomain } from '../../workspace/domain.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { findPost } from '../find.ts';

export interface ChannelVersion {
  post: Post;
  draft: Draft;
  preview: PostPreview | Failure;
}

/** What each channel gets of a draft, and then of its other editions. A post that will never go out has no version. */
export async function channelVersions(
  workspace: Workspace,
  { name, state, draft: own }: Pick<Awaited<ReturnType<typeof findPost>>, 'name' | 'state' | 'draft'>,
): Promise<ChannelVersion[]> {
  const scene = { workspace, state, domain: await loadDomain(workspace, name) };
  const others = editionsWith(state, own).filter(({ id }) => id !== own.id);
  const posts = [own, ...others]
    .flatMap((draft) => postsOf(state, draft).map((post) => ({ post, draft })))
    .filter(({ post, draft }) => !post.closed && (draft.status !== 'rejected' || post.delivery));
  const versions = posts.map(async ({ post, draft }) => {
    const preview = await previewPost(scene, post, draft).catch(classify);
    return preview ? [{ post, draft, preview }] : [];
  });
  return (await Promise.all(versions)).flat();
}
