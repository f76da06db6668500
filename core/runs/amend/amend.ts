import { draftContent, ownContent } from '../../content/draft.ts';
import type { Evidence } from '../../content/evidence.ts';
import { findingsToMend, type Gated, runGate } from '../../gate/gate.ts';
import { sourceEdition } from '../../gate/precedents.ts';
import { waiverAsEvidence } from '../../gate/report.ts';
import { openDraft } from '../../gate/stored.ts';
import { Failure } from '../../io/failure.ts';
import type { DomainEntry, DomainState } from '../../model/domain.ts';
import { awaitsOperator, channelsOfDraft, type Draft, standingVersion, Version } from '../../model/drafts.ts';
import type { Ending } from '../../model/runs.ts';
import { append, runStep } from '../../recovery/step.ts';
import { getJson } from '../../store/json-artifacts.ts';
import type { Job } from '../../workspace/lease.ts';
import { approvalFor } from '../../workspace/wiring.ts';
import { amendPatch } from '../build/amend.ts';
import { illustrate } from '../cycle/pictures/illustrate.ts';
import { preflight } from '../cycle/preflight.ts';
import { destinations, inheritedSlug, placeOf } from '../cycle/write/editions.ts';
import { groundsOf, withMore } from '../cycle/write/grounds.ts';
import { write } from '../cycle/write.ts';
import { Amendment, type Renewal } from './amendment.ts';
import { leaveBehind } from './left-behind.ts';
import { keepsRecheck, waitingRecheck } from './side-by-side.ts';

/** Makes a new version of a draft and puts it through the whole gate, which voids both approvals of the old one. */
export async function run(job: Job): Promise<Ending> {
  const amendment = await getJson(job.artifacts, job.run.request ?? '', Amendment);
  const draft = structuredClone((await job.journal.read()).drafts[job.run.draft ?? '']);
  if (!draft) throw new Failure('rejected', 'The draft is gone.');
  const base =
    amendment.kind === 'follow'
      ? await runStep(job, { name: 'open', result: Version, nature: 'group' }, async () => draft.version)
      : amendment.base;
  const opened = await openDraft(job.artifacts, standingVersion({ ...draft, version: base }));

  const isUnasked = amendment.kind === 'follow' || amendment.kind === 'recheck';
  const obstacle = isUnasked && (await leaveBehind(job, draft, opened.report));
  if (obstacle) return { ending: 'skipped', reason: obstacle };

  const { version } = await amended(job, draft, opened, amendment);
  const isSame = version.hash === (amendment.kind === 'recheck' ? draft.published : base)?.hash && !version.blocked;
  if (isSame && (isUnasked || (draft.status === 'approved' && isAllOut(await job.journal.read(), draft))))
    return { ending: 'skipped', reason: 'The text is as it was, so nothing was changed.' };

  const isFollowed = amendment.kind !== 'follow' && (await leadsOthers(job, draft, version));
  const state = await append(job, (now) => replacement(job, now, { base, version }, isFollowed));
  return state.runs[job.id]?.drafts.includes(draft.id)
    ? { ending: 'done' }
    : { ending: 'skipped', reason: 'The draft was changed or rejected meanwhile.' };
}

async function amended(job: Job, draft: Draft, opened: Omit<Gated, 'version'>, amendment: Amendment): Promise<Gated> {
  const { content, report } = opened;
  if (content.patch) return amendPatch(job, draft, opened, content.patch, amendment);
  const { vouched, rulings } = report;
  const state = await job.journal.read();
  const place = await placeOf(job, state, draft);
  if (amendment.kind === 'waive') {
    const waivers = [...report.waivers, ...amendment.waivers];
    return runGate(job, '', { ...opened, ...destinations(place), vouched, rulings, review: report.review, waivers });
  }

  // A published post keeps its address.
  const fixed = {
    canonical: content.canonical,
    series: content.series,
    ...(draft.published && { slug: content.slug }),
  };
  if (amendment.kind === 'edit') {
    const { writing: given, pictures } = amendment.manuscript;
    const writing = { ...given, slug: given.slug ?? inheritedSlug(place) };
    const evidence = withMore(opened.evidence, amendment.evidence);
    const text = vouched ? ownContent(writing, draft.language) : draftContent(writing, draft.language, evidence);
    const edited = await illustrate(job, '', place.edition, { ...text, ...fixed }, [...pictures, ...content.assets]);
    return runGate(job, '', { content: edited, evidence, vouched, rulings, ...destinations(place) });
  }

  await preflight(job);
  const { topic = content.title, angle = 'As in the draft.' } = state.backlog[draft.item] ?? {};
  const { asked, evidence } = commissioned(opened, amendment);
  return write(job, {
    ...place,
    brief: { topic, angle, evidence: [] },
    evidence,
    rules: [],
    redraft: { ...asked, from: content, findings: findingsToMend(job, report) },
    pictures: [...(amendment.kind === 'follow' ? amendment.pictures : []), ...content.assets],
    fixed,
    rulings,
  });
}

/** What the Marketer is asked to change, and the evidence for it. */
function commissioned(opened: Omit<Gated, 'version'>, amendment: Exclude<Amendment, { kind: 'waive' | 'edit' }>) {
  const grounds = groundsOf(opened);
  switch (amendment.kind) {
    case 'revise':
      return { asked: { instruction: amendment.instruction }, evidence: withMore(grounds, amendment.evidence) };
    case 'follow': {
      const evidence = withMore(renewed(grounds, amendment.renewals ?? []), amendment.evidence);
      return { asked: { change: amendment.change }, evidence };
    }
    case 'recheck': {
      const vouchedFor = withMore(grounds, opened.report.waivers.map(waiverAsEvidence));
      return { asked: { stale: amendment.changes }, evidence: renewed(vouchedFor, amendment.renewals) };
    }
  }
}

/** The evidence with its newer copies. An old copy is dropped, or the gate would take its word for the old claim. */
function renewed(evidence: Evidence[], renewals: Renewal[]): Evidence[] {
  const current = evidence.map((item) => {
    const [copy] = renewals.find(({ replaces }) => replaces === item.identity)?.items ?? [];
    return copy ? { ...copy, id: item.id, privateBeside: item.privateBeside } : item;
  });
  return withMore(
    current,
    renewals.flatMap(({ items }) => items),
  );
}

/**
 * Whether the post's other editions are to follow this change. Any published edition leads them. Before that, only the
 * one that they were written from does, so that mending a translation's wording does not rewrite the original.
 */
async function leadsOthers(job: Job, draft: Draft, version: Version): Promise<boolean> {
  // A fix to an update that is still waiting is not relayed, or a relayed update would bounce back to its origin.
  if (draft.published) return !awaitsOperator(draft) || draft.version.hash === draft.published.hash;
  if (draft.owed || draft.format === 'patch' || job.run.offline || version.hash === draft.version.hash) return false;
  return (await sourceEdition(job.artifacts, await job.journal.read(), draft)).id === draft.id;
}

function isAllOut({ posts }: DomainState, draft: Draft): boolean {
  return draft.posts.every((id) => posts[id]?.closed || posts[id]?.delivery?.hash === draft.version.hash);
}

/** The record of the new version, unless the draft has been changed or rejected since the run began. */
function replacement(
  job: Job,
  state: DomainState,
  { base, version }: { base: Version; version: Version },
  isFollowed: boolean,
): DomainEntry[] {
  const draft = state.drafts[job.run.draft ?? ''];
  if (!draft || !job.isWanted(state)) return [];
  if (draft.status === 'rejected' && draft.decidedAt > job.run.startedAt) return [];
  const last = Object.values(state.runs).findLast(({ drafts }) => drafts.includes(draft.id));
  // A run that is retried may replace the version that it left held.
  const isCurrent =
    last?.id === job.id
      ? draft.status === 'blocked' && draft.version.report !== version.report
      : draft.version.report === base.report;
  if (!isCurrent) return [];
  const { purpose } = job.run;
  const alwaysAsks = purpose === 'recheck' || (keepsRecheck(purpose) && waitingRecheck(state, draft));
  const approval = alwaysAsks ? 'ask' : approvalFor(job.domain, channelsOfDraft(state, draft));
  return [{ type: 'draft.gated', draft: draft.id, version, approval, run: job.id, update: isFollowed || undefined }];
}
