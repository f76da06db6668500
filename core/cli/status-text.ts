import { localTime } from '../io/calendar.ts';
import { dollars } from '../io/money.ts';
import type { DomainStatus, IncidentStatus, Status } from '../operator/status.ts';
import { paintOutcome } from './run-text.ts';
import { paint } from './style.ts';
import { table } from './table.ts';

export function describeStatus({ healthy, domains, incidents, pending, spend: { today, month } }: Status): string {
  const waiting = pending.map(({ id, domain, state, title }) => [`  ${id}`, domain, state, title]);
  return [
    healthy ? paint('green', 'Healthy.') : paint('red', 'Unhealthy.'),
    pending.length > 0 && `${paint('bold', 'Waiting for you')}\n${table(undefined, waiting)}`,
    incidents.length > 0 && `${paint('bold', 'Incidents')}\n${incidents.map(describeIncident).join('\n')}`,
    table(['DOMAIN', 'LAST RUN', 'OUTCOME', 'NEXT RUN', 'BACKLOG', 'NOTES'], domains.map(domainRow)),
    ...domains.flatMap(({ failure }) => failure?.message ?? []),
    `Spent ${dollars(today.usd)} of ${dollars(today.cap_usd)} today, and ${dollars(month.usd)} of ${dollars(month.cap_usd)} this month.`,
  ]
    .filter(Boolean)
    .join('\n\n');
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
