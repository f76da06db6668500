import * as z from 'zod';
import type { Item } from '../../../content/evidence.ts';
import { Collected, collected, fitting, withoutDuplicates } from '../../../content/evidence.ts';
import { iso } from '../../../io/clock.ts';
import { Json } from '../../../io/json.ts';
import { redact } from '../../../io/secrets.ts';
import { KB } from '../../../io/size.ts';
import type { DomainState } from '../../../model/domain.ts';
import { isSeen, SourceReport, type SourceState, sourceState } from '../../../model/evidence.ts';
import { queued } from '../../../model/outbox.ts';
import { workspaceJournal } from '../../../recovery/runtime.ts';
import { openSource, type SourceSettings } from '../../../sources/registry.ts';
import type { Source } from '../../../sources/source.ts';
import { getJson, putJson } from '../../../store/json-artifacts.ts';
import type { Job } from '../../../workspace/lease.ts';
import { sourceContext } from '../../../workspace/wiring.ts';
import { type Batch, keep, readBatches } from './kept.ts';
import { asReferences, nextIndexEntries, quotedIdentity } from './library.ts';
import { evidenceBytes } from './offer.ts';
import { isPassedOver, offeredAgain } from './passed-over.ts';
import { sourceStep } from './source-step.ts';
import { recogniseTexts, seenOfStanding, wantedIn } from './unused.ts';

/** What a source has for this run: as many items as could fit, were it the only source. */
const Intake = z.object({
  report: SourceReport,
  items: z.array(Collected),
  /** Those that have been seen, and are to be offered again. */
  passedOver: z.array(Collected).optional(),
  /** What has been seen of a standing page. It is on offer in every run, and starts none. */
  references: z.array(Collected).optional(),
  problems: z.array(z.string()),
});
export type Intake = z.infer<typeof Intake>;

/** Beyond this a source loses the oldest of the unseen items that it no longer returns, and the operator is told. */
const MOST_KEPT = 50_000;
const LONGEST_CURSOR = 2 * KB;

export async function readSource(job: Job, name: string, settings: SourceSettings): Promise<Intake> {
  const before = sourceState(await job.journal.read(), name);
  const reading = await sourceStep(job, name, Intake, async () => {
    const source = openSource(settings, sourceContext(job.workspace, job.domain));
    const last = before?.longCursor ? await getJson(job.artifacts, before.longCursor, Json) : before?.cursor;
    const { items, cursor, fault, problems = [] } = await source.read({ cursor: last });
    const fresh = items.map((item) => asEvidence(item, name, settings, source));
    await recogniseTexts(job, name, items, fresh);

    const batches = source.complete ? [] : await readBatches(job.artifacts, before?.kept);
    const state = await job.journal.read();
    const isWanted = wantedIn(state, settings, job.workspace.clock.now());
    const all = newestTexts(fresh, batches).filter(isWanted);
    const wanted = all.slice(0, Math.max(MOST_KEPT, fresh.length));
    if (wanted.length < all.length) await tellOfLoss(job, name, all.length - wanted.length);
    const kept = source.complete ? undefined : await keep(job.artifacts, wanted, batches, isWanted);

    const { unseen, ...offer } = await onOffer(job, state, settings, wanted, before);
    const report = { name, ...(await stored(job, cursor)), kept, unseen, library: settings.library, fault };
    const seen = seenOfStanding(fresh, settings, state, job.workspace.clock.now());
    const references = await asReferences(job, seen, before?.turn);
    return { report, ...offer, references, problems: problems.map(redact) };
  });
  if ('value' in reading) return reading.value;

  const { cursor, longCursor, kept, library } = before ?? {};
  const state = await job.journal.read();
  const isWanted = wantedIn(state, settings, job.workspace.clock.now());
  const wanted = newestTexts([], await readBatches(job.artifacts, kept)).filter(isWanted);
  const { items, passedOver } = await onOffer(job, state, settings, wanted, before);
  const report = { name, cursor, longCursor, kept, unseen: before?.unseen, library, failure: reading.failure };
  return { report, items, passedOver, problems: [] };
}

export function asEvidence(item: Item, name: string, { own, library }: SourceSettings, source: Source): Collected {
  const origin = {
    source: name,
    kind: library ? 'library' : 'item',
    own: own !== false && (item.own ?? own ?? source.own),
  } as const;
  return collected(item, origin);
}

/** The items just read, then those kept from earlier runs that have no newer text. */
function newestTexts(fresh: Collected[], batches: Batch[]): Collected[] {
  const keys = new Set(fresh.map(({ key }) => key));
  return withoutDuplicates([...fresh, ...batches.flatMap(({ items }) => items).filter(({ key }) => !keys.has(key))]);
}

async function onOffer(
  job: Job,
  state: DomainState,
  { library }: SourceSettings,
  wanted: Collected[],
  before?: SourceState,
) {
  const bytes = evidenceBytes(job.domain);
  const unseen = wanted.filter((item) => !isPassedOver(state, item));
  const unquoted = job.run.offline ? unseen.filter((item) => !isSeen(state, quotedIdentity(item))) : unseen;
  return {
    unseen: unseen.length,
    items: library ? await nextIndexEntries(job, unquoted, before?.turn) : fitting(unseen, bytes),
    passedOver: offeredAgain(
      state,
      wanted.filter((item) => isPassedOver(state, item)),
      bytes,
    ),
  };
}

async function stored({ artifacts }: Job, cursor: Json | undefined) {
  const isLong = JSON.stringify(cursor ?? null).length > LONGEST_CURSOR;
  return isLong ? { longCursor: await putJson(artifacts, cursor) } : { cursor };
}

/** At most once a month for each source. */
async function tellOfLoss({ workspace, domain }: Job, source: string, count: number): Promise<void> {
  const notice = {
    key: `overflow:${domain.name}:${source}:${iso(workspace.clock.now()).slice(0, 7)}`,
    level: 'info',
    domain: domain.name,
    title: `${source} gives more than its runs can read`,
    body: `It has over ${MOST_KEPT} unseen items, so the oldest ${count} were dropped. Narrow it, give it a max_age, or raise evidence_kb.`,
  } as const;
  await workspaceJournal(workspace).transact((state) => queued(state, notice));
}
