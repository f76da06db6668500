import * as z from 'zod';
import { Evidence, textIdentity } from '../../content/evidence.ts';
import { syncNotices } from '../../engine/turn.ts';
import { Refusal } from '../../io/failure.ts';
import type { DomainEntry, DomainState } from '../../model/domain.ts';
import { postsOf } from '../../model/drafts.ts';
import { normalId } from '../../model/ids.ts';
import { canRevive, isUnsent, lastFailureOf, type Post } from '../../model/posts.ts';
import { canRetry, type Run, unfinishedRuns } from '../../model/runs.ts';
import { spentOnRun } from '../../model/spend.ts';
import { probeNow } from '../../recovery/pauses.ts';
import { workspaceJournal } from '../../recovery/runtime.ts';
import { isTakenUp } from '../../runs/cycle/filing.ts';
import { getJson } from '../../store/json-artifacts.ts';
import { domainJournal, loadDomain } from '../../workspace/domain.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { findPost, findRun, postAndDraft } from '../find.ts';
import { canCancelRun, canLeave, canRetryPost } from '../views/allowed.ts';
import type { Started } from './amend.ts';

/**
 * Resets the failure counts of a run and its posts, or of one post. A pause that holds them is probed at once. A draft
 * that has expired is revived, unless it is its run that failed.
 */
export async function retry(workspace: Workspace, id: string, by: string): Promise<Started> {
  const target = await findTarget(workspace, id);
  const domain = await loadDomain(workspace, target.name);
  let pauses: (string | undefined)[] = [];
  await domainJournal(workspace, domain.name).transact((state) => {
    const run = target.post ? undefined : state.runs[target.run];
    const all = target.post ? [postAndDraft(state, target.post).post] : postsOfRun(state, run);
    const stuck = all.filter((post) => canRetryPost(post, postAndDraft(state, post.id).draft));
    const reopens = run && (!run.end || canRetry(state, run)) ? [run] : [];
    const expired = reopens.length > 0 ? [] : all.filter((post) => canRevive(post, postAndDraft(state, post.id).draft));
    if (stuck.length + reopens.length + expired.length === 0) throw new Refusal(`${id} has nothing to retry.`);
    const posts = stillWanted(state, target.run, reopens[0], [...new Set([...stuck, ...expired])]);
    const revived = new Set(posts.filter((post) => expired.includes(post)).map(({ draft }) => draft));
    pauses = [...reopens, ...posts].map((owner) => lastFailureOf(owner)?.pause);
    return [
      ...[...revived].map((draft): DomainEntry => ({ type: 'draft.revived', draft, by })),
      ...reopens.map((it): DomainEntry => ({ type: 'run.retried', run: it.id, by })),
      ...posts.map((it): DomainEntry => ({ type: 'post.retried', post: it.id, by })),
    ];
  });
  await probeNow(workspace, pauses);
  return { domain, run: target.run };
}

/** Drops a run that is unfinished, failed or blocked, with its subjects and unsent posts; or gives up on one post. */
export async function cancel(workspace: Workspace, id: string, by: string): Promise<Started> {
  const target = await findTarget(workspace, id);
  const domain = await loadDomain(workspace, target.name);
  const cost_usd = spentOnRun(await workspaceJournal(workspace).read(), target.run);
  await domainJournal(workspace, domain.name).transact((state) => {
    const run = target.post ? undefined : state.runs[target.run];
    const all = target.post ? [postAndDraft(state, target.post).post] : postsOfRun(state, run);
    const unsent = all.filter((post) => isUnsent(post) && !post.closed);
    const whole = run?.drafts.filter((draft) => unsent.some((post) => post.draft === draft)) ?? [];
    const entries: DomainEntry[] = target.post
      ? unsent.map((post) => ({ type: 'post.dropped', post: post.id, by }))
      : whole.map((draft) => ({ type: 'draft.rejected', draft, by, dropped: true }));
    for (const { id: post } of all.filter(canLeave))
      entries.push({ type: 'post.left', post, hash: postAndDraft(state, post).draft.version.hash, by });
    if (run && canCancelRun(run)) {
      entries.push({ type: 'run.ended', run: run.id, end: { ending: 'cancelled', by }, cost_usd });
    }
    if (entries.length === 0) throw new Refusal(`${id} has nothing left to cancel.`);
    return entries;
  });
  await syncNotices(workspace, domain);
  return { domain, run: target.run };
}

/** Marks a run's evidence as seen. Otherwise an item that the model refuses to read would fail every run after it too. */
export async function discardEvidence(workspace: Workspace, id: string, by: string): Promise<void> {
  const { name, found: run } = await findRun(workspace, id);
  const result = run.steps.collect?.result;
  if (!result) throw new Refusal(`${run.id} has no evidence to discard.`);
  const { evidence } = await getJson(
    workspace.store.artifacts(name),
    result,
    z.object({ evidence: z.array(Evidence) }),
  );
  const seen = evidence.flatMap((item) => (item.kind === 'item' ? [item.identity, textIdentity(item)] : []));
  await domainJournal(workspace, name).transact(() => [{ type: 'evidence.discarded', run: run.id, seen, by }]);
}

async function findTarget(workspace: Workspace, id: string): Promise<{ name: string; run: string; post?: string }> {
  if (normalId(id).startsWith('p-')) {
    const { name, post, draft } = await findPost(workspace, id);
    return { name, run: draft.run, post: post.id };
  }
  const { name, found } = await findRun(workspace, id);
  return { name, run: found.id };
}

function postsOfRun(state: DomainState, run: Run | undefined): Post[] {
  return run?.drafts.flatMap((id) => (state.drafts[id] ? postsOf(state, state.drafts[id]) : [])) ?? [];
}

/** Once work has failed, a later run may take its subject. Going on with both would post it twice. */
function stillWanted(state: DomainState, id: string, run: Run | undefined, posts: Post[]): Post[] {
  const others = unfinishedRuns(state).filter((other) => other.id !== id);
  const rival = others.find(({ kind }) => kind === run?.kind && kind !== 'amend' && kind !== 'translate');
  if (run?.end && rival) throw new Refusal(`Run ${rival.id} is unfinished. Let it end, or cancel it, first.`);
  const isTaken = (item: string) => isTakenUp(state, item, id) || others.some((other) => other.items?.includes(item));
  const wanted = posts.filter((post) => !isUnsent(post) || !isTaken(postAndDraft(state, post.id).draft.item));
  const isRunWanted = run && !(run.items?.length && run.items.every(isTaken));
  if (wanted.length === 0 && !isRunWanted) throw new Refusal(`A later run has taken up the subject of ${id}.`);
  return wanted;
}
