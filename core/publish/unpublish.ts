import * as z from 'zod';
import { Failure } from '../io/failure.ts';
import { needsUnpublishing } from '../model/posts.ts';
import { append, runStep } from '../recovery/step.ts';
import { type Domain, domainJournal } from '../workspace/domain.ts';
import { underLease } from '../workspace/lease.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { aloneAtChannels } from './exclusive.ts';
import { channelOf, type PostJob, postJob } from './post-job.ts';
import { rethrowAsRepeatable } from './send.ts';

/**
 * Takes down a post as the operator has asked. Like any step, it throws `Halt` if it has to wait or is stopped.
 * It needs only the lease on the domain's channels, so a command can do it while the daemon is in the middle of a run.
 */
export function unpublish(workspace: Workspace, domain: Domain, id: string): Promise<void> {
  return aloneAtChannels(workspace, domain.name, async (lease) => {
    // Read under the lease: an update that went first may have changed the receipt.
    const { posts, drafts } = await domainJournal(workspace, domain.name).read();
    const post = posts[id];
    const draft = drafts[post?.draft ?? ''];
    const by = post?.unpublishBy;
    if (!post || !draft || by === undefined) return;
    const job: PostJob = {
      ...postJob(underLease(workspace, domain, lease), post, draft),
      isWanted: (state) => needsUnpublishing(state.posts[id] ?? post),
    };
    const spec = { name: 'unpublish', result: z.null(), account: job.channel?.account };
    await runStep(job, spec, () => takeDown(job));
    await append(job, () => [{ type: 'post.unpublished', post: id, by }]);
  });
}

async function takeDown(job: PostJob): Promise<null> {
  const channel = await channelOf(job);
  const receipt = job.post.delivery?.receipt;
  if (!receipt || !channel.unpublish)
    throw new Failure('config', `A post can no longer be taken down on ${channel.name}.`);
  await channel.unpublish(receipt).catch(rethrowAsRepeatable);
  return null;
}
