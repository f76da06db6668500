import * as z from 'zod';
import type { Attempt } from '../channels/channel.ts';
import { Failure } from '../io/failure.ts';
import type { DomainState } from '../model/domain.ts';
import type { Draft } from '../model/drafts.ts';
import { recordsAbout } from '../model/history.ts';
import { isUnsent, type Post } from '../model/posts.ts';
import type { Step } from '../model/steps.ts';
import { append, type Owner } from '../recovery/step.ts';
import { getBytes, getJson } from '../store/json-artifacts.ts';
import { type LeasedDomain, ownerIn } from '../workspace/lease.ts';
import { channelsOf, type DomainChannel } from '../workspace/wiring.ts';
import { heldUntil } from './hold.ts';
import { isBeingAmended } from './moves.ts';
import { renameCommand } from './reach.ts';

/** A channel that could not be read, and so may have posts that the journal lacks. */
export interface Unread {
  channel: string;
  failure: Failure;
}

/** A post that this process is working on. `post` and `draft` are as they stood when the work began. */
export interface PostJob extends LeasedDomain, Owner {
  post: Post;
  draft: Draft;
  /** Absent if the channel has been taken out of the settings since. */
  channel: DomainChannel | undefined;
  /** The channels that could not be read in this turn. */
  unread: Unread[];
}

export function postJob(leased: LeasedDomain, post: Post, draft: Draft, unread: Unread[] = []): PostJob {
  const { workspace, domain } = leased;
  const { hash } = draft.version;
  const wasDelivered = post.delivery !== undefined;
  return {
    ...ownerIn(leased),
    ...structuredClone({ post, draft }),
    id: post.id,
    about: { domain: domain.name, run: draft.run, post: post.id },
    channel: channelsOf(workspace, domain).find(({ name }) => name === post.channel),
    unread,
    isWanted(state) {
      const now = state.posts[post.id];
      // The operator can close a post at any moment, or say that it is published.
      if (!now || now.closed || (now.delivery && !wasDelivered)) return false;
      // A post that the channel has, or may have, is settled even if its approval has been taken back since.
      const isUnderWay = !isUnsent(now) && !now.delivery?.receipt.live;
      // The operator can also put it off at any moment.
      const isHeld = heldUntil(state, state.drafts[draft.id] ?? draft, domain.timezone) > workspace.clock.now();
      return isUnderWay || (isApproved(state, draft.id, hash) && !isHeld);
    },
  };
}

export function isApproved(state: DomainState, id: string, hash: string): boolean {
  const draft = state.drafts[id];
  return draft?.status === 'approved' && draft.version.hash === hash && !isBeingAmended(state, draft);
}

export async function channelOf({ channel, post, domain, journal }: PostJob): Promise<DomainChannel> {
  if (channel) return channel;
  const rename = renameCommand(domain, await journal.read(), post);
  const giveUp = isUnsent(post) ? `, or give up on the post with: harness-ops cancel ${post.id}` : '.';
  throw new Failure('config', `${domain.file} no longer has a channel called "${post.channel}".`, {
    fix: `If you renamed it: ${rename}\nOtherwise put it back${giveUp}`,
  });
}

/** What a channel is told of the attempts so far, and its way to journal something before acting on it. */
export async function attemptOf(job: PostJob, earlier: Step): Promise<Attempt> {
  const { id, journal, artifacts, workspace } = job;
  return {
    startedAt: earlier.startedAt ?? workspace.clock.now(),
    memo: (await journal.read()).posts[id]?.memo,
    remember: async (memo) => void (await append(job, () => [{ type: 'post.noted', post: id, memo }])),
    overwrite: job.post.overwrite,
    sent: () => lastPayload(job),
    readAsset: (hash) => getBytes(artifacts, hash),
  };
}

/** What passed the door before the post's last delivery. Its artifact may have expired. */
export async function lastPayload({
  id,
  journal,
  artifacts,
}: Pick<PostJob, 'id' | 'journal' | 'artifacts'>): Promise<unknown> {
  const records = await recordsAbout(journal, id);
  const delivered = records.findLastIndex(({ type }) => type === 'post.delivered');
  const door = records.findLast((it, index) => index < delivered && it.type === 'step.done' && it.step === 'door');
  if (door?.type !== 'step.done') return undefined;
  return (await getJson(artifacts, door.result, z.object({ payload: z.unknown() })).catch(() => undefined))?.payload;
}
