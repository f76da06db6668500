// Which posts of the archive each role is shown. The numbers are fixed, so a prompt does not grow with the archive.

import { type ArchivedPost, archiveOf, articleChannels } from '../../archive/archive.ts';
import { editionIn } from '../../archive/editions.ts';
import { described, search } from '../../archive/related.ts';
import { type Evidence, isStanding } from '../../content/evidence.ts';
import { ownLinksIn } from '../../gate/own-posts.ts';
import type { Observation } from '../../roles/observer.ts';
import type { Brief } from '../../roles/strategist.ts';
import type { Job } from '../../workspace/lease.ts';
import type { Place } from './write/editions.ts';

/** A writer that must link needs more to choose from, or it bends a sentence to fit the nearest. */
const MOST = { observer: 3, strategist: 5, newest: 8, marketer: 6, whoMustLink: 15, tags: 50 };
const OPENING = 300;

export async function postsForObserver(job: Job, evidence: Evidence[]) {
  const related = search(await archiveOf(job), firstLanguage(job), subjectsOf(evidence));
  return described(job, related.slice(0, MOST.observer));
}

export async function postsForStrategist(job: Job, observations: Observation[], evidence: Evidence[]) {
  const [archive, language] = [await archiveOf(job), firstLanguage(job)];
  const newest = archive.filter((post) => post.language === language).slice(0, MOST.newest);
  const about = [...observations.map(({ text }) => text), subjectsOf(evidence)].join('\n');
  const related = search(archive, language, about).filter((post) => !newest.includes(post));
  return { newest: await described(job, newest), related: await described(job, related.slice(0, MOST.strategist)) };
}

/**
 * The posts that an article may link, in its own language. A brief in another language may share no word with them, so
 * the translations of the posts that it does find count too, and the newest make up the number.
 */
export async function postsForMarketer(job: Job, { edition, source, brief, evidence }: Article) {
  const { format, language } = edition;
  if (format !== 'article') return [];
  const archive = await archiveOf(job);
  const linkable = await linkablePosts(job, language);
  const about = [
    brief.topic,
    ...evidence.flatMap(({ id, text }) => (brief.evidence.includes(id) ? text : [])),
    brief.angle,
  ].join('\n');
  const related = search(linkable, language, about);
  const linked = source ? (await ownLinksIn(job, source.content)).flatMap(({ post }) => post ?? []) : [];
  const abroad =
    language === firstLanguage(job) ? [] : search(archive, firstLanguage(job), about).slice(0, MOST.marketer / 2);
  const translations = [...linked, ...abroad].flatMap((post) => editionIn(language, linkable, post) ?? []);
  const wanted = job.domain.settings.style?.internal_links;
  const most = wanted ? Math.max(MOST.whoMustLink, wanted) : MOST.marketer;
  return described(job, [...new Set([...translations, ...related, ...linkable])].slice(0, most));
}

/** The tags of the posts in an edition's language, the most used first. A synonym would give the site a second tag page. */
export async function tagsInUse(job: Job, { format, language }: Place['edition']): Promise<string[]> {
  if (format !== 'article') return [];
  const uses = new Map<string, number>();
  for (const post of await archiveOf(job))
    if (post.language === language) for (const tag of post.tags ?? []) uses.set(tag, (uses.get(tag) ?? 0) + 1);
  return [...uses]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST.tags)
    .map(([tag]) => tag);
}

interface Article extends Pick<Place, 'edition' | 'source'> {
  brief: Brief;
  evidence: Evidence[];
}

/** The posts in a language that have an address, but for the one that the run is updating. */
export async function linkablePosts(job: Job, language: string): Promise<ArchivedPost[]> {
  const { drafts } = await job.journal.read();
  const itself = drafts[job.run.draft ?? '']?.published?.hash;
  return (await archiveOf(job)).filter(
    (it) => it.language === language && it.urls[0] && !(itself && it.hash === itself),
  );
}

function firstLanguage(job: Job): string {
  return articleChannels(job)[0]?.language ?? job.domain.settings.language;
}

/** The titles come first, since a long query is cut. */
function subjectsOf(evidence: Evidence[]): string {
  const items = evidence.filter((item) => !isStanding(item));
  return [...items.map(({ title = '' }) => title), ...items.map(({ text }) => text.slice(0, OPENING))].join('\n');
}
