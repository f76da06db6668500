import { DAY, HOUR, iso, WEEK } from './clock.ts';

const formats = new Map<string, Intl.DateTimeFormat>();

/** The wall clock of `zone` at `time`, as `2026-03-08 07:00`. */
export function localTime(time: number, zone: string): string {
  if (zone === 'UTC') return iso(time).slice(0, 16).replace('T', ' ');
  let format = formats.get(zone);
  if (!format) {
    // Swedish writes dates and times the ISO way.
    format = new Intl.DateTimeFormat('sv', { timeZone: zone, dateStyle: 'short', timeStyle: 'short' });
    formats.set(zone, format);
  }
  return format.format(time);
}

/** The calendar day of `zone` at `time`, as `2026-03-08`. */
export function localDay(time: number, zone: string): string {
  return localTime(time, zone).slice(0, 10);
}

export function addDays(day: string, days: number): string {
  return iso(Date.parse(day) + days * DAY).slice(0, 10);
}

/** The first instant of `day` in `zone`. Found by bisection, since midnight does not exist on every day everywhere. */
export function startOfDay(day: string, zone: string): number {
  let before = Date.parse(day) - 15 * HOUR;
  let within = Date.parse(day) + 13 * HOUR;
  while (within - before > 1) {
    const middle = Math.floor((before + within) / 2);
    if (localDay(middle, zone) < day) before = middle;
    else within = middle;
  }
  return within;
}

/** The Monday that begins the ISO week of `day`. It names the week, and needs no care at a year's end. */
export function mondayOf(day: string): string {
  const sinceMonday = (Date.parse(day) - Date.parse('1969-12-29')) % WEEK;
  return addDays(day, -sinceMonday / DAY);
}
