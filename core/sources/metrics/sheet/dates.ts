import * as z from 'zod';
import { addDays, localDay } from '../../../io/calendar.ts';
import { SECOND } from '../../../io/clock.ts';
import { type Cell, SheetError } from './grid.ts';

const ORDERS = ['dmy', 'mdy', 'ymd'] as const;
type Order = (typeof ORDERS)[number];

/** Bare numbers, which may be a spreadsheet's dates, are not taken for one here. */
export function isDate({ text }: Cell): boolean {
  return !/^\d{1,7}$/.test(text) && daysByOrder(text, 'UTC').size > 0;
}

/** Whether a date has a time of day: written out, as epoch seconds, or as a fraction of a spreadsheet's day. */
export function hasTime({ text }: Cell): boolean {
  return /\d:\d\d|^\d{10}|^\d{5}[.,]\d/.test(text);
}

/** Reads the dates among `cells` in the `given` order, or else in the only one that makes sense of them all. */
export function dateReader(cells: Cell[], given: Order | undefined, zone: string) {
  const known = new Map([...new Set(cells.map(({ text }) => text))].map((text) => [text, daysByOrder(text, zone)]));
  const fitting = ORDERS.filter((order) => [...known.values()].every((days) => days.size === 0 || days.has(order)));

  return ({ text, place }: Cell): string => {
    const days = known.get(text);
    const orders = given ? [given] : fitting;
    const [day, other] = new Set(orders.flatMap((order) => days?.get(order) ?? []));
    if (day && !other) return day;
    const fix = 'Set date_order to dmy, mdy or ymd on this source, or write dates as 2026-01-31.';
    if (other) throw new SheetError(`"${text}" could be ${day} or ${other}.`, { place, fix });
    if (!days?.size) throw new SheetError(`"${text}" is not a date.`, { place, fix: 'Write it as 2026-01-31.' });
    const complaint = given
      ? `"${text}" is no date in ${given} order.`
      : `dates such as "${text}" are in mixed orders.`;
    throw new SheetError(complaint, { place, fix });
  };
}

/** The day that the text means, for each order in which it is a valid date. */
function daysByOrder(written: string, zone: string): Map<Order, string> {
  const text = written.normalize('NFKC').toLowerCase();
  const instant = instantDay(text, zone);
  if (instant) return new Map(ORDERS.map((order) => [order, instant]));
  const date = text.replace(/t?(?<!\d)\d{1,2}:\d\d.*$/, '').replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3');
  const [a = '', b = '', c = '', extra] = date.match(/\d+/g) ?? [];
  const month = c ? undefined : monthIn(date);
  const candidates = ORDERS.map((order): [Order, string | undefined] => {
    if (month) return [order, a.length === 4 ? validDay(a, month, b) : validDay(b, month, a)];
    if (a.length === 4 || order === 'ymd') return [order, validDay(a, b, c)];
    return [order, order === 'dmy' ? validDay(c, b, a) : validDay(c, a, b)];
  });
  return new Map(candidates.flatMap(([order, day]) => (day && !extra ? [[order, day]] : [])));
}

/**
 * The day of a spreadsheet's day number, of epoch seconds or milliseconds, or of a time with an offset. A time of
 * exactly midnight is read as a plain date, and is not converted to `zone`.
 */
function instantDay(text: string, zone: string): string | undefined {
  if (/^[3-6]\d{4}([.,]\d+)?$/.test(text)) return addDays('1899-12-30', Number.parseInt(text, 10));
  if (/^\d{10}(\d{3})?$/.test(text)) return localDay(Number(text.slice(0, 10)) * SECOND, zone);
  const timed = /^\d{4}-\d\d-\d\d[t ](?!00:00(:00[.0]*)?[z+-])[\d:.]+(z|[+-]\d\d:?\d\d)$/.test(text);
  const time = timed ? Date.parse(text.toUpperCase()) : Number.NaN;
  return Number.isNaN(time) ? undefined : localDay(time, zone);
}

function validDay(year: string, month: string, day: string): string | undefined {
  const text = `${year.length === 2 ? `20${year}` : year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  return text >= '1990' && ISO_DAY.safeParse(text).success ? text : undefined;
}

const ISO_DAY = z.iso.date();

let monthNames: string[][] | undefined;

/**
 * The month named by the last word that could be one. A weekday comes earlier, and "mar" is also Tuesday in Spanish.
 */
function monthIn(text: string): string | undefined {
  const words = text.match(/\p{L}{3,}/gu);
  if (!words) return undefined;
  monthNames ??= ['en', 'pt', 'es', 'de', 'fr', 'it'].map((language) => {
    const format = new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' });
    return Array.from({ length: 12 }, (_, month) => format.format(Date.UTC(2000, month)).toLowerCase());
  });
  for (const word of words.reverse())
    for (const names of monthNames) {
      const index = names.findIndex((name) => name.startsWith(word));
      if (index >= 0) return String(index + 1);
    }
  return undefined;
}
