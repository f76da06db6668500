import { DraftContent } from '../../content/draft.ts';
import type { Evidence } from '../../content/evidence.ts';
import type { Job } from '../../workspace/lease.ts';
import type { Assignment } from './assignment.ts';
import { recordUse } from './collect/passed-over.ts';
import type { Written } from './filing.ts';
import { setBackResearch } from './research.ts';
import { bindingRules } from './rules.ts';
import { withOriginal } from './write/adapt.ts';
import { inEachEdition } from './write/editions.ts';
import { withPrivateOf } from './write/private-beside.ts';
import { seriesSoFar } from './write/series.ts';
import { lackOfResearch, write } from './write.ts';

/** The drafts of one brief. `offered` is all that the Strategist was shown. */
export async function writeUp(job: Job, briefed: Assignment, offered: Evidence[]): Promise<Written[]> {
  const assignment = await withOriginal(job, briefed);
  if (!assignment) return [];
  const { item, brief, original } = assignment;
  const evidence = withPrivateOf(offered, assignment.evidence);
  const rules = await bindingRules(job, assignment.rules);
  const task = { evidence, rules, original: original?.writing, pictures: original?.assets ?? [] };
  const drafts = await inEachEdition(job, assignment, async (place) => {
    // A short post leads to this domain's article, if there is one.
    const isAnnouncement = place.edition.format === 'short' && place.canonical;
    const series = await seriesSoFar(job, item, place);
    const commission = {
      ...task,
      ...place,
      // The first edition answers the research questions, and the others follow it.
      brief: place.canonical ? { ...brief, research: undefined } : brief,
      series,
      fixed: isAnnouncement ? {} : { canonical: original?.canonical, series: DraftContent.shape.series.parse(series) },
    };
    const lack = await lackOfResearch(job, commission);
    if (lack) return setBackResearch(job, assignment, lack);
    const gated = await write(job, commission);
    await recordUse(job, gated);
    return gated;
  });
  return drafts.map((draft) => ({ ...draft, item, adapts: original?.lineage }));
}
