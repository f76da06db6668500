import { HOUR } from '../io/clock.ts';
import { classify } from '../io/failure.ts';
import type { DomainState } from '../model/domain.ts';
import { type Draft, isSameEdition, postsOf, publishedCopies, type Relay, type Version } from '../model/drafts.ts';
import { editionsWith } from '../model/editions.ts';
import { needsUpdate } from '../model/posts.ts';
import { unfinishedRuns } from '../model/runs.ts';
import { isBeingAmended } from '../publish/moves.ts';
import { append } from '../recovery/step.ts';
import { putJson } from '../store/json-artifacts.ts';
import { domainJournal, loadDomain } from '../workspace/domain.ts';
import { domainNames } from '../workspace/domain-folders.ts';
import type { LeasedDomain } from '../workspace/lease.ts';
import { startRun } from './runs.ts';
import { describeUpdate, ONLY_IMAGES } from './update-change.ts';

/**
 * When the operator updates a published post, starts an `amend` run for each of its relatives: its other editions,
 * and other domains' adaptations of it. This waits until the update is approved and is out on the post's own channels,
 * so that a rejected change spreads nowhere. An edit of an unpublished draft is relayed once it has passed the gate, so
 * that the operator decides on the new text in every language.
 */
export async function relayUpdates(leased: LeasedDomain): Promise<void> {
  await startOwedEditions(leased);
  const state = await leased.journal.read();
  for (const draft of structuredClone(Object.values(state.drafts).filter((it) => isReady(state, it)))) {
    const runs: Relay[] = [];
    let isWhole = true;
    for (const name of await domainNames(leased.workspace)) {
      try {
        if (draft.unrelayed) runs.push(...(await relayTo(leased, name, draft, draft.unrelayed)));
      } catch (error) {
        // The whole relay is done again in a later turn, which finds the runs that were started already.
        isWhole = false;
        const msg = `The update of "${draft.version.title}" has not reached ${name} yet: ${classify(error).message}`;
        leased.workspace.log({ level: 'warn', msg, domain: leased.domain.name });
      }
    }
    if (isWhole) await append(leased, () => [{ type: 'draft.relayed', draft: draft.id, runs }]);
  }
}

/** When to try again a relay that a crash or a broken domain left undone. `Infinity` if there is none. */
export function nextRelay(state: DomainState, lookedAt: number): number {
  if (Object.values(state.drafts).some((draft) => canBeTranslated(state, draft))) return 0;
  return Object.values(state.drafts).some((draft) => isReady(state, draft))
    ? lookedAt + HOUR
    : Number.POSITIVE_INFINITY;
}

/** Once a blocked draft has passed, starts a `translate` run for the editions that were put off. */
async function startOwedEditions(leased: LeasedDomain): Promise<void> {
  const { workspace, domain, artifacts } = leased;
  const state = await leased.journal.read();
  for (const draft of structuredClone(Object.values(state.drafts).filter((it) => canBeTranslated(state, it)))) {
    // A retry of the draft's own run writes them itself.
    const written = editionsWith(state, draft);
    const editions = draft.owed?.filter((it) => !written.some((other) => isSameEdition(it, other))) ?? [];
    const runs: Relay[] = [];
    if (editions.length > 0) {
      const request = { draft: draft.id, editions };
      const hash = await putJson(artifacts, request);
      const begun = (now: DomainState) => Object.values(now.runs).find((run) => run.request === hash)?.id;
      const start = { kind: 'translate', offline: state.runs[draft.gatedBy ?? '']?.offline, request } as const;
      runs.push({ domain: domain.name, run: await startRun(workspace, domain, start, begun) });
    }
    await append(leased, () => [{ type: 'draft.relayed', draft: draft.id, runs }]);
  }
}

function canBeTranslated(state: DomainState, draft: Draft): boolean {
  return draft.owed !== undefined && hasPassed(draft) && !isBeingAmended(state, draft);
}

function hasPassed({ status }: Draft): boolean {
  return status === 'approved' || status === 'awaiting-approval';
}

function isReady(state: DomainState, draft: Draft): boolean {
  if (!draft.unrelayed || isBeingAmended(state, draft)) return false;
  // A translation that is still being written began from the older text, and can follow only once it is filed.
  if (unfinishedRuns(state).some(({ kind }) => kind === 'translate')) return false;
  if (!draft.published) return hasPassed(draft);
  return draft.status === 'approved' && !postsOf(state, draft).some((post) => needsUpdate(post, draft));
}

async function relayTo(leased: LeasedDomain, name: string, updated: Draft, before: Version): Promise<Relay[]> {
  const { workspace } = leased;
  const state = await domainJournal(workspace, name).read();
  const isRelative = ({ id, item, adapts }: Draft) =>
    name === leased.domain.name
      ? item === updated.item && id !== updated.id
      : adapts?.some((origin) => origin.item === updated.item);
  const relatives = Object.values(state.drafts).filter(
    (draft) => isRelative(draft) && (state.live.includes(draft.id) || publishedCopies(state, draft).length > 0),
  );
  const artifacts = workspace.store.artifacts(name);
  if (relatives.length === 0) return [];
  const request = await describeUpdate(leased, updated, before, artifacts);
  if (!request) return [];

  const domain = await loadDomain(workspace, name);
  const hash = await putJson(artifacts, request);
  const relays: Relay[] = [];
  for (const { id: draft, format, published } of relatives) {
    // A short post takes its own article's cover as it is sent.
    if (request.change === ONLY_IMAGES && format === 'short' && !published && name === leased.domain.name) continue;
    const begun = ({ runs }: DomainState) =>
      Object.values(runs).find((run) => run.draft === draft && run.request === hash && run.startedAt >= updated.gatedAt)
        ?.id;
    relays.push({
      domain: name,
      run: await startRun(workspace, domain, { kind: 'amend', purpose: 'follow', draft, request }, begun),
    });
  }
  return relays;
}
