import * as z from 'zod';
import { type DraftContent, isPublic } from '../../../content/draft.ts';
import type { Candidate } from '../../../gate/candidate.ts';
import type { Gated } from '../../../gate/gate.ts';
import { ADDRESS_TO_COME, rehearse } from '../../../gate/limits.ts';
import { precedentsOf } from '../../../gate/precedents.ts';
import { openDraft } from '../../../gate/stored.ts';
import type { DomainState } from '../../../model/domain.ts';
import { type Draft, isSameEdition, leads, type PlannedEditions, pointsTo, postsOf } from '../../../model/drafts.ts';
import { runStep } from '../../../recovery/step.ts';
import type { Job } from '../../../workspace/lease.ts';
import { channelsOf, type Edition, editionsOf } from '../../../workspace/wiring.ts';

/** Where a draft will go. `canonical` is absent for the edition that holds the canonical copy. */
export interface Place extends Pick<Candidate, 'precedents'> {
  edition: Edition;
  /** Added to the names of its steps, to keep them apart from those of the run's other drafts. */
  suffix: string;
  /** The canonical copy's address, as far as it is known, and its images. */
  canonical?: { url?: string; assets: DraftContent['assets'] };
  /** The edition that has passed the gate, where this one is its translation. */
  source?: Gated;
}

/** One edition as it came out of the gate. */
export interface Drafted extends Pick<Draft, 'owed'> {
  edition: Edition;
  gated: Gated;
}

interface Plan {
  suffix: string;
  editions: PlannedEditions;
  /** Only these are written. */
  languages?: string[];
  /** The editions that an earlier run wrote. */
  earlier?: Drafted[];
}

export function planEditions({ workspace, domain }: Job): PlannedEditions {
  return editionsOf(workspace, domain).map(({ format, language }) => ({ format, language }));
}

/**
 * One draft for each planned edition, for the channels that it has now. The first is the canonical one. Articles come
 * before the short posts that link them. If the edition that the others are written from is blocked, they are `owed`.
 * If `make` gives no draft, no further edition is written.
 */
export async function inEachEdition(
  job: Job,
  { suffix, editions, languages, earlier = [] }: Plan,
  make: (place: Place) => Promise<Gated | undefined>,
): Promise<Drafted[]> {
  const current = editionsOf(job.workspace, job.domain);
  const wanted = editions
    .filter(({ language }) => languages?.includes(language) ?? true)
    .flatMap((planned) => current.find((it) => isSameEdition(it, planned)) ?? []);
  const isLate = (edition: Edition) => Number(edition.format === 'short' && edition !== wanted[0]);
  const drafts = [...earlier];
  for (const edition of wanted.toSorted((a, b) => isLate(a) - isLate(b))) {
    const { format, language } = edition;
    const own = editions.length + earlier.length > 1 ? `${suffix} ${language} ${format}` : suffix;
    const first = drafts.find((it) => it.edition.format === 'article') ?? drafts[0];
    const followed = first && (await follows(job, own)) ? first : undefined;
    if (followed?.gated.version.blocked) {
      followed.owed = [...(followed.owed ?? []), { format, language }];
      continue;
    }
    const isTranslation = followed?.edition.language !== language && followed?.edition.format === format;
    const source = isTranslation ? followed.gated : undefined;
    const canonical = await canonicalFor(job, edition, drafts);
    const precedents = source && [source.content];
    const gated = await make({ edition, suffix: own, canonical, source, precedents });
    if (!gated) break;
    drafts.push({ edition, gated });
  }
  return drafts.slice(earlier.length);
}

/**
 * Whether this edition is written from the first one. It is not if 0.1.0 had already begun to draft it on its own:
 * that run goes on as it began, so that nothing is paid for twice.
 */
function follows(job: Job, suffix: string): Promise<boolean> {
  const spec = { name: `follow${suffix}`, result: z.boolean(), nature: 'group' } as const;
  return runStep(job, spec, async () => !(`draft${suffix}` in job.run.steps));
}

async function canonicalFor(job: Job, edition: Edition, drafts: Drafted[]): Promise<Place['canonical']> {
  const lead = drafts.find((it) => leads(it.edition, edition)) ?? drafts[0];
  if (!lead) return undefined;
  const { content } = lead.gated;
  const url = pointsTo(edition, lead.edition) ? await expectedAddress(job, lead.edition, content) : undefined;
  return { url, assets: content.assets };
}

/** The place of a draft that has its posts already. */
export async function placeOf({ workspace, domain, artifacts }: Job, state: DomainState, draft: Draft): Promise<Place> {
  const posts = postsOf(state, draft).filter(({ closed }) => !closed);
  const channels = channelsOf(workspace, domain).filter(({ name }) => posts.some(({ channel }) => channel === name));
  const precedents = await precedentsOf(artifacts, state, draft);
  const place = { edition: { format: draft.format, language: draft.language, channels }, suffix: '', precedents };
  const original = state.posts[posts[0]?.after ?? ''];
  const source = state.drafts[original?.draft ?? ''];
  if (!original || !source) return place;
  const { assets } = (await openDraft(artifacts, source.published ?? source.version)).content;
  const url = original.delivery ? original.delivery.receipt.url : ADDRESS_TO_COME;
  return { ...place, canonical: { url: isPublic(url) && pointsTo(draft, source) ? url : undefined, assets } };
}

/** The slug of a translation that names none is that of its source, since its own title may give none. */
export function inheritedSlug({ precedents }: Place): string | undefined {
  return precedents?.at(-1)?.slug;
}

/** What the gate needs to know about where a draft will go. */
export function destinations({
  edition,
  canonical,
  precedents,
}: Place): Pick<Candidate, 'channels' | 'canonical' | 'canonicalImages' | 'precedents'> {
  const canonicalImages = canonical?.assets.map(({ name }) => name);
  return { channels: edition.channels, canonical: canonical?.url, canonicalImages, precedents };
}

async function expectedAddress({ domain }: Job, { channels: [first] }: Edition, content: DraftContent) {
  if (!first?.address) return ADDRESS_TO_COME;
  const address = first.address(await rehearse(domain, first, content));
  return isPublic(address) ? address : undefined;
}
