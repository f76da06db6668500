import type { Evidence } from '../../content/evidence.ts';
import { localDay } from '../../io/calendar.ts';
import { type BacklogItem, openItems } from '../../model/backlog.ts';
import { runStep } from '../../recovery/step.ts';
import { askRole } from '../../roles/ask.ts';
import type { Observation } from '../../roles/observer.ts';
import { strategist } from '../../roles/strategist.ts';
import type { Job } from '../../workspace/lease.ts';
import type { Assignment } from './assignment.ts';
import type { Collection } from './collect.ts';
import { postsForStrategist } from './earlier-posts.ts';
import { type Agenda, agendaOf } from './plan/agenda.ts';
import { briefOf, evidenceFor } from './plan/brief-evidence.ts';
import { chooseBriefs, Sorted } from './plan/briefs.ts';
import { type Covered, recentCoverage } from './plan/coverage.ts';
import { recordPlan } from './plan/record-plan.ts';
import { bindingRules } from './rules.ts';
import { planEditions } from './write/editions.ts';

export interface Decided extends Pick<Sorted, 'repeats'> {
  reasoning: string;
  assignments: Assignment[];
  /** All that the Strategist read. */
  offered: Evidence[];
}

interface Observed {
  reply: { observations: Observation[] };
  offered: Evidence[];
}

const MOST_BRIEFS = 20;
const MOST_RECENT_POSTS = 30;
const MOST_SETBACKS = 5;

/** The Strategist proposes; code drops the repeats, files the rest, and records that this evidence has been seen. */
export async function plan(job: Job, collection: Collection, observed: Observed): Promise<Decided> {
  const { domain } = job;
  const state = await job.journal.read();
  const backlog = openItems(state).filter(({ id }) => collection.backlog.includes(id));
  const covered = recentCoverage(state, collection.earlierPosts, job.run.startedAt);
  const earlier = await postsForStrategist(job, observed.reply.observations, observed.offered);
  const recent = covered
    .filter(({ title, pending }) => pending || !earlier.newest.some((post) => post.title === title))
    .sort((a, b) => Number(b.pending) - Number(a.pending) || b.at - a.at);
  const { rules, figures = [] } = collection;
  const { reply, offered } = await askRole(job, 'plan', strategist, {
    evidence: observed.offered,
    observations: observed.reply.observations,
    rules: await bindingRules(job, rules),
    figures,
    recent: [...new Set(recent.map((post) => describe(post, domain.timezone)))].slice(0, MOST_RECENT_POSTS),
    ...earlier,
    backlog: backlog.map((item) => briefOf(item, observed.offered)),
    planned: plannedTopics(agendaOf(domain, state, job.workspace.clock.now())),
    language: domain.settings.language,
    wanted: domain.settings.posts_per_run,
    research: domain.settings.research && { setbacks: setbacksOf(Object.values(state.backlog)) },
  });

  const sorted = await runStep(job, { name: 'file', result: Sorted, nature: 'group' }, () =>
    chooseBriefs(job, reply.briefs.slice(0, MOST_BRIEFS), offered, covered, collection.backlog),
  );
  await recordPlan(job, collection, { briefs: reply.briefs, offered, backlog, sorted });

  const { editions = planEditions(job) } = sorted;
  const assignments: Assignment[] = [];
  for (const [index, { item, languages, metrics }] of sorted.chosen.entries()) {
    const evidence = await evidenceFor(job, item, metrics, offered);
    const suffix = sorted.chosen.length > 1 ? ` ${index + 1}` : '';
    assignments.push({
      item: item.id,
      brief: briefOf(item, evidence),
      evidence,
      editions,
      languages,
      rules,
      suffix,
    });
  }
  return { reasoning: reply.reasoning, repeats: sorted.repeats, assignments, offered };
}

function setbacksOf(items: BacklogItem[]): string[] {
  return items
    .filter(({ setbacks, research }) => setbacks && research)
    .slice(-MOST_SETBACKS)
    .map(({ topic, research = [] }) => `${JSON.stringify(topic)}: ${research.join(' ')}`);
}

function plannedTopics({ due, later }: Agenda): string[] {
  const lines = [
    ...due.map(({ topic }) => `${topic} (this run)`),
    ...later.map(({ topic, on }) => `${topic} (${on ?? 'later'})`),
  ];
  return lines.slice(0, MOST_RECENT_POSTS);
}

function describe({ title, at, pending }: Covered, zone: string): string {
  return `${title} (${pending ? 'pending' : localDay(at, zone)})`;
}
