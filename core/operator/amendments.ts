import type { Amendment } from '../cycle/amend.ts';
import { isTakenUp } from '../cycle/close.ts';
import { noteAsEvidence } from '../cycle/offer.ts';
import { fromDraftFile, toDraftFile } from '../gate/draft-file.ts';
import { critical, UNWAIVABLE } from '../gate/report.ts';
import { openDraft } from '../gate/stored.ts';
import { Refusal, UsageError } from '../io/failure.ts';
import { isBeingAmended } from '../publish/moves.ts';
import { collected } from '../roles/evidence.ts';
import type { DomainState } from '../store/records/domain.ts';
import { awaitsOperator, postsOf } from '../store/records/drafts.ts';
import { isUnsent } from '../store/records/posts.ts';
import { type Domain, loadDomain } from '../workspace/domain.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type Decider, requireVersion } from './decisions.ts';
import { findPost, postAndDraft } from './find.ts';
import { operatorsWords } from './notes.ts';
import { startRun } from './work.ts';

/** A run that has been recorded. Whoever next has the domain's lease works it. */
export interface Started {
  domain: Domain;
  run: string;
}

/** A post with its draft's current version, opened. */
export async function openPost(workspace: Workspace, id: string) {
  const found = await findPost(workspace, id);
  const opened = await openDraft(workspace.store.artifacts(found.name), found.draft.version);
  return { ...found, ...opened, draft: structuredClone(found.draft), asFile: toDraftFile(opened.content) };
}
export type OpenPost = Awaited<ReturnType<typeof openPost>>;

/** Replaces an unsent draft with the text of a Markdown file. */
export async function editPost(
  workspace: Workspace,
  id: string,
  file: { name: string; text: string },
  { version }: Decider,
) {
  const opened = await openPost(workspace, id);
  requireVersion(opened.post, opened.draft, version);
  const { post, draft } = opened;
  if (post.delivery && !awaitsOperator(draft)) {
    throw new Refusal(
      `${post.id} is already on ${post.channel}. To change it there, use: harness-ops update ${post.id}`,
    );
  }
  const writing = fromDraftFile(file.text, file.name, opened.content);
  return startAmending(workspace, opened, { kind: 'edit', base: opened.draft.version, writing });
}

/** Has the Marketer write an unsent draft again, as the operator asks. */
export async function revisePost(
  workspace: Workspace,
  id: string,
  written: string,
  { version }: Decider,
): Promise<Started> {
  const instruction = operatorsWords(written, 'instruction');
  const opened = await openPost(workspace, id);
  requireVersion(opened.post, opened.draft, version);
  const words = [
    collected({ key: 'instruction', text: instruction }, { source: 'instruction', kind: 'item', own: true }),
    ...opened.state.notes.map(noteAsEvidence),
  ];
  return startAmending(workspace, opened, { kind: 'revise', base: opened.draft.version, instruction, words });
}

/** Lets CRITICAL findings pass on the operator's word. `numbers` count them from 1; without any, there must be only one. */
export async function waiveFindings(
  workspace: Workspace,
  id: string,
  numbers: number[] | 'all',
  reason: string,
  decider: Decider,
) {
  const opened = await openPost(workspace, id);
  requireVersion(opened.post, opened.draft, decider.version);
  const findings = critical(opened.report.findings);
  if (opened.draft.status !== 'blocked')
    throw new Refusal(`${opened.post.id} has nothing to waive: the gate is not holding it.`);
  if (!reason.trim()) throw new UsageError('A waiver needs a reason, which is kept with the approval.');
  if (numbers.length === 0 && findings.length > 1) {
    throw new UsageError(
      `${opened.post.id} has ${findings.length} findings. Name them by number, as "harness-ops show ${opened.post.id}" lists them.`,
    );
  }
  const chosen = numbers === 'all' || numbers.length === 0 ? findings : numbers.map((number) => findings[number - 1]);
  const waivers = chosen.map((finding) => {
    if (!finding) throw new UsageError(`The findings of ${opened.post.id} are numbered from 1 to ${findings.length}.`);
    if (UNWAIVABLE.includes(finding.kind)) throw new Refusal(`This finding cannot be waived: ${finding.message}`);
    const { kind, start, end, text } = finding;
    return { kind, start, end, text, reason, by: decider.by };
  });
  return startAmending(workspace, opened, { kind: 'waive', base: opened.draft.version, waivers });
}

/** From this record on, the draft's posts stand still until the new version has been through the gate. */
export async function startAmending(workspace: Workspace, opened: OpenPost, request: Amendment): Promise<Started> {
  const domain = await loadDomain(workspace, opened.name);
  const start = {
    kind: 'amend',
    draft: opened.draft.id,
    offline: request.kind === 'revise' ? undefined : opened.state.runs[opened.draft.run]?.offline,
    request,
  } as const;
  return { domain, run: await startRun(workspace, domain, start, (state) => requireAmendable(state, opened)) };
}

function requireAmendable(state: DomainState, opened: OpenPost): undefined {
  const { post, draft } = postAndDraft(state, opened.post.id);
  if (draft.version.report !== opened.draft.version.report || isBeingAmended(state, draft)) {
    throw new Refusal(`${post.id} is being changed already. Look at it again when that is done.`);
  }
  const posts = postsOf(state, draft);
  const inFlight = posts.find((it) => !it.closed && !isUnsent(it) && !it.delivery?.receipt.live);
  if (inFlight)
    throw new Refusal(`${inFlight.id} is on its way to ${inFlight.channel}. Its text can change once that is settled.`);
  if (posts.every(isUnsent) && isTakenUp(state, draft.item, draft.run)) {
    throw new Refusal(`A later run has taken up the subject of ${post.id}.`);
  }
}
