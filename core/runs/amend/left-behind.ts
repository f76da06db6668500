import type { Report } from '../../gate/report.ts';
import { type Draft, postsOf, publishedCopies } from '../../model/drafts.ts';
import { isOver } from '../../model/posts.ts';
import { whyOutOfReach } from '../../publish/reach.ts';
import { append } from '../../recovery/step.ts';
import type { Job } from '../../workspace/lease.ts';
import { channelsOf } from '../../workspace/wiring.ts';

/** Why no model can update this draft, if so. For a relayed update, it records that the posts keep their old text. */
export async function leaveBehind(job: Job, draft: Draft, { vouched }: Report): Promise<string | undefined> {
  const state = await job.journal.read();
  const copies = publishedCopies(state, draft);
  const channels = channelsOf(job.workspace, job.domain);
  const obstacles = copies.map((post) => whyOutOfReach(post, channels, 'update'));
  const canChange =
    postsOf(state, draft).some((post) => !post.delivery?.receipt.live && !isOver(post, draft)) ||
    obstacles.includes(undefined);
  if (canChange && !vouched) return undefined;

  const hash = job.run.request ?? '';
  if (job.run.purpose !== 'recheck')
    await append(job, ({ posts }) =>
      copies.flatMap(({ id }) => (posts[id]?.outdated === hash ? [] : { type: 'post.outdated', post: id, hash })),
    );
  const { title } = draft.version;
  return canChange
    ? `You wrote "${title}" yourself, so no model changes it. Use: harness-ops update ${copies[0]?.id ?? draft.posts[0]}`
    : `"${title}" keeps its old text: ${obstacles.join('; ') || 'it is not published'}.`;
}
