import * as z from 'zod';
import { newId, sha256 } from '../../io/hash.ts';
import type { DomainEntry, DomainState } from '../../model/domain.ts';
import { awaitsOperator, publishedCopies } from '../../model/drafts.ts';
import type { Ending } from '../../model/runs.ts';
import { isBeingAmended } from '../../publish/moves.ts';
import { whyOutOfReach } from '../../publish/reach.ts';
import { append, runStep } from '../../recovery/step.ts';
import { putJson } from '../../store/json-artifacts.ts';
import type { Job } from '../../workspace/lease.ts';
import { channelsOf } from '../../workspace/wiring.ts';
import type { Amendment, Change } from '../amend/amendment.ts';
import { Reader } from './reader.ts';
import { findStale, type Published, publishedDrafts } from './stale.ts';
import { wordsIn } from './wording.ts';

/** The caps on one week. An article's sources are read whole, and the next week starts where this one stopped. */
const MOST = { articles: 500, places: 100, updates: 5 };

/** An `amend` run that is to be started. Its id is journaled first, so that a kill cannot start it twice. */
const Update = z.object({ run: z.string(), draft: z.string(), request: z.string(), changes: z.array(z.string()) });
type Update = z.infer<typeof Update>;

const Survey = z.object({ updates: z.array(Update), turn: z.string(), read: z.int(), unread: z.int() });

/** Reads again what published claims rest on, and starts an `amend` run for each article that has gone stale. */
export async function run(job: Job): Promise<Ending> {
  const { updates, turn, read, unread } = await runStep(job, { name: 'recheck', result: Survey }, () => survey(job));
  const start = { type: 'run.started', kind: 'amend', purpose: 'recheck', prose: job.run.prose } as const;
  await append(job, (state): DomainEntry[] => {
    if (!job.isWanted(state)) return [];
    const fresh = updates.filter(({ run, draft }) => !state.runs[run] && isAtRest(state, state.drafts[draft]?.item));
    return [...fresh.map((update) => ({ ...start, ...update })), { type: 'posts.rechecked', turn }];
  });
  if (updates.length > 0) return { ending: 'done' };
  return { ending: 'skipped', reason: `No new change. Files and pages read: ${read}. Not readable: ${unread}.` };
}

async function survey(job: Job): Promise<z.infer<typeof Survey>> {
  const state = await job.journal.read();
  const published = publishedDrafts(state);
  const items = [...new Set(published.map(({ item }) => item))];
  const from = items.indexOf(state.recheck?.turn ?? '') + 1;
  const reader = new Reader(job.workspace, job.domain);
  const updates: Update[] = [];
  let turn = '';
  for (const item of [...items.slice(from), ...items.slice(0, from)].slice(0, MOST.articles)) {
    if (reader.places.size >= MOST.places || updates.length >= MOST.updates) break;
    turn = item;
    const editions = published.filter((draft) => draft.item === item);
    if (isAtRest(state, item)) updates.push(...(await updateOf(job, reader, editions)));
  }
  const unread = [...reader.places.values()].filter(Boolean).length;
  return { updates, turn, read: reader.places.size - unread, unread };
}

/** One edition is updated, and so the operator is asked once. The others follow when that is approved. */
async function updateOf(job: Job, reader: Reader, editions: Published[]): Promise<Update[]> {
  const state = await job.journal.read();
  const channels = channelsOf(job.workspace, job.domain);
  const stale = [];
  for (const draft of editions) {
    const found = await findStale(job.artifacts, reader, draft);
    const keys = found.changes.map((change) => keyOf(draft, change)).filter((it) => !state.recheck?.asked.includes(it));
    const canChange = publishedCopies(state, draft).some((post) => !whyOutOfReach(post, channels, 'update'));
    if (keys.length > 0) stale.push({ ...found, draft, keys, canChange });
  }
  const chosen = stale.find(({ canChange }) => canChange) ?? stale[0];
  if (!chosen) return [];
  const { draft, changes, renewals } = chosen;
  const amendment: Amendment = { kind: 'recheck', base: draft.version, changes, renewals };
  const request = await putJson(job.artifacts, amendment);
  return [{ run: newId('r'), draft: draft.id, request, changes: [...new Set(stale.flatMap(({ keys }) => keys))] }];
}

/** Identifies a change, so that the operator is asked once. Neither the edition nor the rest of the source counts. */
function keyOf({ item }: Published, { quote, now = '' }: Change): string {
  return sha256(JSON.stringify([item, wordsIn(quote), wordsIn(now)])).slice(0, 16);
}

/** An article that is being changed, or has a change waiting, is left for a later week. */
function isAtRest(state: DomainState, item: string | undefined): boolean {
  return Object.values(state.drafts).every((draft) => {
    if (draft.item !== item) return true;
    const { id, published, version } = draft;
    const isChanging =
      state.live.includes(id) && published && (awaitsOperator(draft) || published.hash !== version.hash);
    return !isChanging && !isBeingAmended(state, draft);
  });
}
