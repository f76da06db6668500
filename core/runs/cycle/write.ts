import { findingsToMend, type Gated, runGate } from '../../gate/gate.ts';
import { GATE_ERROR, waiverAsEvidence } from '../../gate/report.ts';
import type { Job } from '../../workspace/lease.ts';
import { sectionText } from '../../workspace/prose.ts';
import { linkablePosts } from './earlier-posts.ts';
import { takesNewImages } from './pictures/illustrate.ts';
import type { Picture } from './pictures/picture.ts';
import { reusablePictures } from './pictures/reuse.ts';
import { askMarketer, type Commission, draft } from './write/draft.ts';
import { destinations } from './write/editions.ts';
import { groundsOf, withMore } from './write/grounds.ts';
import { inRounds } from './write/rounds.ts';

/** Drafts and gates, round after round, until the gate passes it or the policy stops the repairs and it is held. */
export async function write(job: Job, given: Commission): Promise<Gated> {
  const grounds = given.source && translating(given.source);
  const commission = { ...given, pictures: await picturesFor(job, given), ...grounds };
  return inRounds(job, commission.suffix, (suffix, previous) => playRound(job, commission, suffix, previous));
}

/**
 * What the research left unanswered, if the Marketer will not write without it. This is the step that gives `write` its
 * first draft, so it is paid for once.
 */
export async function lackOfResearch(job: Job, given: Commission): Promise<string | undefined> {
  if (!given.brief.research?.length) return undefined;
  const { reply } = await askMarketer(job, { ...given, pictures: await picturesFor(job, given) });
  return reply.body.trim() ? undefined : reply.lacking;
}

/** A translation is checked against all that backed its source, the operator's waivers included. */
export function translating(source: Gated): Pick<Commission, 'evidence' | 'original'> {
  return { evidence: withMore(groundsOf(source), source.report.waivers.map(waiverAsEvidence)), original: undefined };
}

async function picturesFor(job: Job, { edition, suffix, canonical, evidence, pictures }: Commission) {
  if (edition.format === 'short') return canonical?.assets ?? pictures;
  const known: Picture[] = [...pictures, ...(canonical?.assets ?? [])];
  return takesNewImages(edition) ? [...known, ...(await reusablePictures(job, suffix, evidence, known))] : known;
}

async function playRound(job: Job, commission: Commission, suffix: string, previous?: Gated): Promise<Gated> {
  const findings = previous ? findingsToMend(job, previous.report) : [];
  const repair = previous && {
    evidence: previous.evidence,
    redraft: { ...commission.redraft, from: previous.content, findings },
  };
  // No rewriting mends a check that could not run, so the same draft meets the gate again.
  const { content, evidence } =
    previous && findings.every(({ kind }) => kind === GATE_ERROR)
      ? previous
      : await draft(job, { ...commission, ...repair, suffix });
  const { rulings } = previous?.report ?? commission;
  const terms = { rules: commission.rules, means: await meansOf(job, commission) };
  return runGate(job, suffix, { content, evidence, rulings, ...terms, ...destinations(commission) });
}

/**
 * Tells the Reviewer what the Marketer had to work with, so that a draft is not faulted for what it could not have had.
 * It is empty unless there is a Quality bar or a rule to judge the draft by.
 */
async function meansOf(job: Job, commission: Commission): Promise<string[]> {
  const { edition, pictures, rules } = commission;
  if (rules.length === 0 && !sectionText(job.prose, 'quality bar')) return [];
  const given = 'It was given its subject and this evidence, and has no say in when or where the post goes out.';
  if (edition.format === 'short')
    return [given, 'This is a short social post. Code adds the link, and points about articles do not apply.'];
  const earlier = await linkablePosts(job, edition.language);
  const canShow = pictures.length > 0 || (takesNewImages(edition) && job.domain.settings.prepare !== undefined);
  return [
    given,
    ...(canShow ? [] : ['It had no images.']),
    ...(earlier.length > 0 ? [] : ['It had no earlier posts to link.']),
  ];
}
