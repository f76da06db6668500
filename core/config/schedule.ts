import { Cron } from 'croner';
import { z } from 'zod';

/** The first slot of `expression` after `time`. */
export function nextSlot(expression: string, zone: string, time: number): number {
  return new Cron(expression, { timezone: zone }).nextRun(new Date(time))?.getTime() ?? Number.POSITIVE_INFINITY;
}

export const cron = z.string().trim().refine(hasSlots, 'expected a cron expression such as "0 7 * * mon-fri"');

/** A time of day or a cron expression, read as a cron expression. */
export const publishAt = z
  .string()
  .trim()
  .overwrite((text) => text.replace(/^(\d{1,2}):(\d\d)$/, (_, hour, minute) => `${+minute} ${+hour} * * *`))
  .refine(hasSlots, 'expected a time of day such as "09:30", or a cron expression');

export const timezone = z.string().trim().refine(isZone, 'expected a time zone such as Asia/Tokyo or UTC');

function hasSlots(expression: string): boolean {
  try {
    // croner would take text with a colon for a single date.
    return !expression.includes(':') && new Cron(expression, { utcOffset: 0 }).nextRun() !== null;
  } catch {
    return false;
  }
}

function isZone(timeZone: string): boolean {
  try {
    return timeZone === 'UTC' || Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}
