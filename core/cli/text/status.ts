import { localTime } from '../../io/calendar.ts';
import { type Difference, describeDaemon, isFailing } from '../../notices/health/daemons.ts';
import type { Problem } from '../../notices/health/health.ts';
import type { DomainStatus, Status } from '../../operator/views/status.ts';
import { describeSpend, remarksOn } from '../../operator/views/status-wording.ts';
import { paintOutcome } from './run.ts';
import { paint } from './style.ts';
import { table } from './table.ts';

const COLUMNS = ['DOMAIN', 'LAST RUN', 'OUTCOME', 'NEXT RUN', 'BACKLOG', 'NOTES'];

export function describeStatus(status: Status): string {
  const { healthy, differences, domains, problems, pending, timezone } = status;
  const waiting = pending.map(({ id, domain, state, title }) => [`  ${id}`, domain, state, title]);
  const rows = domains.map((domain) => domainRow(domain, timezone));
  return [
    [healthy ? paint('green', 'Healthy.') : paint('red', 'Unhealthy.'), ...describeDaemons(status)].join('\n'),
    differences.length > 0 &&
      `${paint('bold', 'Strategies that differ between hosts')}\n${table(undefined, differences.map(differenceRow))}`,
    pending.length > 0 && `${paint('bold', 'Waiting for you')}\n${table(undefined, waiting)}`,
    problems.length > 0 &&
      [paint('bold', 'Incidents'), ...problems.map((problem) => describeProblem(problem, timezone))].join('\n'),
    rows.length > 0 ? table(COLUMNS, rows) : 'There is no domain. Make one with: harness-ops init blog',
    describeSpend(status),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function describeDaemons({ daemons, timezone }: Status): string[] {
  const lines = daemons.filter((daemon) => !isFailing(daemon)).map((daemon) => describeDaemon(daemon, timezone));
  const isIdle = daemons.every(({ state }) => state === 'stopped');
  return isIdle ? [...lines, 'No daemon is running. To keep the schedules: harness-ops daemon'] : lines;
}

function differenceRow({ domain, hosts }: Difference): string[] {
  return [`  ${domain}`, ...hosts.map(({ host, strategy }) => `${host}: ${strategy ?? 'missing'}`)];
}

function domainRow(domain: DomainStatus, zone: string): string[] {
  const { name, last_run, next_run, timezone = zone, backlog = '-' } = domain;
  const when = (time: string | undefined) => (time ? localTime(Date.parse(time), timezone) : '-');
  const outcome = last_run ? paintOutcome(last_run) : '-';
  return [name, when(last_run?.at), outcome, when(next_run), String(backlog), remarksOn(domain, zone).join(', ')];
}

function describeProblem(problem: Problem, zone: string): string {
  const { domains, step, title, message, did, fix, next, since } = problem;
  const where = [domains.join(', '), title ?? `${step} (${problem.class})`].filter(Boolean).join(': ');
  const details = [message, did, fix, `Next: ${next}`].filter(Boolean).join('\n').replaceAll(/^/gm, '    ');
  return `  ${where}, since ${localTime(Date.parse(since), zone)}\n${details}`;
}
