import { WEEK } from '../io/clock.ts';
import type { DomainRecord, DomainState } from '../model/domain.ts';
import { postsOf } from '../model/drafts.ts';
import { unfinishedRuns } from '../model/runs.ts';
import { append } from '../recovery/step.ts';
import type { LeasedDomain } from '../workspace/lease.ts';

/**
 * Deletes artifacts older than `keep_artifacts`, but none that the state still names, and none that a
 * published post rests on. It reads the whole journal, and so is done once a week at most.
 */
export async function expireArtifacts(leased: LeasedDomain): Promise<void> {
  const { workspace, journal, artifacts } = leased;
  const { keep_artifacts } = workspace.settings;
  const state = await journal.read();
  const now = workspace.clock.now();
  const last = state.artifactsExpiredAt ?? state.beganAt ?? now;
  if (workspace.dryRun || workspace.signal.aborted || now - last < Math.min(WEEK, keep_artifacts)) return;

  const keep = new Set(hashesIn(state));
  const owners = publishedWork(state);
  for await (const record of journal.history()) {
    // The artifacts of a run that amended a published draft are kept too.
    if (record.type === 'run.started' && owners.has(record.draft ?? '')) owners.add(record.run);
    if (owners.has(ownerOf(record)) && !isGathering(record)) for (const hash of hashesIn(record)) keep.add(hash);
  }
  // An unfinished run's results refer to artifacts that no record names, so all since its start are kept.
  const before = Math.min(now - keep_artifacts, ...unfinishedRuns(state).map(({ startedAt }) => startedAt));
  const count = await artifacts.expire(before, keep);
  await append(leased, () => [{ type: 'artifacts.expired', count }]);
}

/** The ids of the drafts that reached a channel or still may, with their runs and posts. */
function publishedWork(state: DomainState): Set<string> {
  const kept = Object.values(state.drafts).filter(
    (draft) => state.live.includes(draft.id) || postsOf(state, draft).some(({ delivery }) => delivery),
  );
  return new Set(kept.flatMap(({ id, run, posts }) => [id, run, ...posts]));
}

/** Whether a record holds all the evidence that a run was offered. What a post rests on is stored again with its draft. */
function isGathering(record: DomainRecord): boolean {
  if (record.type === 'step.done') return record.step === 'collect' || record.step.startsWith('read ');
  return record.type === 'sources.read' || record.type === 'run.planned';
}

function ownerOf(record: DomainRecord): string {
  if ('owner' in record) return record.owner;
  if ('run' in record && record.run) return record.run;
  return ('draft' in record && record.draft) || '';
}

function hashesIn(value: unknown): string[] {
  return JSON.stringify(value).match(/\b[0-9a-f]{64}\b/g) ?? [];
}
