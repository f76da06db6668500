import { markOf } from '../../channels/hosted/mark.ts';
import { PATIENCE } from '../../engine/foreground.ts';
import { syncNotices } from '../../engine/turn.ts';
import { Refusal } from '../../io/failure.ts';
import { Adopted } from '../../model/behind.ts';
import type { DomainEntry, DomainState } from '../../model/domain.ts';
import { type Draft, liveDrafts, postsOf } from '../../model/drafts.ts';
import { isUnsent } from '../../model/posts.ts';
import { findGap } from '../../publish/gap.ts';
import { type Sent, sentBy } from '../../publish/sent-list.ts';
import { append } from '../../recovery/step.ts';
import { subjectsOf } from '../../runs/cycle/plan/coverage.ts';
import { isRepeat } from '../../runs/cycle/plan/repeats.ts';
import type { Domain } from '../../workspace/domain.ts';
import { leaseDomain } from '../../workspace/lease.ts';
import { channelsOf } from '../../workspace/wiring.ts';
import type { Workspace } from '../../workspace/workspace.ts';

/** Takes in the posts that were sent without the journal knowing, so that none is sent again, and ends the hold. */
export async function adoptPosts(workspace: Workspace, domain: Domain, by: string): Promise<Adopted[]> {
  const leased = await leaseDomain(workspace, domain, PATIENCE);
  if (!leased) throw new Refusal(`Another process is working on ${domain.name}. Try again when it is done.`);
  try {
    const { lost, posts, unread } = await findGap(leased, true);
    if (unread[0] && posts.length + lost.length === 0) throw unread[0].failure;
    // Where a channel cannot be read, the list of sent posts is the only witness, and only if it has been kept.
    const listed = new Set((await sentBy(leased)).map(({ mark }) => mark));
    const unreadable = channelsOf(workspace, domain).flatMap(({ name, marked }) => (marked ? [] : name));
    const doubtful = posts.every(({ mark }) => listed.has(mark)) ? [] : unreadable;
    await append(leased, (state) => {
      const known = new Set(Object.values(state.posts).map(markOf));
      const strangers = posts.filter(({ mark }) => !known.has(mark)).map((post) => Adopted.parse(post));
      return [
        ...Object.values(state.drafts).flatMap((draft) => deliveries(state, draft, posts, doubtful, by)),
        ...liveDrafts(state).flatMap((draft) => withdrawal(state, draft, strangers, posts, by)),
        { type: 'evidence.recognised', seen: [...new Set(posts.flatMap(({ seen }) => seen))] },
        { type: 'posts.adopted', posts: strangers, unrelated: lost, by },
      ];
    });
    await syncNotices(workspace, domain);
    return posts;
  } finally {
    await leased.lease.release();
  }
}

/** For a draft that the journal has, and that went out later. Its copies on `doubtful` channels become `unknown`. */
function deliveries(state: DomainState, draft: Draft, sent: Sent[], doubtful: string[], by: string): DomainEntry[] {
  const { hash } = draft.version;
  const unsent = postsOf(state, draft).filter((post) => isUnsent(post) && !post.closed);
  const copies = unsent.map((post) => ({ post, copy: sent.find(({ mark }) => mark === markOf(post)) }));
  if (!copies.some(({ copy }) => copy)) return [];
  const entries = copies.flatMap(({ post, copy }): DomainEntry[] => {
    if (copy) return [{ type: 'post.delivered', post: post.id, hash, time: copy.time, receipt: copy.receipt }];
    if (!doubtful.includes(post.channel)) return [];
    const message = `Its other copies were sent, and ${post.channel} cannot be read back.`;
    const failure = { class: 'unknown-outcome', message } as const;
    return [{ type: 'step.failed', owner: post.id, step: 'publish', attempt: 1, failure, action: 'stop' }];
  });
  // With nothing left to send, there is nothing left to decide.
  const isDecided = draft.status === 'awaiting-approval' && entries.length === unsent.length;
  return isDecided ? [{ type: 'draft.approved', draft: draft.id, hash, by }, ...entries] : entries;
}

/** Rejects a draft that was written again because the journal did not know of the post. */
function withdrawal(state: DomainState, draft: Draft, strangers: Adopted[], sent: Sent[], by: string): DomainEntry[] {
  const isOut = postsOf(state, draft).some((post) => !isUnsent(post) || sent.some(({ mark }) => mark === markOf(post)));
  const subject = { text: draft.version.title, cites: [], versions: [] };
  const earlier = strangers.find(
    (post) => post.language === draft.language && subjectsOf(post).some((other) => isRepeat(subject, other)),
  );
  if (isOut || !earlier) return [];
  const reason = `It repeats the post "${earlier.title}".`;
  // The subject goes first, so that a library does not offer its evidence again.
  return [
    { type: 'backlog.dropped', item: draft.item, by },
    { type: 'draft.rejected', draft: draft.id, by, reason },
  ];
}
