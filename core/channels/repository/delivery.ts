import * as z from 'zod';
import { Failure } from '../../io/failure.ts';
import { sha256 } from '../../io/hash.ts';
import type { Attempt, Channel, Receipt } from '../channel.ts';
import { withoutMentions } from '../render/line.ts';
import type { Page } from '../site/page.ts';
import { Placement, receiptOf } from '../site/placement.ts';
import { whenLive } from './live.ts';
import type { PullRequest, PullRequests } from './pull-requests.ts';
import type { Change, Repository } from './repository.ts';

/** A way for commits to reach the deployed branch. */
type Delivery = Required<Pick<Channel<Page>, 'publish' | 'reconcile' | 'confirm' | 'update' | 'unpublish' | 'check'>>;

export function byPush(repository: Repository): Delivery {
  return {
    publish: async (page, attempt) => pushed(await repository.add(page, attempt)),
    async reconcile(_, attempt) {
      const placement = await repository.find(attempt);
      // Sending again is safe, since pushes are never forced. If the lost push lands late, the next is refused, and its
      // retry finds the post.
      return placement ? onBranch(placement) : 'resend';
    },
    confirm: whenLive,
    async update(page, receipt, attempt) {
      const updated = await pushed(await repository.replace(page, Placement.parse(receipt.detail), attempt));
      return { ...updated, url: receipt.url, live: receipt.live };
    },
    async unpublish({ detail }) {
      const placement = Placement.parse(detail);
      await pushed(await repository.withdraw(placement, (site) => site.remove(placement)));
    },
    check: (sample) => repository.dryRun(sample),
  };
}

export async function pushed({ clone, commit, placement }: Change): Promise<Receipt> {
  if (commit) await clone.push(commit);
  return onBranch(placement);
}

const Proposed = z.object({ pull_request: z.int() });

export function byPullRequest(repository: Repository, pulls: PullRequests): Delivery {
  /** Opens a pull request for the change, unless one is open. */
  async function propose({ clone, commit, subject, placement }: Change, head: string) {
    if (!commit) return undefined;
    const known = await pulls.find(head);
    if (known?.state === 'open') return known;
    await clone.pushBranch(commit, head);
    const body = `Changes \`${placement.file}\` for post \`${placement.id}\`.`;
    return pulls.open({ title: withoutMentions(subject).slice(0, 250), body, head, base: clone.branch });
  }

  /** The pull request of an earlier attempt. A closed one counts too, so that a rejected post is not proposed again. */
  async function proposedBefore({ id }: Page, { memo }: Attempt): Promise<Receipt | undefined> {
    const placement = Placement.safeParse(memo).data;
    const pull = placement && (await pulls.find(`harness-ops/${id}`));
    return placement && pull && awaiting(placement, pull);
  }

  async function stateOf({ detail }: Receipt): Promise<PullRequest | undefined> {
    const number = Proposed.safeParse(detail).data?.pull_request;
    return number === undefined ? undefined : pulls.get(number);
  }

  return {
    async publish(page, attempt) {
      const before = await proposedBefore(page, attempt);
      if (before) return before;
      const change = await repository.add(page, attempt);
      return awaiting(change.placement, await propose(change, `harness-ops/${page.id}`));
    },
    reconcile: async (page, attempt) => (await proposedBefore(page, attempt)) ?? 'resend',
    async confirm(receipt, post) {
      const pull = await stateOf(receipt);
      if (!pull || pull.merged_at) return whenLive(receipt, post);
      if (pull.state === 'open') return receipt;
      throw new Failure('rejected', `${pull.html_url} was closed without being merged.`);
    },
    async update(page, receipt, attempt) {
      const change = await repository.replace(page, Placement.parse(receipt.detail), attempt);
      const pull = await propose(change, `harness-ops/${page.id}-${sha256(JSON.stringify(page)).slice(0, 8)}`);
      return { ...awaiting(change.placement, pull), url: receipt.url, live: receipt.live && !pull };
    },
    async unpublish(receipt) {
      const last = await stateOf(receipt);
      if (last?.state === 'open') await pulls.close(last.number);
      const placement = Placement.parse(receipt.detail);
      const change = await repository.withdraw(placement, (site) => site.remove(placement));
      const pull = await propose(change, `harness-ops/${placement.id}-unpublish`);
      if (!pull) return;
      throw new Failure('rejected', `The post stays up until ${pull.html_url} is merged.`, {
        fix: 'Merge it, and then unpublish again.',
      });
    },
    check: async (sample) => `${await pulls.check()} ${await repository.dryRun(sample)}`,
  };
}

function onBranch(placement: Placement): Receipt {
  return receiptOf(placement, !placement.url);
}

function awaiting(placement: Placement, pull: PullRequest | undefined): Receipt {
  if (!pull) return onBranch(placement);
  return { ...receiptOf(placement, false), detail: { ...placement, pull_request: pull.number } };
}
