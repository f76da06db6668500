import { type Collected, collected, fitting } from '../../content/evidence.ts';
import { startRun } from '../../engine/runs.ts';
import { critical, isWaivable, waiverOf } from '../../gate/report.ts';
import { iso } from '../../io/clock.ts';
import { Refusal, UsageError } from '../../io/failure.ts';
import { redact } from '../../io/secrets.ts';
import type { DomainState } from '../../model/domain.ts';
import { awaitsOperator, postsOf, publishedCopies } from '../../model/drafts.ts';
import { isUnsent } from '../../model/posts.ts';
import type { Purpose, RunStart } from '../../model/runs.ts';
import { isBeingAmended } from '../../publish/moves.ts';
import type { Amendment } from '../../runs/amend/amendment.ts';
import { evidenceBytes, noteAsEvidence } from '../../runs/cycle/collect/offer.ts';
import { isTakenUp } from '../../runs/cycle/filing.ts';
import { type Domain, loadDomain } from '../../workspace/domain.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { postAndDraft } from '../find.ts';
import { type OpenPost, openPost } from '../views/post.ts';
import { type Decider, requireNotGatedSince, requireSameFindings, requireSettled, requireVersion } from './guards.ts';
import { type OwnFile, readManuscript } from './manuscript.ts';
import { operatorsWords } from './note.ts';

/** A run that has been recorded. Whoever next has the domain's lease works it. */
export interface Started {
  domain: Domain;
  run: string;
}

/** As `openPost`, for one that `update` can change. */
export async function openPublished(workspace: Workspace, id: string): Promise<OpenPost> {
  const opened = await openPost(workspace, id);
  const { state, post, draft } = opened;
  if (publishedCopies(state, draft).length > 0) return opened;
  requireSettled(post, draft);
  const instead = isUnsent(post) ? ` To change its draft, use: harness-ops edit ${post.id} (or revise)` : '';
  throw new Refusal(`${post.id} is not published, so there is nothing to update.${instead}`);
}

/** Replaces an unsent draft with the text of a Markdown file. */
export async function editPost(workspace: Workspace, id: string, file: OwnFile, decider: Decider): Promise<Started> {
  return change(workspace, requireUnsent(await openPost(workspace, id)), 'edit', file, decider);
}

/** Has the Marketer write an unsent draft again, as the operator asks. */
export async function revisePost(
  workspace: Workspace,
  id: string,
  instruction: string,
  decider: Decider,
): Promise<Started> {
  return change(workspace, requireUnsent(await openPost(workspace, id)), 'revise', instruction, decider);
}

/** Changes a published post, by a file or an instruction. Its other editions and its adaptations follow. */
export async function updatePost(
  workspace: Workspace,
  id: string,
  how: OwnFile | string,
  decider: Decider,
): Promise<Started> {
  return change(workspace, await openPublished(workspace, id), 'update', how, decider);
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
  requireVersion(opened.post, opened.draft, decider);
  requireSameFindings(opened.post, opened.draft, decider);
  requireNotGatedSince(opened.post, opened.draft, decider, workspace.clock.now());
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
    if (!isWaivable(finding)) throw new Refusal(`This finding cannot be waived: ${finding.message}`);
    return waiverOf(finding, reason, decider.by);
  });
  const asked = { purpose: 'waive', by: decider.by, words: redact(reason) } as const;
  return startAmending(workspace, opened, asked, { kind: 'waive', base: opened.draft.version, waivers });
}

/** The operator's instruction, and the notes that no run has read yet, are their own words and so evidence. */
async function change(
  workspace: Workspace,
  opened: OpenPost,
  purpose: Purpose,
  how: OwnFile | string,
  decider: Decider,
) {
  requireVersion(opened.post, opened.draft, decider);
  if (opened.content.patch && purpose !== 'revise')
    throw new Refusal(`${opened.post.id} is a patch. Until it is pushed you can revise it, and after that, use git.`);
  const asked = { purpose, by: decider.by };
  const base = opened.draft.version;
  const notes = recentNotes(opened.state, await loadDomain(workspace, opened.name));
  if (typeof how !== 'string') {
    const manuscript = await readManuscript(workspace.store.artifacts(opened.name), how, opened.standing);
    // The text that was opened may be that of an unchecked edit, with images that the draft does not have yet.
    const isShown = ({ name }: { name: string }) =>
      manuscript.writing.body.includes(name) && !manuscript.pictures.some((it) => it.name === name);
    manuscript.pictures.push(...(opened.edit?.pictures.filter(isShown) ?? []));
    return startAmending(workspace, opened, asked, { kind: 'edit', base, manuscript, evidence: notes });
  }
  const instruction = operatorsWords(how, 'instruction').text;
  const { withoutRefused } = await import('../../gate/refused.ts');
  const item = {
    key: 'instruction',
    text: withoutRefused(instruction, opened.report.findings),
    date: iso(workspace.clock.now()),
  };
  const evidence = [collected(item, { source: "the operator's instruction", kind: 'item', own: true }), ...notes];
  return startAmending(
    workspace,
    opened,
    { ...asked, words: instruction },
    { kind: 'revise', base, instruction, evidence },
  );
}

/** Newest first, up to a quarter of `evidence_kb`, since the draft's own evidence may use all of it already. */
function recentNotes({ notes }: DomainState, domain: Domain): Collected[] {
  return fitting(notes.toReversed().map(noteAsEvidence), evidenceBytes(domain) / 4);
}

/** An update that still waits for the operator counts as unsent, and can be edited like any draft. */
function requireUnsent(opened: OpenPost): OpenPost {
  const { post, draft } = opened;
  if (awaitsOperator(draft)) return opened;
  if (!post.delivery && draft.published && draft.status !== 'approved')
    throw new Refusal(
      `${post.id} is ${draft.status}, and stays so. To change the published copies, use: harness-ops update ${post.id}`,
    );
  if (!post.delivery) return opened;
  throw new Refusal(`${post.id} is already on ${post.channel}. To change it there, use: harness-ops update ${post.id}`);
}

/** Records the run. From then on none of the draft's posts is sent until the new version has been through the gate. */
async function startAmending(
  workspace: Workspace,
  opened: OpenPost,
  asked: Pick<RunStart, 'purpose' | 'by' | 'words'>,
  request: Amendment,
): Promise<Started> {
  const domain = await loadDomain(workspace, opened.name);
  const draft = opened.draft.id;
  // A draft that the offline agent wrote stays offline, except for `revise`, which needs a model.
  const last = Object.values(opened.state.runs).findLast(({ drafts }) => drafts.includes(draft));
  const start = {
    kind: 'amend',
    ...asked,
    draft,
    offline: request.kind === 'revise' ? undefined : last?.offline,
    request,
  } as const;
  return { domain, run: await startRun(workspace, domain, start, (state) => requireAmendable(state, opened)) };
}

/** Called under the journal's lock, so it also catches whatever has changed since `opened` was read. */
function requireAmendable(state: DomainState, opened: OpenPost): undefined {
  const { post, draft } = postAndDraft(state, opened.post.id);
  if (draft.version.report !== opened.draft.version.report || isBeingAmended(state, draft)) {
    throw new Refusal(`${post.id} is being changed already. Look at it again when that is done.`);
  }
  const posts = postsOf(state, draft);
  if (posts.every(({ closed }) => closed)) throw new Refusal(`${post.id} has no channel left to go to.`);
  for (const it of posts) requireSettled(it, draft);
  const inFlight = posts.find((it) => !it.closed && !isUnsent(it) && !it.delivery?.receipt.live);
  if (inFlight)
    throw new Refusal(`${inFlight.id} is on its way to ${inFlight.channel}. Its text can change once that is settled.`);
  if (posts.every(isUnsent) && isTakenUp(state, draft.item, draft.run)) {
    throw new Refusal(`A later run has taken up the subject of ${post.id}.`);
  }
  if (draft.status === 'rejected' && !draft.published && !draft.submitted)
    throw new Refusal(`${post.id} has been ${draft.dropped ? 'dropped' : 'rejected'}, so it can no longer be changed.`);
  if (draft.submitted && !draft.published && !state.live.includes(draft.id) && draft.status !== 'approved') {
    // Another text of the article may have been submitted since, and both would go out.
    throw new Refusal(`${post.id} is ${draft.status}. To go on with that article, submit its file again.`);
  }
}
