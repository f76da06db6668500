import { weekdayOf } from '../../io/calendar.ts';
import type { CalendarEntry } from '../../operator/views/calendar.ts';
import { paint } from './style.ts';
import { table } from './table.ts';

export function describeCalendar(entries: CalendarEntry[]): string {
  if (entries.length === 0) return 'Nothing is planned.';
  const rows = entries.map(({ day, time = '', domain, kind, id = '', state = '', ...entry }, index) => [
    day === entries[index - 1]?.day ? '' : `${weekdayOf(day).slice(0, 3)} ${day}`,
    time,
    domain,
    kind,
    id,
    entry.late ? paint('red', 'late') : state,
    titleOf(entry),
  ]);
  const zones = new Map(entries.map(({ domain, timezone }) => [domain, timezone]));
  const times =
    new Set(zones.values()).size === 1
      ? [entries[0]?.timezone]
      : Array.from(zones, ([domain, zone]) => `${zone} for ${domain}`);
  return [
    table(['DAY', 'TIME', 'DOMAIN', 'KIND', 'ID', 'STATE', 'TITLE'], rows),
    paint('dim', `Times are in ${times.join(', ')}.`),
    ...describeLate(entries),
  ].join('\n');
}

export function describeLate(entries: CalendarEntry[]): string[] {
  return entries.flatMap(({ id, day, late }) => (late ? `${id} is planned for ${day}, but ${late}` : []));
}

function titleOf({
  title = '',
  series,
  part,
  channel,
}: Pick<CalendarEntry, 'title' | 'series' | 'part' | 'channel'>): string {
  const aside = series ? `${series}, part ${part}` : channel;
  return aside ? `${title} (${aside})` : title;
}
