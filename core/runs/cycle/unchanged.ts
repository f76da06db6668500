// With `research`, a run with no news still asks the Strategist for a topic. This skips the call while nothing has changed.
import { localDay } from '../../io/calendar.ts';
import { DAY } from '../../io/clock.ts';
import { sha256 } from '../../io/hash.ts';
import type { Ending } from '../../model/runs.ts';
import { standingBrief } from '../../roles/role.ts';
import type { Job } from '../../workspace/lease.ts';
import type { Collection } from './collect.ts';
import { postsForStrategist } from './earlier-posts.ts';
import { agendaOf } from './plan/agenda.ts';
import { recentCoverage } from './plan/coverage.ts';

/** Just under a week, so that the same slot a week later asks again, even if the last run began late. */
const STANDS_FOR = 6.5 * DAY;

/**
 * A hash of what the Strategist goes by, apart from news. The date and the metrics are left out, since they differ every
 * day: `STANDS_FOR` allows for those.
 */
export async function basisOf(job: Job, { rules, earlierPosts }: Collection): Promise<string> {
  const { research, roles, language } = job.domain.settings;
  const state = await job.journal.read();
  const basis = [
    [job.prose, research, roles, language, await standingBrief(job.workspace.root, 'strategist')],
    rules.map(({ identity }) => identity),
    recentCoverage(state, earlierPosts, job.run.startedAt).map(({ title, pending }) => [title, pending]),
    (await postsForStrategist(job, [], [])).newest,
    agendaOf(job.domain, state, job.run.startedAt).later.map(({ id, on }) => [id, on]),
  ];
  return sha256(JSON.stringify(basis)).slice(0, 16);
}

/** The end of a run that has only research to do, if the Strategist has lately turned that down on the same basis. */
export async function skipIfUnchanged(job: Job, collection: Collection): Promise<Ending | undefined> {
  if (!collection.onlyResearch || job.run.steps.observe || job.run.steps.plan) return undefined;
  const { declined } = (await job.journal.read()).progress ?? {};
  const age = job.run.startedAt - (declined?.at ?? 0);
  if (!declined || age < 0 || age >= STANDS_FOR || declined.basis !== (await basisOf(job, collection)))
    return undefined;
  const day = localDay(declined.at, job.domain.timezone);
  return {
    ending: 'skipped',
    reason: `Nothing has changed since the Strategist chose to write nothing on ${day}. It is asked again a week from then.`,
  };
}
