import { Cron } from 'croner';
import * as z from 'zod';
import { SECOND } from '../io/clock.ts';
import { nearest } from '../io/nearest.ts';
import { oneLine } from '../io/words.ts';

/** The first slot of `expression` after `time`. A time that daylight saving skips or repeats gives one slot. */
export function nextSlot(expression: string, zone: string, time: number): number {
  const key = `${zone} ${expression}`;
  const known = gaps.get(key);
  if (known && known.from <= time && time < known.slot) return known.slot;
  const slot = cronOf(expression, zone).nextRun(new Date(time))?.getTime() ?? Number.POSITIVE_INFINITY;
  gaps.set(key, { from: time, slot });
  return slot;
}

/** The last slot at or before `time`. */
export function lastSlot(expression: string, zone: string, time: number): number {
  const nextSecond = new Date((Math.floor(time / SECOND) + 1) * SECOND);
  return cronOf(expression, zone).previousRuns(1, nextSecond)[0]?.getTime() ?? Number.NEGATIVE_INFINITY;
}

/**
 * The last result of `nextSlot` for each schedule and zone. Domains share schedules, and croner is slow in a named
 * zone.
 */
const gaps = new Map<string, { from: number; slot: number }>();

function cronOf(expression: string, zone: string): Cron {
  // Naming any zone, even UTC, loads the time zone data, which costs megabytes.
  return new Cron(expression, zone === 'UTC' ? { utcOffset: 0 } : { timezone: zone });
}

const hasSlots = remembered((expression) => {
  // croner would take text with a colon for a single date.
  return !expression.includes(':') && Number.isFinite(nextSlot(expression, 'UTC', Date.now()));
});

const isZone = remembered((timeZone) => timeZone === 'UTC' || Boolean(new Intl.DateTimeFormat('en', { timeZone })));

const spaced = z.string().overwrite((text) => oneLine(text.normalize('NFKC')));

export const cron = spaced.refine(hasSlots, 'expected a cron expression such as "0 7 * * mon-fri"');

/** A time of day or a cron expression, read as a cron expression. */
export const publishAt = spaced
  .overwrite((text) => text.replace(/^(\d{1,2}):(\d\d)$/, (_, hour, minute) => `${+minute} ${+hour} * * *`))
  .refine(hasSlots, 'expected a time of day such as "09:30", or a cron expression');

/** `Intl` accepts these, often as a zone that few would mean: BST is Dhaka, and EST has no summer time. */
const AMBIGUOUS_ZONES: Record<string, string> = {
  ACT: 'Australia/Sydney, Australia/Darwin or America/Rio_Branco',
  AET: 'Australia/Sydney or Australia/Brisbane',
  ART: 'America/Argentina/Buenos_Aires or Africa/Cairo',
  AST: 'America/Halifax, America/Puerto_Rico or Asia/Riyadh',
  BST: 'Europe/London or Asia/Dhaka',
  CST: 'America/Chicago, America/Mexico_City or Asia/Shanghai',
  ECT: 'America/Guayaquil or Europe/Paris',
  EST: 'America/New_York, America/Panama or Australia/Sydney',
  IST: 'Asia/Kolkata, Europe/Dublin or Asia/Jerusalem',
  MST: 'America/Denver, America/Phoenix or Asia/Kuala_Lumpur',
  NST: 'America/St_Johns, Asia/Kathmandu or Pacific/Auckland',
  PST: 'America/Los_Angeles or Asia/Manila',
  SST: 'Asia/Singapore, Pacific/Pago_Pago or Pacific/Guadalcanal',
};

export const timezone = spaced.superRefine((zone, context) => {
  const meant = AMBIGUOUS_ZONES[zone.toUpperCase()];
  if (meant) return context.addIssue(`expected ${meant}, since that abbreviation has several meanings`);
  if (isZone(zone)) return;
  const message = 'expected a time zone such as Asia/Tokyo or UTC';
  context.addIssue({ code: 'custom', message, params: { nearest: nearestZone(zone) } });
});

function nearestZone(typed: string): string | undefined {
  const zones = Intl.supportedValuesOf('timeZone');
  const byCity = new Map(zones.map((zone) => [zone.slice(zone.lastIndexOf('/') + 1), zone]));
  // Two edits turn any abbreviation, such as BRT, into some city.
  const city = typed.length > 4 ? nearest(typed, byCity.keys()) : undefined;
  return city ? byCity.get(city) : nearest(typed, zones);
}

/**
 * Caches the texts that passed `check`, which is slow, since many strategies share a schedule or a zone. A check that
 * throws has failed.
 */
function remembered(check: (text: string) => boolean): (text: string) => boolean {
  const passed = new Set<string>();
  return (text) => {
    try {
      if (!passed.has(text) && check(text)) passed.add(text);
      return passed.has(text);
    } catch {
      return false;
    }
  };
}
