import * as z from 'zod';
import type { DraftContent } from '../content/draft.ts';
import type { Finding } from '../gate/finding.ts';
import type { Gated } from '../gate/gate.ts';
import { overruns } from '../gate/limits.ts';
import { checkLinks } from '../gate/live-links.ts';
import { findingsUnderNewSettings } from '../gate/new-settings.ts';
import { outgoing, withoutIntranetCitations } from '../gate/outgoing.ts';
import { checkAgain } from '../gate/patch/check.ts';
import { critical, FOR_THE_OPERATOR, type Report, waive, whyAsk, whyBlocked } from '../gate/report.ts';
import { openDraft } from '../gate/stored.ts';
import { iso } from '../io/clock.ts';
import { Failure } from '../io/failure.ts';
import { sha256 } from '../io/hash.ts';
import { APPROVALS } from '../model/approvals.ts';
import type { DomainState } from '../model/domain.ts';
import { crossPostsOf, type Draft, postsOf } from '../model/drafts.ts';
import { isUnsent, type Post, Stamp } from '../model/posts.ts';
import { Withdrawn } from '../recovery/halt.ts';
import { append, runStep } from '../recovery/step.ts';
import { putJson } from '../store/json-artifacts.ts';
import { lineageOf } from './lineage.ts';
import { channelOf, isApproved, type PostJob } from './post-job.ts';
import { findRepeat } from './repeat.ts';

/** What passed the door. It is journaled, so that a resend sends exactly this again. */
const Cleared = z.object({
  hash: z.string(),
  ...Stamp.shape,
  payload: z.unknown(),
  /** A hash of the settings that it passed under. */
  settings: z.string().optional(),
});
export type Cleared = z.infer<typeof Cleared>;

/**
 * The one door to the channels: a payload is made nowhere else, and only from a draft that is approved. A post that
 * has waited since passes again if that may have made a difference, unless its channel may already have the first payload.
 */
export async function passDoor(job: PostJob): Promise<Cleared> {
  const cleared = await clear(job);
  const { post } = job;
  if (isCurrent(job, cleared) || !(post.delivery || isUnsent(post))) return cleared;
  await append(job, () => [{ type: 'post.recalled', post: post.id }]);
  return clear(job);
}

/** For a post that could not pass the door again, and is now known to be safe to resend. */
export async function requireCurrentGate(job: PostJob, cleared: Cleared): Promise<void> {
  if (isCurrent(job, cleared)) return;
  const gated = await openDraft(job.artifacts, job.draft.version);
  const { content, report } = gated;
  const found = await findingsUnderNewSettings(job, gated, job.draft);
  if (content.patch) found.push(...(await checkAgain(job, content.patch, report.waivers)).findings);
  const why = whyBlocked(waive(found, report.waivers));
  if (why) throw new Failure('rejected', `It was not sent again, because the gate now blocks it for ${why}`);
}

/** Whether the door's word still holds. The settings may have changed since, and a patch's branch may have moved. */
function isCurrent(job: PostJob, { settings }: Cleared): boolean {
  const hasWaited = job.post.steps.door?.result !== undefined;
  return settings === settingsOf(job) && !(job.draft.format === 'patch' && hasWaited);
}

function settingsOf({ domain }: PostJob): string {
  return sha256(JSON.stringify(domain.settings)).slice(0, 16);
}

function clear(job: PostJob): Promise<Cleared> {
  const { post, draft, domain, artifacts } = job;
  return runStep(job, { name: 'door', result: Cleared, nature: 'group' }, async () => {
    const channel = await channelOf(job);
    const { hash } = draft.version;
    await requireApprovals(job, hash);
    const gated = await openDraft(artifacts, draft.version);
    const { report } = gated;
    await blockFor(job, report, await findingsUnderNewSettings(job, gated, draft));
    const content = await stillSound(job, gated);
    const stamp = stampOf(job, await job.journal.read());
    const { assets = content.assets, ...lineage } = await lineageOf(job);
    const sending = { id: post.id, ...stamp, submitted: draft.submitted !== undefined, ...lineage };
    const shown = await withoutIntranetCitations({ ...content, assets });
    const payload = channel.render(outgoing(shown, domain, channel, sending));
    const [overrun] = overruns(channel, payload);
    if (overrun)
      throw new Failure('rejected', overrun.message, { fix: `Shorten it with: harness-ops edit ${post.id}` });
    return { hash, ...stamp, payload, settings: settingsOf(job) };
  });
}

/** A post keeps the time of its publication. A new list of cross-posts is no update. */
export function stampOf(
  { post, draft, channel, workspace }: Pick<PostJob, 'post' | 'draft' | 'channel' | 'workspace'>,
  state: DomainState,
): Stamp {
  const { delivery } = post;
  const now = iso(workspace.clock.now());
  return {
    time: delivery?.time ?? now,
    updated: delivery && delivery.hash !== draft.version.hash ? now : delivery?.updated,
    crossPosts: channel?.listsCrossPosts ? crossPostsOf(state, draft, post) : undefined,
  };
}

/** Checks what may have changed since the gate, and returns what is to be sent. A patch goes onto the branch as it is now. */
async function stillSound(job: PostJob, gated: Omit<Gated, 'version'>): Promise<DraftContent> {
  const { content, report } = gated;
  if (!content.patch) {
    await blockFor(job, report, await findRepeat(job, gated));
    await requireLiveLinks(job, gated);
    return content;
  }
  const { patch, findings } = await checkAgain(job, content.patch, report.waivers);
  await blockFor(job, report, findings);
  return { ...content, patch };
}

/** Requires the gate's approval of this hash, and the operator's. Checked at the door, and again before every send. */
export async function requireApprovals(
  { workspace, domain, journal, draft, post }: PostJob,
  hash: string,
): Promise<void> {
  const { hashes } = await workspace.store.journal(APPROVALS, domain.name).read();
  if (!hashes.includes(hash)) {
    throw new Failure(
      'storage',
      `factcheck-approved.jsonl has no approval of "${draft.version.title}", so it was not sent.`,
      {
        fix: `Put it through the gate again with: harness-ops edit ${draft.posts[0]}`,
      },
    );
  }
  const state = await journal.read();
  if (!isApproved(state, draft.id, hash)) throw new Failure('rejected', 'The draft is no longer approved.');
  const twin = !post.delivery && twinOf(state, post, draft);
  if (twin) {
    const fix = `Give up on this one with: harness-ops cancel ${post.id}`;
    throw new Failure('rejected', `Another run has sent ${twin.id} to ${post.channel} on the same subject.`, { fix });
  }
}

/** Another run's post of the same backlog item on this channel. If a failed post is retried, only one may go out. */
function twinOf(state: DomainState, { channel }: Post, { id, item }: Draft): Post | undefined {
  return Object.values(state.drafts)
    .filter((other) => other.item === item && other.id !== id)
    .flatMap((other) => postsOf(state, other))
    .find((other) => other.channel === channel && !isUnsent(other));
}

/** Days may have passed since the gate. A link that has died since then blocks the draft again. */
async function requireLiveLinks(job: PostJob, { content, evidence, report }: Omit<Gated, 'version'>): Promise<void> {
  const { findings, down } = await checkLinks(job, { content, evidence, vouched: report.vouched });
  await blockFor(job, report, findings);
  const [first] = down.filter(({ start }) => !report.waivers.some((waiver) => waiver.start === start));
  if (first) throw new Failure('transient', `${first.text}: ${first.message}`);
}

/** Takes the approval back if `found` blocks the draft, or needs the word of an operator who has not given it. */
async function blockFor(job: PostJob, report: Report, found: Finding[]): Promise<void> {
  // A check that was cut short by a stop has found nothing real.
  if (job.workspace.signal.aborted) throw new Withdrawn();
  const objections = critical(waive(found, report.waivers));
  const questions = job.draft.approvedBy ? [] : found.filter(({ kind }) => kind === FOR_THE_OPERATOR);
  if (objections.length + questions.length === 0) return;
  const { id, version } = job.draft;
  const findings = [...objections, ...questions, ...report.findings];
  const blocked = {
    ...version,
    report: await putJson(job.artifacts, { ...report, findings }),
    blocked: whyBlocked(objections),
    asks: whyAsk(findings),
  };
  await append(job, (state) =>
    isApproved(state, id, version.hash) ? [{ type: 'draft.gated', draft: id, version: blocked, approval: 'ask' }] : [],
  );
  throw new Withdrawn();
}
