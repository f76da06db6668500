import type { Item } from '../../../content/evidence.ts';
import { addDays, localDay } from '../../../io/calendar.ts';
import { digest, recentFigures } from '../../../metrics/digest.ts';
import type { MeasuredPost, Measurements } from '../../../metrics/posts.ts';
import { evaluateRules, type RuleStatus } from '../../../metrics/rules/streaks.ts';
import { REPEAT_WINDOW } from '../../../model/backlog.ts';
import type { SourceReport } from '../../../model/evidence.ts';
import { type Notice, queued } from '../../../model/outbox.ts';
import { workspaceJournal } from '../../../recovery/runtime.ts';
import type { Job } from '../../../workspace/lease.ts';
import { measurementsOf, readMetrics, recordMetrics } from './read-metrics.ts';

interface Measured {
  evidence: Item[];
  figures: string[];
  rules: RuleStatus[];
  /** The recent posts that the channels' accounts had before harness-ops first posted there. */
  earlierPosts: MeasuredPost[];
  /** One for each reading, so that three failures in a row become an incident. */
  reports: SourceReport[];
}

/** Reads the metrics, evaluates the rules, and tells the operator of each that has fired or has no data. */
export async function measure(job: Job): Promise<Measured> {
  const reports = await readMetrics(job);
  const measurements = await measurementsOf(job.workspace, job.domain);
  const { statuses, entries } = evaluateRules(measurements, job.domain.rules);
  await recordMetrics(job, entries);
  const raised = statuses.filter((status) => isNewlyRaised(measurements, status));
  for (const notice of raised.map((status) => ruleNotice(job.domain.name, status)))
    await workspaceJournal(job.workspace).transact((state) => queued(state, notice));

  const { posts: ours } = await job.journal.read();
  const earlierPosts = measurements.posts.filter(
    ({ id, publishedAt }) => !ours[id] && measurements.now - publishedAt <= REPEAT_WINDOW,
  );
  return {
    evidence: digest(measurements),
    figures: recentFigures(measurements),
    rules: statuses,
    earlierPosts,
    reports,
  };
}

/** The outbox forgets old keys, so a rule that stays fired is announced for 60 days only, or it would be sent twice. */
function isNewlyRaised({ now, timezone }: Measurements, { state, raisedOn = '' }: RuleStatus): boolean {
  return (state === 'fired' || state === 'starved') && raisedOn >= addDays(localDay(now, timezone), -60);
}

function ruleNotice(domain: string, { name, state, since, text, then }: RuleStatus): Notice {
  const [title, consequence] =
    state === 'fired'
      ? [`${domain}: the rule ${name} has fired`, `The Strategist and the Marketer are now bound by it: ${then}`]
      : [`${domain}: the rule ${name} has no data`, 'It cannot fire until its channel has posts and figures.'];
  const body = [text, '', consequence].join('\n');
  return {
    key: `rule:${domain}:${name}:${state}:${since}`,
    level: 'info',
    domain,
    title,
    body,
    next: [{ action: 'rules', id: domain }],
  };
}
