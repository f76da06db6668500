import { localTime } from '../io/calendar.ts';
import { dollars } from '../io/money.ts';
import type { DaemonStatus, Difference } from '../operator/daemons.ts';
import type { DomainStatus, IncidentStatus, Status } from '../operator/status.ts';
import { paintOutcome } from './run-text.ts';
import { paint } from './style.ts';
import { table } from './table.ts';

export function describeStatus(status: Status): string {
  const { healthy, daemons, differences, domains, incidents, pending } = status;
  const { today, month } = status.spend;
  const waiting = pending.map(({ id, domain, state, title }) => [`  ${id}`, domain, state, title]);
  return [
    [healthy ? paint('green', 'Healthy.') : paint('red', 'Unhealthy.'), ...describeDaemons(daemons)].join('\n'),
    differences.length > 0 &&
      `${paint('bold', 'Strategies that differ between hosts')}\n${table(undefined, differences.map(differenceRow))}`,
    pending.length > 0 && `${paint('bold', 'Waiting for you')}\n${table(undefined, waiting)}`,
    incidents.length > 0 && `${paint('bold', 'Incidents')}\n${incidents.map(describeIncident).join('\n')}`,
    table(['DOMAIN', 'LAST RUN', 'OUTCOME', 'NEXT RUN', 'BACKLOG', 'NOTES'], domains.map(domainRow)),
    ...domains.flatMap(({ failure }) => failure?.message ?? []),
    `Spent ${dollars(today.usd)} of ${dollars(today.cap_usd)} today, and ${dollars(month.usd)} of ${dollars(month.cap_usd)} this month.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function describeDaemons(daemons: DaemonStatus[]): string[] {
  if (daemons.length === 0) return ['No daemon has run here. To keep the schedules: harness-ops daemon'];
  return daemons.map(({ host, pid, state, since }) => {
    const when = `${localTime(Date.parse(since), 'UTC')} UTC`;
    const it = `The daemon on ${host}`;
    return {
      running: `${it} has been running since ${when} (process ${pid}).`,
      stopped: `${it} was stopped at ${when}.`,
      dead: paint('red', `${it} has died (process ${pid}). Read the end of its log, and start it again.`),
      hung: paint('red', `${it} has hung since ${when}. End process ${pid}, and start it again.`),
    }[state];
  });
}

function differenceRow({ domain, hosts }: Difference): string[] {
  return [`  ${domain}`, ...hosts.map(({ host, strategy }) => `${host}: ${strategy ?? 'missing'}`)];
}

function domainRow({
  name,
  failure,
  paused,
  working,
  last_run,
  next_run,
  timezone = 'UTC',
  backlog,
  libraries = [],
}: DomainStatus) {
  const when = (time: string | undefined) => (time ? localTime(Date.parse(time), timezone) : '-');
  const notes = [
    failure && paint('red', `cannot be read (${failure.class})`),
    paused && 'paused',
    working && 'working now',
    last_run?.late && 'ran late',
    ...libraries.map((library) => `${library.unused} unused in ${library.name}`),
  ];
  const outcome = last_run ? paintOutcome(last_run.outcome) : '-';
  return [name, when(last_run?.at), outcome, when(next_run), String(backlog ?? '-'), notes.filter(Boolean).join(', ')];
}

function describeIncident(incident: IncidentStatus): string {
  const { domains, step, message, did, fix, next, since } = incident;
  const details = [message, did, fix, `Next: ${next}`].filter(Boolean).join('\n').replaceAll(/^/gm, '    ');
  return `  ${[domains.join(', '), step].filter(Boolean).join(': ')} (${incident.class}), since ${since}\n${details}`;
}
