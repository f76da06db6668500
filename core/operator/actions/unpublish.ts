import { Failure, Refusal } from '../../io/failure.ts';
import { renameCommand, whyOutOfReach } from '../../publish/reach.ts';
import { unpublish } from '../../publish/unpublish.ts';
import { Halt, Withdrawn } from '../../recovery/halt.ts';
import { pauseOf, probeNow } from '../../recovery/pauses.ts';
import { domainJournal, loadDomain } from '../../workspace/domain.ts';
import { channelsOf } from '../../workspace/wiring.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { findPost } from '../find.ts';
import { type Decision, decideOn } from './decide.ts';
import { requireDelivered } from './guards.ts';

/** Takes one post down, where its channel can. If that fails, the request stands and the policy retries it. */
export async function unpublishPost(workspace: Workspace, id: string, by: string): Promise<Decision> {
  const { name, post, draft } = await findPost(workspace, id);
  if (post.closed === 'unpublished') return decideOn(workspace, id, () => []);
  const receipt = requireDelivered(post, draft);
  const domain = await loadDomain(workspace, name);
  const channels = channelsOf(workspace, domain);
  const obstacle = whyOutOfReach(post, channels, 'unpublish');
  const channel = channels.find((it) => it.name === post.channel);
  if (!channel) {
    const rename = renameCommand(domain, await domainJournal(workspace, name).read(), post);
    throw new Refusal(
      `${post.id} was not taken down: ${obstacle}.\nIf you renamed it: ${rename}\nIf you have removed the post yourself: harness-ops resolve ${post.id} --removed`,
    );
  }
  if (obstacle)
    throw new Refusal(
      `${post.id} was not taken down: ${obstacle}.\nRemove it yourself: ${receipt.url ?? post.channel}\nThen record that: harness-ops resolve ${post.id} --removed`,
    );
  await domainJournal(workspace, name).transact(() => [{ type: 'post.unpublishing', post: post.id, by }]);
  await probeNow(workspace, [pauseOf(channel.account)]);
  const stillUp = await unpublish(workspace, domain, post.id).catch(whyStillUp);
  const decision = await decideOn(workspace, id, () => []);
  if (stillUp) throw stillUp;
  return { ...decision, changed: true };
}

function whyStillUp(error: unknown): Failure {
  const later = 'The request is recorded: the daemon, or the next command, tries again.';
  if (error instanceof Withdrawn) return new Failure('interrupted', 'The post is still up.', { fix: later });
  if (!(error instanceof Halt)) throw error;
  const { failure, action } = error.lastFailure;
  const fix = [failure.fix, action !== 'stop' && later].filter(Boolean).join(' ');
  return new Failure(failure.class, failure.message, { fix });
}
