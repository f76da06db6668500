import { ownContent } from '../../content/draft.ts';
import { labelled } from '../../content/evidence.ts';
import { type Gated, runGate } from '../../gate/gate.ts';
import { derivedId } from '../../io/hash.ts';
import { isSameEdition, PlannedEditions } from '../../model/drafts.ts';
import type { Ending } from '../../model/runs.ts';
import { runStep } from '../../recovery/step.ts';
import { getJson } from '../../store/json-artifacts.ts';
import type { Job } from '../../workspace/lease.ts';
import { factsOf } from '../cycle/collect/offer.ts';
import { fileDrafts } from '../cycle/filing.ts';
import { illustrate } from '../cycle/pictures/illustrate.ts';
import { preflight } from '../cycle/preflight.ts';
import { type Drafted, destinations, inEachEdition, type Place, planEditions } from '../cycle/write/editions.ts';
import { articleAsEvidence } from '../cycle/write/grounds.ts';
import { write } from '../cycle/write.ts';
import { Manuscript } from './manuscript.ts';

/**
 * Takes the operator's article through the gate as it is. The Marketer writes any other edition, with it as evidence.
 */
export async function run(job: Job): Promise<Ending> {
  const manuscript = await getJson(job.artifacts, job.run.request ?? '', Manuscript);
  const spec = { name: 'editions', result: PlannedEditions, nature: 'group' } as const;
  const editions = await runStep(job, spec, async () => planEditions(job));
  const own = ownEdition(job, editions, manuscript);
  const isOwn = ({ format, language }: PlannedEditions[number]) => format === 'article' && language === own;
  // The article meets the gate before anything is written from it, though the first channel may be in another language.
  const inOrder = editions.toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a)));
  const drafts = await inEachEdition(job, { suffix: '', editions: inOrder }, (place) =>
    (isOwn(place.edition) ? vouch : adapt)(job, place, manuscript),
  );
  const item = { item: derivedId('b', job.id), submitted: job.run.submitted?.fingerprint };
  const isFirst = ({ edition }: Drafted) => Number(isSameEdition(edition, editions[0] ?? edition));
  await fileDrafts(
    job,
    drafts.toSorted((a, b) => isFirst(b) - isFirst(a)).map((draft) => ({ ...draft, ...item })),
  );
  return { ending: 'done' };
}

/** The language of the edition that is the article itself. One in `pt` serves `pt-BR`, unless there is a `pt` too. */
function ownEdition({ domain }: Job, editions: PlannedEditions, { language = domain.settings.language }: Manuscript) {
  const languages = editions.flatMap((it) => (it.format === 'article' ? it.language : []));
  const isVariety = (a: string, b: string) => a.startsWith(`${b}-`);
  return (
    languages.find((it) => it === language) ??
    languages.find((it) => isVariety(it, language) || isVariety(language, it))
  );
}

async function vouch(job: Job, place: Place, { writing, pictures, canonical }: Manuscript): Promise<Gated> {
  const { edition, suffix } = place;
  const content = await illustrate(
    job,
    suffix,
    edition,
    { ...ownContent(writing, edition.language), canonical },
    pictures,
  );
  const evidence = labelled(factsOf(job.prose));
  return runGate(job, suffix, { content, evidence, vouched: true, ...destinations(place) });
}

async function adapt(job: Job, place: Place, { writing, pictures, canonical }: Manuscript): Promise<Gated> {
  await preflight(job);
  const isShort = place.edition.format === 'short';
  const angle = isShort
    ? "Announce the operator's article."
    : "Translate the operator's article, whole and faithfully.";
  return write(job, {
    ...place,
    // The article is in the evidence, and is what every edition is translated from.
    source: undefined,
    brief: { topic: writing.title, angle, evidence: ['E1'] },
    evidence: labelled([articleAsEvidence(writing), ...factsOf(job.prose)]),
    rules: [],
    pictures,
    fixed: isShort && place.canonical ? {} : { canonical },
  });
}
