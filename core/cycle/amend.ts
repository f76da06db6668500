import { z } from 'zod';
import { draftContent, isPublic } from '../gate/draft.ts';
import { type Candidate, runGate } from '../gate/gate.ts';
import { ADDRESS_TO_COME } from '../gate/limits.ts';
import { critical, Waiver } from '../gate/report.ts';
import { openDraft } from '../gate/stored.ts';
import { Failure } from '../io/failure.ts';
import { append } from '../recovery/step.ts';
import { Collected, labelled, withoutDuplicates } from '../roles/evidence.ts';
import { Writing } from '../roles/marketer.ts';
import { getJson } from '../store/json-artifacts.ts';
import type { DomainState } from '../store/records/domain.ts';
import { type Draft, postsOf, Version } from '../store/records/drafts.ts';
import type { Ending } from '../store/records/runs.ts';
import type { Job } from '../workspace/desk.ts';
import { outletsOf } from '../workspace/wiring.ts';
import { write } from './write.ts';

/** What the operator wants done to the version `base` of a draft. */
export const Amendment = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('edit'), base: Version, writing: Writing }),
  z.object({ kind: z.literal('revise'), base: Version, instruction: z.string(), words: z.array(Collected) }),
  z.object({ kind: z.literal('waive'), base: Version, waivers: z.array(Waiver) }),
]);
export type Amendment = z.infer<typeof Amendment>;

/** Makes a new version of a draft and puts it through the whole gate, which voids both approvals of the old one. */
export async function amend(job: Job): Promise<Ending> {
  const amendment = await getJson(job.artifacts, job.run.request ?? '', Amendment);
  const state = await job.journal.read();
  const draft = state.drafts[job.run.draft ?? ''];
  if (!draft) throw new Failure('rejected', 'The draft is gone.');
  const { version } =
    amendment.kind === 'revise'
      ? await revised(job, draft, amendment, destinations(job, state, draft))
      : await runGate(job, '', {
          ...destinations(job, state, draft),
          ...(await amended(job, amendment)),
        });
  const { approval } = job.domain.settings;
  await append(job, (now) => {
    const current = now.drafts[draft.id];
    const isRejectedSince = current?.status === 'rejected' && current.decidedAt > job.run.startedAt;
    const isCurrent = job.isWanted(now) && current?.version.report === amendment.base.report && !isRejectedSince;
    return isCurrent && !now.runs[job.id]?.drafts.includes(draft.id)
      ? [{ type: 'draft.gated', draft: draft.id, version, approval, run: job.id }]
      : [];
  });
  const isApplied = (await job.journal.read()).runs[job.id]?.drafts.includes(draft.id);
  return isApplied ? { ending: 'done' } : { ending: 'skipped', reason: 'The draft was changed or rejected meanwhile.' };
}

async function revised(
  job: Job,
  draft: Draft,
  { base, instruction, words }: Extract<Amendment, { kind: 'revise' }>,
  { outlets, canonical }: Pick<Candidate, 'outlets' | 'canonical'>,
) {
  const { content, evidence, report } = await openDraft(job.artifacts, base);
  return write(job, {
    brief: { topic: content.title, angle: 'As it stands.', evidence: [] },
    evidence: withoutDuplicates([...labelled(words, evidence), ...evidence]),
    rules: [],
    suffix: '',
    edition: { format: draft.format, language: draft.language, outlets },
    canonical,
    redraft: { from: content, instruction, findings: critical(report.findings) },
  });
}

async function amended(
  job: Job,
  amendment: Exclude<Amendment, { kind: 'revise' }>,
): Promise<Omit<Candidate, 'outlets'>> {
  const { content, evidence, report } = await openDraft(job.artifacts, amendment.base);
  const { vouched, review } = report;
  if (amendment.kind === 'waive')
    return { content, evidence, vouched, review, waivers: [...report.waivers, ...amendment.waivers] };
  const { assets, canonical } = content;
  return {
    content: { ...draftContent(amendment.writing, content.language, evidence), assets, canonical },
    evidence,
    vouched,
  };
}

/** The draft's channels, and the address that they link to. */
function destinations(
  { workspace, domain }: Job,
  state: DomainState,
  draft: Draft,
): Pick<Candidate, 'outlets' | 'canonical'> {
  const posts = postsOf(state, draft).filter(({ closed }) => !closed);
  const outlets = outletsOf(workspace, domain).filter(({ name }) => posts.some(({ channel }) => channel === name));
  const original = state.posts[posts[0]?.after ?? ''];
  if (!original?.delivery) return { outlets, canonical: original && ADDRESS_TO_COME };
  const { url } = original.delivery.receipt;
  return { outlets, canonical: isPublic(url) ? url : undefined };
}
