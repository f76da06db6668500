import { labelled } from '../../content/evidence.ts';
import { workAndReport } from '../../engine/foreground.ts';
import { startRun } from '../../engine/runs.ts';
import { iso } from '../../io/clock.ts';
import { type FailureData, Refusal } from '../../io/failure.ts';
import { DOMAIN_JOURNAL, type DomainJournal } from '../../model/domain.ts';
import { recordsAbout, recordsOfType } from '../../model/history.ts';
import { factsOf } from '../../runs/cycle/collect/offer.ts';
import { Collection } from '../../runs/cycle/collect.ts';
import { storeAsOf } from '../../store/as-of.ts';
import { getJson, putJson } from '../../store/json-artifacts.ts';
import { type Domain, domainJournal } from '../../workspace/domain.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { dryRunOf } from './run.ts';

/** What a cycle produced, in the past or in its replay. */
export interface CycleResult {
  topics: string[];
  titles: string[];
  /** How many drafts met the gate, and how many passed it the first time. */
  drafts: number;
  first_pass: number;
  repairs: number;
  cost_usd: number;
  failure?: FailureData;
}

export interface Replay {
  run: string;
  at: string;
  old: CycleResult;
  new: CycleResult;
}

/** A past cycle, at the record that holds its evidence. */
interface PastCycle {
  run: string;
  seq: number;
  at: string;
  result: string;
}

/**
 * Plays the `last` cycles that got as far as a plan again, oldest first, under `trial`: the domain with the strategy and
 * the models to be tried. Nothing is published, and nothing recorded but the cost.
 */
export async function replay(workspace: Workspace, trial: Domain, last: number): Promise<Replay[]> {
  const cycles = await replayable(workspace, trial.name, last);
  if (cycles.length === 0)
    throw new Refusal(`${trial.name} has no finished cycle whose evidence is still kept (keep_artifacts).`);
  const replays: Replay[] = [];
  for (const cycle of cycles) {
    const old = await resultOf(domainJournal(workspace, trial.name), cycle.run);
    const { replayed, isWaiting } = await playAgain(workspace, trial, cycle);
    replays.push({ run: cycle.run, at: iso(Date.parse(cycle.at)), old, new: replayed });
    // What made this one wait, such as a spending cap, would hold the others too.
    if (isWaiting || workspace.signal.aborted) break;
  }
  return replays;
}

async function replayable(workspace: Workspace, name: string, last: number): Promise<PastCycle[]> {
  const collected = new Map<string, PastCycle>();
  const planned = new Set<string>();
  const ended = new Set<string>();
  for await (const record of domainJournal(workspace, name).history()) {
    if (record.type === 'run.planned') planned.add(record.run);
    if (record.type === 'run.ended') ended.add(record.run);
    if (record.type === 'step.done' && record.step === 'collect')
      collected.set(record.owner, { run: record.owner, seq: record.seq, at: record.at, result: record.result });
  }
  const cycles: PastCycle[] = [];
  for (const cycle of [...collected.values()].reverse()) {
    if (cycles.length === last) break;
    const isWhole = planned.has(cycle.run) && ended.has(cycle.run);
    if (isWhole && (await workspace.store.artifacts(name).get(cycle.result))) cycles.unshift(cycle);
  }
  return cycles;
}

/** Runs on a copy of the state as it was just after the cycle collected, so no later post makes its topic a repeat. */
async function playAgain(real: Workspace, trial: Domain, cycle: PastCycle) {
  const moment = { file: DOMAIN_JOURNAL.file, seq: cycle.seq, time: Date.parse(cycle.at) };
  const workspace = dryRunOf({ ...real, store: storeAsOf(real.store, moment) });
  const journal = domainJournal(workspace, trial.name);
  const artifacts = workspace.store.artifacts(trial.name);
  const collection = await getJson(artifacts, cycle.result, Collection);
  const result = await putJson(artifacts, withFactsOf(trial, collection));
  const run = await startRun(workspace, trial, { kind: 'cycle' });
  await journal.transact(() => [
    { type: 'run.ended', run: cycle.run, end: { ending: 'cancelled' }, cost_usd: 0 },
    { type: 'step.done', owner: run, step: 'collect', attempt: 1, result },
  ]);
  const { outcome, failure, cost_usd } = await workAndReport(workspace, trial, run);
  const replayed = { ...(await resultOf(journal, run)), cost_usd };
  const isWaiting = outcome === 'waiting' && replayed.titles.length === 0;
  return { replayed: isWaiting || outcome === 'failed' ? { ...replayed, failure } : replayed, isWaiting };
}

/** The Facts are part of the strategy that is on trial. */
function withFactsOf({ prose }: Domain, collection: Collection): Collection {
  const { evidence } = collection;
  const [others, metrics] = [
    evidence.filter(({ kind }) => kind !== 'facts' && kind !== 'metric'),
    evidence.filter(({ kind }) => kind === 'metric'),
  ];
  return { ...collection, evidence: labelled([...others, ...factsOf(prose), ...metrics]) };
}

async function resultOf(journal: DomainJournal, run: string): Promise<CycleResult> {
  const records = await recordsAbout(journal, run);
  const chosen = records.findLast((record) => record.type === 'run.planned')?.chosen ?? [];
  const titles = records.flatMap((record) => (record.type === 'draft.filed' ? record.version.title : []));
  const failures = records.filter((record) => record.type === 'step.failed');
  const blockedAtFirst = failures.filter(({ attempt, failure }) => attempt === 1 && failure.class === 'gate-blocked');
  // A run that failed during a repair has a blocked draft which it never filed.
  const drafts = Math.max(titles.length, blockedAtFirst.length);
  const ended = records.findLast((record) => record.type === 'run.ended');
  return {
    topics: await topicsOf(journal, chosen),
    titles,
    drafts,
    first_pass: drafts - blockedAtFirst.length,
    repairs: failures.filter(({ action }) => action === 'repair').length,
    cost_usd: ended?.cost_usd ?? 0,
    failure: ended?.end.ending === 'failed' ? ended.end.failure : undefined,
  };
}

/** The state forgets closed backlog items, so their topics are read from the records that filed them. */
async function topicsOf(journal: DomainJournal, ids: string[]): Promise<string[]> {
  const records = await recordsOfType(journal, 'run.planned', 'backlog.added');
  const items = records.flatMap((record) => (record.type === 'run.planned' ? record.filed : record.item));
  return ids.flatMap((id) => items.find((item) => item.id === id)?.topic ?? []);
}
