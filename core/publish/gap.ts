// Finds what has been sent that a domain's journal does not know of: after a restore, a loss of the state or a rename.

import { markOf } from '../channels/hosted/mark.ts';
import { gistOf } from '../content/gist.ts';
import { iso } from '../io/clock.ts';
import { classify } from '../io/failure.ts';
import { sha256 } from '../io/hash.ts';
import { redact } from '../io/secrets.ts';
import type { DomainState } from '../model/domain.ts';
import { isUnsent } from '../model/posts.ts';
import { hasLostStore } from '../recovery/halt.ts';
import { pauseOf } from '../recovery/pauses.ts';
import { workspaceJournal } from '../recovery/runtime.ts';
import { domainJournal } from '../workspace/domain.ts';
import { domainNames } from '../workspace/domain-folders.ts';
import type { LeasedDomain } from '../workspace/lease.ts';
import { channelsOf, type DomainChannel } from '../workspace/wiring.ts';
import { aloneAtChannels } from './exclusive.ts';
import type { Unread } from './post-job.ts';
import { domainsWithSent, readSent, type Sent, sentBy } from './sent-list.ts';

export interface Gap {
  /** Domains that have state and no folder, and that this one may be the new name of. The likeliest is first. */
  lost: string[];
  /** Posts of ours that the journal does not know to have been sent. */
  posts: Sent[];
  unread: Unread[];
}

/** A post that was read from a channel has its text. */
type Found = Sent & { body?: string };

/** The list of sent posts costs nothing to read. The channels are read only if `readsChannels`. */
export async function findGap(leased: LeasedDomain, readsChannels: boolean): Promise<Gap> {
  const { workspace, domain, journal } = leased;
  const state = await journal.read();
  const known = new Set([...marksIn(state), ...state.adopted.map(({ mark }) => mark)]);
  const { found, unread } = readsChannels ? await readChannels(leased, known) : { found: [], unread: [] };
  const listed = [...(await sentBy(leased)), ...(await sentUnderOtherNames(leased, state))];
  // The list says more of a post than a channel does, so it comes last and wins.
  const unknown = new Map<string, Found>(
    [...found, ...listed].filter(({ mark }) => !known.has(mark)).map((post) => [post.mark, post]),
  );

  // Domains may share a channel, so a post that another one has sent is no gap.
  const lost: { name: string; lastRun: number }[] = [];
  const folders = await domainNames(workspace);
  for (const name of await workspace.store.domains()) {
    const mayBeLost = !folders.includes(name) && isNew(state) && !state.unrelated.includes(name);
    if (name === domain.name || (unknown.size === 0 && !mayBeLost)) continue;
    const other = await domainJournal(workspace, name).read().catch(unlessDamaged);
    const marks = other ? marksIn(other) : (await readSent(workspace, name)).map(({ mark }) => mark);
    const shared = marks.filter((mark) => unknown.delete(mark));
    if (!other) continue;
    const lastRun = Object.values(other.runs).at(-1)?.startedAt ?? 0;
    // Two domains that ran side by side are two domains.
    if (!mayBeLost || lastRun > (state.beganAt ?? Number.POSITIVE_INFINITY)) continue;
    if (shared.length > 0 || (await isAlike(leased, name, other))) lost.push({ name, lastRun });
  }
  return {
    lost: lost.sort((a, b) => b.lastRun - a.lastRun).map(({ name }) => name),
    posts: [...unknown.values()].map(({ body, ...post }) => (body ? { ...post, gist: gistOf(body) } : post)),
    unread,
  };
}

/** Whether a domain has neither sent nor adopted a post, so that its state can still give way to another's. */
export function isNew({ posts, adopted }: DomainState): boolean {
  return adopted.length === 0 && Object.values(posts).every(isUnsent);
}

/** The posts that a channel has or may have, and those that the operator has settled. */
function marksIn({ posts }: DomainState): string[] {
  return Object.values(posts).flatMap((post) => (post.closed || !isUnsent(post) ? markOf(post) : []));
}

async function readChannels(
  { workspace, domain }: LeasedDomain,
  known: Set<string>,
): Promise<{ found: Found[]; unread: Unread[] }> {
  const { pauses } = await workspaceJournal(workspace).read();
  const found: Found[] = [];
  const unread: Unread[] = [];
  const read = async ({ name: channel, language, account, marked }: DomainChannel) => {
    // A paused account is left alone until its probe.
    const pause = pauses[pauseOf(account)];
    if (!marked || (pause && pause.until > workspace.clock.now())) return;
    const posts = await aloneAtChannels(workspace, domain.name, () => marked({ domain: domain.name, language }, known));
    for (const { publishedAt, ...post } of posts) {
      const time = iso(publishedAt ? Date.parse(publishedAt) : workspace.clock.now());
      found.push({ ...post, channel, language, url: post.receipt.url, time, seen: [] });
    }
  };
  for (const channel of channelsOf(workspace, domain)) {
    await read(channel).catch((error: unknown) => {
      if (hasLostStore(error)) throw error;
      unread.push({ channel: channel.name, failure: classify(error) });
    });
  }
  return { found, unread };
}

/** For a new domain: what domains that no longer have a folder sent to its accounts. */
async function sentUnderOtherNames(leased: LeasedDomain, state: DomainState): Promise<Sent[]> {
  const { workspace } = leased;
  if (!isNew(state)) return [];
  const folders = await domainNames(workspace);
  const gone = (await domainsWithSent(workspace)).filter((name) => !folders.includes(name));
  const accounts = channelsOf(workspace, leased.domain).map(({ account }) => pauseOf(account));
  const lists = await Promise.all(gone.map((name) => readSent(workspace, name)));
  return lists.flat().filter(({ account }) => account && accounts.includes(account));
}

/**
 * Whether a domain with no folder has posts, and had this strategy's prose. If the list of sent posts does not say
 * where they went, a channel of the same name is enough.
 */
async function isAlike({ workspace, domain }: LeasedDomain, name: string, other: DomainState): Promise<boolean> {
  const posts = Object.values(other.posts);
  if (posts.length === 0) return false;
  if (Object.values(other.runs).at(-1)?.prose === sha256(redact(domain.prose))) return true;
  if ((await readSent(workspace, name)).length > 0) return false;
  return channelsOf(workspace, domain).some((channel) => posts.some((post) => post.channel === channel.name));
}

function unlessDamaged(error: unknown): undefined {
  if (hasLostStore(error)) throw error;
}
