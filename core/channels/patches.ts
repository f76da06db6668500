// The channel `repository`, which a domain of the kind `build` has in place of all others.

import { join } from 'node:path';
import * as z from 'zod';
import { command, duration } from '../config/values.ts';
import { describeResults, diffOf, Patch } from '../content/patch.ts';
import { Failure } from '../io/failure.ts';
import { sha256 } from '../io/hash.ts';
import { type Channel, type ChannelContext, Declined, type Receipt } from './channel.ts';
import { toLine, WORD_JOINER, withoutMentions } from './render/line.ts';
import { Checkout } from './repository/checkout.ts';
import { PullRequests, pullRequestSettings } from './repository/pull-requests.ts';
import { Remote } from './repository/remote.ts';
import { repositorySettings } from './repository/repository.ts';
import { channelSettings } from './settings.ts';

const globs = z.array(z.string().trim().min(1));

/** The `repository` block of a strategy. */
export const MaintainedRepository = z.strictObject({
  repo: repositorySettings.repo,
  branch: repositorySettings.branch.describe('What patches are for. It is never pushed to. Default: main, or master.'),
  setup: command
    .optional()
    .describe('Installs what the checks need, before any patch: in the sandbox, with the network.'),
  checks: z.array(command).min(1).describe('The gate. Each runs in the sandbox, and must exit 0.'),
  timeout: duration.prefault('10m').describe('How long setup, and each check, may take.'),
  tests: globs
    .min(1)
    .default(['**/{test,tests,spec,__tests__}/**', '**/{test.*,*.test.*,*.spec.*,*_test.*,test_*.py}'])
    .describe('The files that are tests.'),
  protected: globs.default([]).describe('Files that no patch may touch, beside the defaults.'),
  max_lines: z.int().positive().default(600).describe('The most lines that a patch may change, added plus removed.'),
  readable: z
    .array(z.string().min(1))
    .default([])
    .describe("Folders that the sandbox may read beside the system's own, such as ~/.pyenv."),
  pull_request: pullRequestSettings.optional().describe('Opens a GitHub pull request for each branch that is pushed.'),
});
export type MaintainedRepository = z.infer<typeof MaintainedRepository>;

const USUAL = { type: 'repository', ...z.object(channelSettings).parse({}) } as const;
export type PatchSettings = typeof USUAL & MaintainedRepository;

/** The block as a channel's settings. What every channel can set is left at its default. */
export function patchSettings(repository: MaintainedRepository): PatchSettings {
  return { ...USUAL, ...repository };
}

const Proposal = z.object({ id: z.string(), title: z.string(), description: z.string(), patch: Patch.optional() });
type Proposal = z.infer<typeof Proposal>;

const Pushed = z.object({ hash: z.string(), commit: z.string() });
const Detail = z.object({ pull_request: z.int().optional() });

export function patchChannel(settings: PatchSettings, { root, cache, clock }: ChannelContext): Channel<Proposal> {
  const { repo, branch, pull_request } = settings;
  const remote = new Remote(repo, root, cache);
  const pulls = pull_request && new PullRequests(pull_request, repo, clock);
  const open = (folder = cache) => Checkout.open(remote, folder, branch);

  const pullOf = async ({ detail }: Receipt) => {
    const number = Detail.safeParse(detail).data?.pull_request;
    return number === undefined ? undefined : pulls?.get(number);
  };

  /** What an earlier attempt sent. A closed pull request counts too, so that a rejected patch is not proposed again. */
  async function sentBefore({ id, patch }: Proposal): Promise<Receipt | undefined> {
    const ref = branchOf(id);
    const pull = await pulls?.find(ref);
    if (pull) return { ref, url: pull.html_url, live: false, detail: { pull_request: pull.number } };
    const isOut = (!pulls && (await remote.branches()).has(ref)) || (await isMerged(await open(), ref, patch));
    return isOut ? { ref, live: false } : undefined;
  }

  return {
    format: 'patch',
    limits: [],
    metrics: [],
    account: pull_request ? [repo, pull_request.token] : [repo],
    payload: Proposal,
    render({ id, title, body, citations, disclosure, patch }) {
      const sources = Object.values(citations).flatMap(({ url }) => (url ? `Asked for in ${url}` : []));
      const description = [inert(body), ...sources, patch && describeResults(patch), disclosure]
        .filter(Boolean)
        .join('\n\n');
      return { id, title: inert(toLine(title)).slice(0, 250), description, patch };
    },
    async publish({ id, title, description, patch }, { memo, remember }) {
      if (!patch) throw new Failure('rejected', 'The channel repository takes only patches.');
      const ref = branchOf(id);
      const checkout = await open();
      const message = [title, description, signature(ref)].join('\n\n');
      const hash = sha256(message + diffOf(patch.files));
      const earlier = Pushed.safeParse(memo).data;
      // An attempt that got no pull request may have left a branch, and the patch may have been revised since.
      if (earlier?.hash !== hash || (await remote.branches()).get(ref) !== earlier.commit) {
        const commit = await checkout.commit(patch, message);
        await remember({ hash, commit });
        await checkout.clone.pushBranch(commit, ref);
      }
      const pull = await pulls?.open({ title, body: description, head: ref, base: checkout.clone.branch });
      return { ref, url: pull?.html_url, live: false, detail: pull && { pull_request: pull.number } };
    },
    reconcile: async (proposal) => (await sentBefore(proposal)) ?? 'resend',
    async confirm(receipt, { patch }) {
      // A merge deletes the branch last, so the branch is looked for first.
      const isThere = (await remote.branches()).has(receipt.ref);
      const pull = await pullOf(receipt);
      if (pull?.merged_at || (await isMerged(await open(), receipt.ref, patch))) return { ...receipt, live: true };
      if (pull?.state === 'closed') throw new Declined(`${pull.html_url} was closed without being merged.`);
      if (!isThere) throw new Declined(`${receipt.ref} was deleted without being merged.`);
      return receipt;
    },
    async unpublish(receipt) {
      const pull = await pullOf(receipt);
      if (receipt.live || pull?.merged_at)
        throw new Failure('rejected', `${receipt.ref} has been merged.`, { fix: 'Revert it with git.' });
      if (pull?.state === 'open') await pulls?.close(pull.number);
      // A run may be working in the usual clone.
      if ((await remote.branches()).has(receipt.ref))
        await (await open(join(cache, 'withdrawals'))).clone.deleteBranch(receipt.ref);
    },
    async check({ id }) {
      const { clone, tip } = await open();
      await clone.tryPush(tip, branchOf(id));
      const found = `Can read ${clone.branch} of ${remote.name}, and push a branch there.`;
      return pulls ? `${found} ${await pulls.check()}` : found;
    },
  };
}

function branchOf(post: string): string {
  return `harness-ops/${post}`;
}

function signature(ref: string): string {
  return `Proposed-As: ${ref}`;
}

async function isMerged(checkout: Checkout, ref: string, patch: Patch | undefined): Promise<boolean> {
  if (!patch || checkout.tip === patch.base) return false;
  return (await checkout.clone.hasCommit(signature(ref))) || checkout.hasGained(patch);
}

/** An invisible character keeps a model's words from closing an issue, skipping CI, or becoming HTML or an image. */
function inert(text: string): string {
  const active = /#(?=\d)|\bGH(?=-\d)|\/(?=issues\/\d)|\[(?=(?:skip|no|ci|actions) )|<(?=[a-z/!])|!(?=\[)/gi;
  return withoutMentions(text.replaceAll(/[^\P{Cc}\n]/gu, ' ')).replaceAll(active, `$&${WORD_JOINER}`);
}
