import * as z from 'zod';
import { DraftContent } from '../../content/draft.ts';
import { openDraft } from '../../gate/stored.ts';
import { PlannedEditions, Version } from '../../model/drafts.ts';
import type { Ending } from '../../model/runs.ts';
import { runStep } from '../../recovery/step.ts';
import { getJson } from '../../store/json-artifacts.ts';
import type { Job } from '../../workspace/lease.ts';
import { fileDrafts } from '../cycle/filing.ts';
import { preflight } from '../cycle/preflight.ts';
import { inEachEdition, placeOf } from '../cycle/write/editions.ts';
import { seriesSoFar } from '../cycle/write/series.ts';
import { translating, write } from '../cycle/write.ts';

const Request = z.object({ draft: z.string(), editions: PlannedEditions });

/** Writes the editions that were put off while the gate blocked the canonical one. */
export async function run(job: Job): Promise<Ending> {
  const { draft: id, editions } = await getJson(job.artifacts, job.run.request ?? '', Request);
  const state = await job.journal.read();
  const draft = structuredClone(state.drafts[id]);
  if (!draft || (draft.status === 'rejected' && !draft.published))
    return { ending: 'skipped', reason: 'The draft that it was to translate has been rejected.' };
  const spec = { name: 'open', result: Version, nature: 'group' } as const;
  const version = await runStep(job, spec, async () => draft.published ?? draft.version);
  const gated = { ...(await openDraft(job.artifacts, version)), version: { ...version, blocked: undefined } };
  const canonical = { edition: (await placeOf(job, state, draft)).edition, gated };
  const { content } = gated;
  const { topic = content.title, angle = 'As in the article.' } = state.backlog[draft.item] ?? {};

  await preflight(job);
  const drafts = await inEachEdition(job, { suffix: '', editions, earlier: [canonical] }, async (place) => {
    const series = await seriesSoFar(job, draft.item, place);
    return write(job, {
      ...place,
      ...translating(gated),
      brief: { topic, angle, evidence: [] },
      rules: [],
      series,
      pictures: content.assets,
      fixed:
        place.edition.format === 'short'
          ? {}
          : { canonical: content.canonical, series: DraftContent.shape.series.parse(series) },
    });
  });
  const { item, adapts, submitted } = draft;
  const written = [canonical, ...drafts].map((it) => ({ ...it, item, adapts, submitted }));
  await fileDrafts(job, written, draft.run);
  return { ending: 'done' };
}
