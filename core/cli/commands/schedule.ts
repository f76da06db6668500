import { realpathSync } from 'node:fs';
import * as z from 'zod';
import { pm2File, systemdUnit } from '../../daemon/service.ts';
import { comingSlots, readFrom } from '../../engine/timetable.ts';
import { localTime } from '../../io/calendar.ts';
import { systemClock } from '../../io/clock.ts';
import { pauseDomains, resumeDomains } from '../../operator/actions/pause.ts';
import { calendarOf, USUAL_DAYS } from '../../operator/views/calendar.ts';
import { command, count } from '../command.ts';
import { describeCalendar } from '../text/calendar.ts';
import { paint } from '../text/style.ts';

const schedule = command({
  usage: 'schedule <domain>',
  summary: "list a domain's next slots",
  example: 'schedule blog --from 2027-03-13 --count 3',
  options: {
    '--from <time>': "list the slots after this date or time, in the domain's zone unless it names one (default: now)",
    '--count <n>': 'how many (default: 5)',
  },
  input: z.object({
    domain: z.string(),
    from: z.string().default('now'),
    count: z.coerce.number('expected a whole number').int('expected a whole number').min(1).max(10_000).default(5),
  }),
  async run({ domain: name, from, count }, session) {
    const domain = await session.domain(name);
    const slots = comingSlots(domain, readFrom(from, domain.timezone, systemClock.now()), count);
    const line = (slot: string) =>
      `${localTime(Date.parse(slot), domain.timezone)} ${domain.timezone}  ${paint('dim', slot)}`;
    return { json: { slots }, text: slots.map(line).join('\n') };
  },
});

const calendar = command({
  usage: 'calendar [domain]',
  summary: "list the coming runs, the dated topics and the scheduled posts, in each domain's time zone",
  example: 'calendar blog --days 30',
  options: { '--days <n>': `for how many days runs are listed (default: ${USUAL_DAYS})` },
  input: z.object({ domain: z.string().optional(), days: count(USUAL_DAYS).pipe(z.number().max(366)) }),
  async run({ domain, days }, session) {
    if (domain) await session.domain(domain);
    const { entries, unreadable } = await calendarOf(await session.view(), domain, days);
    const complaint = unreadable.map(({ domain, failure }) => `${domain} is left out: ${failure.message}`).join('\n');
    return { json: { entries }, text: describeCalendar(entries), ...(complaint && { complaint, code: 1 }) };
  },
});

const domains = z.object({ domain: z.array(z.string()) });

const pause = command({
  usage: 'pause [domain...]',
  summary: 'have the daemon start no run and send no post (default: for every domain)',
  example: 'pause blog',
  input: domains,
  async run({ domain }, session) {
    const paused = await pauseDomains(await session.act(), domain, session.decider.by);
    return {
      json: { paused },
      text: `Paused ${listed(paused)}. To go on: ${['harness-ops resume', ...domain].join(' ')}`,
    };
  },
});

const resume = command({
  usage: 'resume [domain...]',
  summary: 'undo pause, and try at once whatever a failed log-in or a limit has paused',
  example: 'resume blog',
  input: domains,
  async run({ domain }, session) {
    const resumed = await resumeDomains(await session.act(), domain, session.decider.by);
    return { json: { resumed }, text: `Resumed ${listed(resumed)}.` };
  },
});

function listed(names: string[]): string {
  return names.length > 0 && names.length <= 10 ? names.join(', ') : `${names.length} domains`;
}

const service = command({
  usage: 'service <supervisor>',
  summary: "print a systemd unit or a pm2 file for the daemon, with this machine's paths",
  example: 'service systemd',
  input: z.object({ supervisor: z.enum(['systemd', 'pm2'], 'expected systemd or pm2') }),
  async run({ supervisor }, session) {
    const write = supervisor === 'systemd' ? systemdUnit : pm2File;
    const { text, caution } = await write(await session.view(), realpathSync(process.argv[1] ?? ''));
    return { json: { supervisor, text }, text, complaint: caution };
  },
});

export const scheduleCommands = [schedule, calendar, pause, resume, service];
