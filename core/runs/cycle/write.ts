import { type DraftContent, draftContent, withoutInventedSlug } from '../../content/draft.ts';
import type { Candidate } from '../../gate/candidate.ts';
import { findingsToMend, type Gated, runGate } from '../../gate/gate.ts';
import { begunAt, linksWanted } from '../../gate/internal-links.ts';
import { describeLimits } from '../../gate/limits.ts';
import { GATE_ERROR, type Report, waiverAsEvidence } from '../../gate/report.ts';
import { describeStyle } from '../../gate/style.ts';
import { askRole } from '../../roles/ask.ts';
import { type MarketerTask, marketer } from '../../roles/marketer.ts';
import type { Job } from '../../workspace/lease.ts';
import { sectionText } from '../../workspace/prose.ts';
import { linkablePosts, postsForMarketer } from './earlier-posts.ts';
import { illustrate, takesNewImages } from './pictures/illustrate.ts';
import { byName, type Picture } from './pictures/picture.ts';
import { reusablePictures } from './pictures/reuse.ts';
import { withCitedPages } from './write/cited-pages.ts';
import { destinations, inheritedSlug, type Place } from './write/editions.ts';
import { withoutFileLinks } from './write/file-links.ts';
import { groundsOf, withMore } from './write/grounds.ts';
import { inRounds } from './write/rounds.ts';
import { voiceFor } from './write/voice.ts';

/** What one draft is written from. */
interface Commission
  extends Place,
    Pick<MarketerTask, 'brief' | 'evidence' | 'rules' | 'original' | 'redraft' | 'series'> {
  /** Pictures that it may use, besides those of the canonical copy and of the evidence. */
  pictures: Picture[];
  /** What is not the Marketer's to choose. */
  fixed: Partial<Pick<DraftContent, 'slug' | 'canonical' | 'series'>>;
  /** What the Reviewer said of the draft that it starts from. */
  rulings?: Report['rulings'];
}

/** Drafts and gates, round after round, until the gate passes it or the policy stops the repairs and it is held. */
export async function write(job: Job, given: Commission): Promise<Gated> {
  const grounds = given.source && translating(given.source);
  const commission = { ...given, pictures: await picturesFor(job, given), ...grounds };
  return inRounds(job, commission.suffix, (suffix, previous) => playRound(job, commission, suffix, previous));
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

/** The limits that the gate will check, worded for the Marketer. */
async function limitsOf(job: Job, { edition, fixed, canonical, precedents }: Commission): Promise<string[]> {
  const { domain } = job;
  const limits = await describeLimits(domain, edition, fixed.canonical ?? canonical?.url);
  const links = await linksWanted(job, { ...edition, precedents, begunAt: await begunAt(job, job.run) });
  if (links > 0) limits.push(`Link at least ${links} of our earlier posts.`);
  return [...limits, ...describeStyle(domain, edition.language, edition.format, precedents)];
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

async function draft(job: Job, commission: Commission): Promise<Pick<Candidate, 'content' | 'evidence'>> {
  const { edition, suffix, canonical, source, pictures, fixed, ...task } = commission;
  const { format, language } = edition;
  const { settings } = job.domain;
  const canBrowse = !job.run.offline && !source && Boolean(settings.roles.marketer?.tools?.length);
  const { reply, offered } = await askRole(job, `draft${suffix}`, marketer, {
    ...task,
    format,
    language,
    source: task.redraft ? undefined : source?.content,
    limits: await limitsOf(job, commission),
    voice: await voiceFor(job, language, source?.content),
    ownPosts: await postsForMarketer(job, commission),
    images: format === 'article' ? byName(pictures) : [],
    canPrepare: takesNewImages(edition) && settings.prepare !== undefined,
    canBrowse,
  });
  const { writing, evidence } = canBrowse
    ? await withCitedPages(job, suffix, reply, offered)
    : { writing: reply, evidence: offered };
  const { slug = inheritedSlug(commission), ...text } = withoutInventedSlug(writing);
  const content = { ...draftContent({ ...text, slug }, language, evidence), ...fixed };
  return { content: withoutFileLinks(await illustrate(job, suffix, edition, content, pictures), evidence), evidence };
}
