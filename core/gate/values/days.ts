import { DAY } from '../../io/clock.ts';
import { spanAt } from '../text/span.ts';
import type { DateMention, Day } from './dates.ts';
import type { Figure } from './figure.ts';
import type { ReadText } from './read-text.ts';
import type { WeekdayMention } from './weekdays.ts';

const PARTS = ['year', 'quarter', 'month', 'day'] as const;
const WIDEST_GAP = 6;

/** Every day that a mention may name: each of its readings, and the end of its range. */
export function daysOf({ readings, until }: DateMention): Day[] {
  return until ? [...readings, until] : readings;
}

/** The ordinals that may be days of the month: "on the 22nd", but not "the 22nd floor". */
export function loneDays(text: ReadText): Figure[] {
  return text.values.figures.filter((it) => it.form === 'ordinal' && text.contextOf(it).counted.length === 0);
}

/** The weekdays that have no date of their own: "Sat", but not "tue 6/30". */
export function loneWeekdays(text: ReadText): WeekdayMention[] {
  return text.weekdays.filter((it) => !dateBeside(text, it));
}

/** The date that a weekday is written with: "tue 6/30", "18 Jan (Mon)" or "Monday the 18th of January". */
export function dateBeside({ lower, values }: ReadText, { start, end, days }: WeekdayMention): DateMention | undefined {
  const after = /^[ ,.)–-]*(?:the )?/.exec(lower.slice(end, end + WIDEST_GAP))?.[0] ?? '';
  const before = /[ ,(–-]*$/.exec(lower.slice(Math.max(0, start - WIDEST_GAP), start))?.[0] ?? '';
  const date = spanAt(values.dates, end + after.length) ?? spanAt(values.dates, start - before.length - 1);
  return days.length === 1 && date?.readings[0]?.day ? date : undefined;
}

/** Whether two dates agree as far as both are written. It is `undefined` if they have no part in common. */
export function isSameDay(a: Day, b: Day): boolean | undefined {
  const shared = PARTS.filter((part) => a[part] !== undefined && b[part] !== undefined);
  return shared.length === 0 ? undefined : shared.every((part) => a[part] === b[part]);
}

/** How far apart two days are. One with no year is taken in the year that puts it nearest. */
export function daysBetween(a: Day, b: Day): number | undefined {
  if (!a.month || !a.day || !b.month || !b.day) return undefined;
  const year = a.year ?? b.year ?? 2000;
  const time = ({ month = 1, day = 1, ...given }: Day) => Date.UTC(given.year ?? year, month - 1, day);
  const days = Math.abs(time(a) - time(b)) / DAY;
  return a.year && b.year ? days : Math.min(days, 365 - days);
}

/** From Sunday, 0. */
export function weekdayOf({ year, month, day }: Day = {}): number | undefined {
  return year && month && day ? new Date(Date.UTC(year, month - 1, day)).getUTCDay() : undefined;
}

/**
 * Whether `said` may be the day that a note of the day `known` calls by a weekday alone, such as "Sat": it is within a
 * week, and falls on that weekday. With no year written, it is the nearest to `today`.
 */
export function isCalledByWeekday(said: Day, known: Day, weekdays: WeekdayMention[], today: Day = {}): boolean {
  if ((daysBetween(said, known) ?? Infinity) > 7) return false;
  const { year, month = 0 } = [said, known, today].find((day) => day.year) ?? {};
  const weekday = weekdayOf({ ...said, year: year && year + Math.round((month - (said.month ?? 0)) / 12) });
  return weekdays.some(({ days }) => weekday !== undefined && days.includes(weekday));
}
