import { formatDuration } from '../../config/values.ts';
import { WEEK } from '../../io/clock.ts';
import type { BacklogItem } from '../../model/backlog.ts';
import type { DomainState } from '../../model/domain.ts';
import { type Draft, liveDrafts, postsOf } from '../../model/drafts.ts';
import type { NoticeContent } from '../../model/outbox.ts';
import { canRevive, type Post } from '../../model/posts.ts';
import type { Ending, Run } from '../../model/runs.ts';
import { whyOutOfReach } from '../../publish/reach.ts';
import type { Domain } from '../../workspace/domain.ts';
import { channelsOf } from '../../workspace/wiring.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Announcement } from '../outbox.ts';
import { decisionAnnouncements } from './decision.ts';
import { nameOf } from './draft.ts';
import { proposalAnnouncements } from './proposals.ts';
import { recheckAnnouncements } from './recheck.ts';
import { isRequest, stoppedRequest } from './troubles.ts';

/** A domain's one-time notices: decisions that are due, drafts that expired, subjects that were dropped, and requests that were not carried out. */
export function announcementsOf(workspace: Workspace, domain: Domain, state: DomainState): Announcement[] {
  const isRecent = (at = 0) => workspace.clock.now() - at < WEEK;
  const expiries = Object.values(state.drafts)
    .filter((draft) => draft.status === 'expired' && isRecent(draft.decidedAt))
    .map((draft) => ({
      key: `expired:${draft.id}:${draft.decidedAt}`,
      write: () => expiryNotice(domain, state, draft),
    }));
  const requests = Object.values(state.runs).flatMap((run) => {
    const { id, end, endedAt } = run;
    if (end?.ending !== 'failed' || !isRecent(endedAt) || !isRequest(run)) return [];
    return { key: `failed:${id}:${endedAt}`, write: () => failedRequestNotice(domain, run, end) };
  });
  const outdated = Object.values(state.posts)
    .filter((post) => post.outdated && !post.closed && isRecent(post.outdatedAt))
    .map((post) => ({
      key: `outdated:${post.id}:${post.outdated}`,
      write: () => outdatedNotice(workspace, domain, post, state.drafts[post.draft]),
    }));
  // Under `approval: auto` nobody has heard of a patch yet, and it does nothing until someone merges it.
  const unmerged = liveDrafts(state)
    .filter(({ format, approvedBy }) => format === 'patch' && !approvedBy)
    .flatMap((draft) => postsOf(state, draft).map((post) => ({ draft, post })))
    .filter(({ post }) => isRecent(post.delivery?.sentAt))
    .map(({ draft, post }) => ({ key: `pushed:${post.id}`, write: () => pushedNotice(domain, draft, post) }));
  // The notice of an expiry says itself that the subject is dropped.
  const dropped = Object.values(state.backlog)
    .filter(({ id, closed }) => closed?.byItself && isRecent(closed.at) && !hasExpiredAt(state, id, closed.at))
    .map((item) => ({ key: `dropped:${item.id}:${item.closed?.at}`, write: () => droppedNotice(domain, item) }));
  return [
    ...decisionAnnouncements(workspace, domain, state),
    ...expiries,
    ...dropped,
    ...Object.values(state.backlog).flatMap((item) => setbackAnnouncement(domain, item, isRecent)),
    ...unmerged,
    ...outdated,
    ...requests,
    ...recheckAnnouncements(workspace, domain, state),
    ...proposalAnnouncements(workspace, domain, state),
  ];
}

function pushedNotice({ name }: Domain, { version }: Draft, { id, delivery }: Post): NoticeContent {
  const title = `${name}: "${version.title}" is ready to merge`;
  const body = `It passed the gate, and is at ${delivery?.receipt.url ?? delivery?.receipt.ref}`;
  return { level: 'info', domain: name, title, body, next: [{ action: 'show', id }] };
}

function outdatedNotice(workspace: Workspace, domain: Domain, post: Post, draft?: Draft): NoticeContent {
  const { name } = domain;
  const { id, channel, delivery } = post;
  const obstacle = whyOutOfReach(post, channelsOf(workspace, domain), 'update');
  const title = `${name}: ${draft ? `${id}, ${nameOf(draft)},` : id} keeps its old text on ${channel}`;
  const notice = { level: 'info', domain: name, title } as const;
  if (obstacle)
    return {
      ...notice,
      body: `It was not updated: ${obstacle}.\nChange it yourself: ${delivery?.receipt.url ?? channel}`,
    };
  const body = 'Another edition was updated, and no model changes what you wrote.';
  return { ...notice, body, next: [{ action: 'update', id }] };
}

function failedRequestNotice(
  { name }: Domain,
  run: Run,
  { step, failure }: Ending & { ending: 'failed' },
): NoticeContent {
  return {
    level: 'failure',
    domain: name,
    title: `${name}: ${step} failed (${failure.class})`,
    body: `${failure.message}\n\n${stoppedRequest(run)}`,
    next: [{ action: 'retry', id: run.id }],
  };
}

function expiryNotice({ name, settings }: Domain, state: DomainState, draft: Draft): NoticeContent {
  const item = state.backlog[draft.item];
  const post = postsOf(state, draft).find((it) => canRevive(it, draft));
  const lines = [
    `It waited for ${formatDuration(settings.post_ttl)} (post_ttl). What had not gone out by then will not, unless you retry it.`,
    item && !item.closed && 'Its subject is back in the backlog, and a later run may write it again.',
    item?.closed?.byItself && `Its subject is dropped from the backlog, as ${item.closed.why}.`,
  ];
  return {
    level: 'info',
    domain: name,
    title: `${name}: ${nameOf(draft)} has expired`,
    body: lines.filter(Boolean).join('\n'),
    next: post && [{ action: 'retry', id: post.id }],
  };
}

function hasExpiredAt({ drafts }: DomainState, item: string, at: number): boolean {
  return Object.values(drafts).some((it) => it.item === item && it.status === 'expired' && it.decidedAt === at);
}

/** The operator is told the first time that a topic is set back, if they gave it an address, a day or a series. */
function setbackAnnouncement({ name }: Domain, item: BacklogItem, isRecent: (at: number) => boolean): Announcement[] {
  const first = item.setbacks?.[0];
  if (!(item.urls ?? item.on ?? item.series) || item.closed || !first || !isRecent(first.at)) return [];
  const title = `${name}: "${item.topic}" was not written`;
  const body = `${first.why}\nThe next run tries again. To drop it: harness-ops backlog ${name} --drop ${item.id}`;
  return [{ key: `setback:${item.id}:${first.run}`, write: () => ({ level: 'info', domain: name, title, body }) }];
}

function droppedNotice(
  { name }: Domain,
  { topic, closed, failedRuns, declined, setbacks }: BacklogItem,
): NoticeContent {
  const notice = { level: 'info', domain: name, title: `${name}: "${topic}" is dropped from the backlog` } as const;
  const body = [`No later run will write it, as ${closed?.why}.`, setbacks?.at(-1)?.why].filter(Boolean).join('\n');
  const id = failedRuns.at(-1);
  return id && declined === 0
    ? { ...notice, body, next: [{ action: 'retry', id }] }
    : { ...notice, body: `${body}\nTo have it written: harness-ops backlog ${name} --add <topic>` };
}
