import { type DraftContent, draftContent, Writing, withoutInventedSlug } from '../../../content/draft.ts';
import type { Candidate } from '../../../gate/candidate.ts';
import { begunAt, linksWanted } from '../../../gate/internal-links.ts';
import { describeLimits } from '../../../gate/limits.ts';
import type { Report } from '../../../gate/report.ts';
import { describeStyle } from '../../../gate/style.ts';
import { askRole } from '../../../roles/ask.ts';
import { linksRule, type MarketerTask, marketer } from '../../../roles/marketer.ts';
import type { Job } from '../../../workspace/lease.ts';
import { postsForMarketer, tagsInUse } from '../earlier-posts.ts';
import { illustrate, takesNewImages } from '../pictures/illustrate.ts';
import { byName, type Picture } from '../pictures/picture.ts';
import { withCitedPages } from './cited-pages.ts';
import { inheritedSlug, type Place } from './editions.ts';
import { withoutFileLinks } from './file-links.ts';
import { voiceFor } from './voice.ts';

/** What one draft is written from. */
export interface Commission
  extends Place,
    Pick<MarketerTask, 'brief' | 'evidence' | 'rules' | 'original' | 'redraft' | 'series'> {
  /** Pictures that it may use, besides those of the canonical copy and of the evidence. */
  pictures: Picture[];
  /** What is not the Marketer's to choose. */
  fixed: Partial<Pick<DraftContent, 'slug' | 'canonical' | 'series'>>;
  /** What the Reviewer said of the draft that it starts from. */
  rulings?: Report['rulings'];
}

/** One draft by the Marketer, with its pictures, and the evidence that it was written from. */
export async function draft(job: Job, commission: Commission): Promise<Pick<Candidate, 'content' | 'evidence'>> {
  const { edition, suffix, pictures, fixed } = commission;
  const { reply, offered } = await askMarketer(job, commission);
  const { writing, evidence } = canBrowse(job, commission)
    ? await withCitedPages(job, suffix, Writing.parse(reply), offered)
    : { writing: Writing.parse(reply), evidence: offered };
  const { slug = inheritedSlug(commission), ...text } = withoutInventedSlug(writing);
  const content = { ...draftContent({ ...text, slug }, edition.language, evidence), ...fixed };
  return { content: withoutFileLinks(await illustrate(job, suffix, edition, content, pictures), evidence), evidence };
}

export async function askMarketer(job: Job, commission: Commission) {
  const { edition, suffix, canonical, source, pictures, fixed, ...task } = commission;
  const { format, language } = edition;
  return askRole(job, `draft${suffix}`, marketer, {
    ...task,
    format,
    language,
    source: task.redraft ? undefined : source?.content,
    limits: await limitsOf(job, commission),
    voice: await voiceFor(job, language, source?.content),
    ownPosts: await postsForMarketer(job, commission),
    tags: await tagsInUse(job, edition),
    images: format === 'article' ? byName(pictures) : [],
    canPrepare: takesNewImages(edition) && job.domain.settings.prepare !== undefined,
    canBrowse: canBrowse(job, commission),
  });
}

function canBrowse({ run, domain }: Job, { source }: Commission): boolean {
  return !run.offline && !source && Boolean(domain.settings.roles.marketer?.tools?.length);
}

/** The limits that the gate will check, worded for the Marketer. */
async function limitsOf(job: Job, { edition, fixed, canonical, precedents }: Commission): Promise<string[]> {
  const { domain } = job;
  const limits = await describeLimits(domain, edition, fixed.canonical ?? canonical?.url);
  const links = await linksWanted(job, { ...edition, precedents, begunAt: await begunAt(job, job.run) });
  if (links > 0) limits.push(linksRule(links));
  return [...limits, ...describeStyle(domain, edition.language, edition.format, precedents)];
}
