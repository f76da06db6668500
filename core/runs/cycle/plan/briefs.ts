import * as z from 'zod';
import { type ArchivedPost, archiveOf } from '../../../archive/archive.ts';
import { type Collected, type Evidence, fitting, isStanding, withoutDuplicates } from '../../../content/evidence.ts';
import { derivedId } from '../../../io/hash.ts';
import { type BacklogItem, Filed } from '../../../model/backlog.ts';
import { PlannedEditions } from '../../../model/drafts.ts';
import type { Brief } from '../../../roles/strategist.ts';
import { putJson } from '../../../store/json-artifacts.ts';
import type { Job } from '../../../workspace/lease.ts';
import { inFull } from '../collect/library.ts';
import { evidenceBytes } from '../collect/offer.ts';
import { planEditions } from '../write/editions.ts';
import { agendaOf, MOST_BACKLOG_ITEMS } from './agenda.ts';
import { type Covered, repeatedIn } from './coverage.ts';
import { isRepeat, type Subject, versionsIn } from './repeats.ts';
import { evidenceOf } from './topic-evidence.ts';

const MOST_QUESTIONS = 8;

/**
 * What code made of the Strategist's briefs. `languages` are those in which a chosen item is not a repeat, and
 * `metrics` are the labels of those that its brief names.
 */
export const Sorted = z.object({
  filed: z.array(Filed),
  chosen: z.array(z.object({ item: Filed, languages: z.array(z.string()), metrics: z.array(z.string()).optional() })),
  repeats: z.array(z.object({ topic: z.string(), of: z.string() })),
  /** Absent in a run that 0.1.0 planned. */
  editions: PlannedEditions.optional(),
});
export type Sorted = z.infer<typeof Sorted>;

/**
 * Drops the repeats, matches briefs to the open backlog, files the rest, and chooses those that go on now.
 * What the operator has planned comes first, and is never taken for a repeat: the parts of a series sound alike.
 */
export async function chooseBriefs(
  job: Job,
  briefs: Brief[],
  offered: Evidence[],
  covered: Covered[],
  onOffer: string[],
): Promise<Sorted> {
  const agenda = agendaOf(job.domain, await job.journal.read(), job.workspace.clock.now());
  // Only an item that was on offer is known to have its pages, or a way to get them.
  const isReady = ({ id, urls, research }: Filed) => onOffer.includes(id) || !(urls ?? research);
  const due = agenda.due.filter(isReady).slice(0, MOST_BACKLOG_ITEMS);
  const free = agenda.free.filter(isReady);
  const open = [...agenda.due, ...agenda.free, ...agenda.later];
  const archive = await archiveOf(job);
  const editions = planEditions(job);
  const languages = [...new Set(editions.map(({ language }) => language))];
  const chosen = due.map((item) => ({ item: Filed.parse(item), languages }));
  const sorted: Sorted = { filed: [], chosen, repeats: [], editions };
  /** Chooses an item unless it is a repeat, and returns whether it did. */
  const consider = (item: Filed, labels: string[] = []) => {
    const metrics = offered.flatMap(({ id, kind }) => (kind === 'metric' && labels.includes(id) ? id : []));
    const { unwritten, repeated } = novelty(item, languages, covered, archive);
    const twin = sorted.chosen.find(({ item: other }) => isTwin(item, other));
    const of = twin?.item.topic ?? repeated;
    if (of === undefined) sorted.chosen.push({ item, languages: unwritten, metrics });
    else sorted.repeats.push({ topic: item.topic, of });
    return of === undefined;
  };
  for (const [index, brief] of briefs.entries()) {
    const item = await asItem(job, derivedId('b', job.id, String(index)), brief, offered);
    const known = matchIn(open, item);
    const research = item.research ?? known?.research;
    const planned = chosen.find((it) => it.item.id === known?.id);
    if (planned) planned.item.research = research;
    if (known && !free.includes(known)) {
      if (!due.includes(known)) sorted.repeats.push({ topic: item.topic, of: known.topic });
      continue;
    }
    const picked = known ? { ...(await sharpened(job, Filed.parse(known), item)), research } : item;
    if (consider(picked, brief.evidence) && !known) sorted.filed.push(item);
  }
  // A dated topic cannot wait for the next run, so `posts_per_run` does not hold it back.
  const usual = Math.min(Math.max(briefs.length, sorted.chosen.length), job.domain.settings.posts_per_run);
  const wanted = Math.max(usual, due.filter(({ on }) => on).length);
  // Briefs that were dropped as repeats are replaced from the backlog.
  for (const item of free) {
    if (sorted.chosen.length < wanted && !sorted.chosen.some((it) => it.item.id === item.id))
      consider(Filed.parse(item));
  }
  return { ...sorted, chosen: sorted.chosen.slice(0, wanted) };
}

/** Those of `languages` in which no post covers an item. If there is none, `repeated` is the title of a post that does. */
function novelty(item: Filed, languages: string[], covered: Covered[], archive: ArchivedPost[]) {
  const recent = covered.filter(({ subjects }) => subjects.some((subject) => isRepeat(subjectOf(item), subject)));
  const same = [...recent, ...repeatedIn(archive, subjectOf(item))];
  const taken = [...same.map(({ language }) => language), ...recent.flatMap(({ owed = [] }) => owed)];
  const isNew = (language: string) => !taken.includes(language);
  // A post that is known by its title alone stands for its translations too, whose titles share no word with the brief.
  const isOld = !languages.slice(0, 1).every(isNew) && !recent.some(({ hasTopic }) => hasTopic);
  // A link may come with any words, such as "write this up", so they do not tell what it repeats.
  const unwritten = item.urls ? languages : isOld ? [] : languages.filter(isNew);
  return { unwritten, repeated: unwritten.length === 0 ? same[0]?.title : undefined };
}

/** Whether an item repeats one that this run has chosen already. */
function isTwin(item: Filed, chosen: Filed): boolean {
  return item.urls ? chosen.id === item.id : isRepeat(subjectOf(item), subjectOf(chosen));
}

/** The open item that a brief means. One that rests on the operator's pages alone means their topic, in any words. */
function matchIn(open: BacklogItem[], brief: Filed): BacklogItem | undefined {
  const isOnItsPages = ({ urls, cites }: Filed) =>
    urls && brief.cites.length > 0 && brief.cites.every((it) => cites.includes(it));
  return (
    open.find(({ topic }) => topic === brief.topic) ??
    open.find((it) => isRepeat(subjectOf(brief), subjectOf(it))) ??
    open.find(isOnItsPages)
  );
}

/**
 * A brief as a backlog item, with a copy of its evidence. Facts and metrics are left out: every run reads those anew.
 */
export async function asItem(
  job: Job,
  id: string,
  { topic, angle, evidence: labels, research = [] }: Brief,
  offered: Evidence[],
): Promise<Filed> {
  const named = [...new Set(labels)].flatMap((label) => offered.find((it) => it.id === label && !isStanding(it)) ?? []);
  const grounds = await restingOn(job, await Promise.all(named.map((item) => inFull(job, item))));
  // An adaptation rests on what its original did.
  const questions = named.some(({ post }) => post) ? [] : research.filter((it) => it.trim()).slice(0, MOST_QUESTIONS);
  return { id, topic, angle, ...grounds, research: questions.length > 0 ? questions : undefined };
}

/** A backlog item that a brief has picked: with that brief's angle, and the evidence of both. */
async function sharpened(job: Job, known: Filed, picked: Filed): Promise<Filed> {
  const both = withoutDuplicates([...(await evidenceOf(job, known)), ...(await evidenceOf(job, picked))]);
  const { evidence, cites, versions } = await restingOn(job, both);
  const angle = picked.angle.trim() || known.angle;
  return { ...known, angle, evidence, cites, versions: [...new Set([...known.versions, ...versions])] };
}

async function restingOn(job: Job, items: Collected[]): Promise<Pick<Filed, 'evidence' | 'cites' | 'versions'>> {
  // A draft has one canonical address, so it adapts one post. Any other is left for a later run.
  const adapted = items.find(({ post }) => post);
  const cited = adapted ? [adapted, ...items.filter(({ post }) => !post)] : items;
  const evidence = fitting(cited, evidenceBytes(job.domain));
  return {
    evidence: await putJson(job.artifacts, evidence),
    cites: evidence.map(({ identity }) => identity),
    versions: versionsIn(evidence.map(({ title, text }) => title ?? text.slice(0, 200)).join(' ')),
  };
}

function subjectOf({ topic, cites, versions }: Filed): Subject {
  return { text: topic, cites, versions };
}
