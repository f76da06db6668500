// Days and times as an operator types them. They are read on the wall clock of a zone, unless they name an offset.

import * as z from 'zod';
import { addDays, instantAt, localDay, localTime, weekdayOf } from './calendar.ts';
import { MINUTE } from './clock.ts';
import { UsageError } from './failure.ts';
import { oneLine } from './words.ts';

const CLOCK = /^(?:(.+?)(?:T|,? (?:at )?))?([01]?\d|2[0-3])(:[0-5]\d(?::[0-5]\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?$/i;

/** A day that is not over yet. */
export function comingDay(typed: string, zone: string, now: number): string {
  const today = localDay(now, zone);
  const day = readDay(typed, today);
  if (!day) throw new UsageError(`Expected a day such as ${addDays(today, 7)}, tomorrow or friday, got "${typed}".`);
  if (day < today) throw new UsageError(`${day} is over: it is ${today} in ${zone}.`);
  return day;
}

/** A time that is still to come. The present minute counts, since people type no seconds. */
export function comingTime(typed: string, zone: string, now: number): number {
  const time = readTime(typed, zone, now);
  if (time === undefined) {
    const example = `"${addDays(localDay(now, zone), 7)} 09:00", "friday 09:00", 17:30 or now`;
    throw new UsageError(`Expected a time such as ${example}, got "${typed}".`);
  }
  if (time <= now - MINUTE)
    throw new UsageError(`${localTime(time, zone)} has passed: it is ${localTime(now, zone)} in ${zone}.`);
  return time;
}

/** A day alone is its first moment, and a time of day alone is the next time that the clock shows it. */
export function readTime(typed: string, zone: string, now: number): number | undefined {
  const text = tidy(typed);
  if (text === 'now') return now;
  const [, date, hour = '0', rest = ':00', offset] = CLOCK.exec(text) ?? [text, text];
  const clock = hour.padStart(2, '0') + rest;
  const on = (day: string) =>
    offset ? Date.parse(`${day}T${clock}${offset.toUpperCase()}`) : instantAt(day, clock, zone);
  const today = localDay(now, zone);
  const day = date === undefined ? addDays(today, on(today) > now - MINUTE ? 0 : 1) : readDay(date, today);
  return (day && on(day)) || undefined;
}

/** A weekday is the first one after today. */
function readDay(typed: string, today: string): string | undefined {
  const text = tidy(typed).replace(/^next /, '');
  if (text === 'today' || text === 'tomorrow') return addDays(today, text === 'today' ? 0 : 1);
  if (text.startsWith('2') && z.iso.date().safeParse(text).success) return text;
  const week = [1, 2, 3, 4, 5, 6, 7].map((days) => addDays(today, days));
  return week.find((day) => text.length >= 3 && weekdayOf(day).toLowerCase().startsWith(text));
}

function tidy(typed: string): string {
  return oneLine(typed.normalize('NFKC')).toLowerCase();
}
