import { type Collected, fitting, isStanding, labelled, textIdentity } from '../../content/evidence.ts';
import { withoutHidden } from '../../content/hidden.ts';
import { holdsCredential, webAddress, withoutTracking } from '../../content/links.ts';
import { withoutPrivateDetails } from '../../gate/checks/privacy.ts';
import { isPrivateHost } from '../../io/addresses.ts';
import { redact } from '../../io/secrets.ts';
import { clipped } from '../../io/words.ts';
import { askRole } from '../../roles/ask.ts';
import { researcher } from '../../roles/researcher.ts';
import type { Job } from '../../workspace/lease.ts';
import { sectionText } from '../../workspace/prose.ts';
import type { ResearchSettings } from '../../workspace/research-settings.ts';
import type { Assignment } from './assignment.ts';
import { fetchStep, partsThatFit } from './collect/fetched.ts';
import { evidenceBytes } from './collect/offer.ts';
import { isCopyOf, setBack, supply } from './plan/topic-evidence.ts';

/** In characters. A page with less than a sentence says "Loading…" or the like. */
const SHORTEST_PAGE = 50;
const LONGEST_REASON = 600;

/** The assignment with the pages that answer its questions, if it has any. Nothing if its topic was set back. */
export async function researched(job: Job, assignment: Assignment): Promise<Assignment | undefined> {
  const { item, brief, evidence } = assignment;
  const questions = brief.research ?? [];
  if (questions.length === 0) return assignment;
  const settings = job.domain.settings.research;
  const unresearched = { ...assignment, brief: { ...brief, research: undefined } };
  if (!settings && brief.evidence.length > 0) return unresearched;

  const { pages, faults } = settings
    ? await readPages(job, assignment.suffix, await findAddresses(job, assignment, settings), settings.pages)
    : { pages: [], faults: ['The strategy does not set research.'] };
  const own = evidence.filter(({ id }) => brief.evidence.includes(id));
  if (pages.length === 0) {
    // The operator's address is enough, whatever questions the Strategist added, unless an earlier run found it wanting.
    const wasWanting = (await job.journal.read()).backlog[item]?.research !== undefined;
    if (!wasWanting && own.some(({ fetched }) => fetched?.by === 'operator')) return unresearched;
    return setBackResearch(job, assignment, [...new Set(faults)].join(' ') || 'The Researcher named no page.');
  }

  const found = labelled(partsThatFit(job.domain, pages, [brief.topic, ...questions].join(' '), own), evidence);
  await supply(job, item, found);
  const others = evidence.filter((other) => !isStanding(other) && !isCopyOf(found, other));
  const given = fitting([...found, ...others], evidenceBytes(job.domain));
  const carrying = given.filter((it) => found.includes(it) || own.includes(it)).map(({ id }) => id);
  return {
    ...assignment,
    brief: { ...brief, evidence: carrying },
    evidence: [...given, ...evidence.filter(isStanding)],
  };
}

/** The topic keeps its questions, or the next run would write it from what has just been found wanting. */
export async function setBackResearch(job: Job, { item, brief }: Assignment, why: string): Promise<undefined> {
  await setBack(job, item, clipped(`Research found too little. ${why}`, LONGEST_REASON), brief.research);
}

/** Whatever the Researcher is told may end up in a search query, so it is given no evidence and nothing private. */
async function findAddresses(job: Job, { brief, suffix }: Assignment, settings: ResearchSettings) {
  const cleared = (text: string) => withoutPrivateDetails(redact(withoutHidden(text)));
  const isPublic = (host: string) => !isPrivateHost(new URL(`http://${host}`).hostname);
  const { reply } = await askRole(job, `research${suffix}`, researcher, {
    evidence: [],
    brief: `${cleared(brief.topic)}\n${cleared(brief.angle)}`,
    questions: (brief.research ?? []).map(cleared),
    guidance: cleared(sectionText(job.prose, 'researcher') ?? ''),
    wanted: settings.pages,
    allow: settings.allow.filter(isPublic),
    deny: settings.deny.filter(isPublic),
  });
  const addresses = reply.pages.flatMap(({ url }) => webAddress(url) ?? []).filter((url) => !holdsCredential(url));
  return [...new Set(addresses.map((url) => withoutTracking(url.replace(/#.*/, ''))))];
}

/** The first `wanted` pages that can be read, from at most three times as many addresses, and why the others were not. */
async function readPages(job: Job, suffix: string, addresses: string[], wanted: number) {
  const pages = new Map<string, Collected[]>();
  const faults: string[] = [];
  for (const [index, url] of addresses.slice(0, 3 * wanted).entries()) {
    if (pages.size === wanted) break;
    const page = await fetchStep(job, `page ${index + 1} of research${suffix}`, { url, by: 'researcher' });
    if ('failure' in page) faults.push(page.failure.message);
    else if (page.value.map(({ text }) => text).join('').length < SHORTEST_PAGE)
      faults.push(`The page at ${new URL(url).host} has almost no text.`);
    else {
      // The same text at a second address is no second source.
      const text = page.value.map(textIdentity).join();
      if (!pages.has(text)) pages.set(text, page.value);
    }
  }
  return { pages: [...pages.values()], faults };
}
