import { tzOffset } from '@date-fns/tz';
import { iso, MINUTE } from './clock.ts';
import { oneLine } from './words.ts';

/**
 * The ISO time of a date as feeds and front matter write it, in UTC unless it names a zone that is certain. A date such
 * as 01/02/2026 gives nothing, since a wrong one could pass for fact.
 */
export function isoDate(written: string | undefined): string | undefined {
  const text = oneLine((written ?? '').normalize('NFKC')).replace(COMPACT, '$1-$2-$3T$4:$5:');
  if (text.length > 80 || meansNoDate(text)) return undefined;
  if (/^1\d{9}(\d{3})?$/.test(text)) return iso(Number(text.padEnd(13, '0')));
  const [clock = '', hour = '0', minute = '0', second = '0', half = '', zone = ''] = TIME.exec(text) ?? [];
  const day = dayOf(text.replace(clock, clock && ' '));
  if (day === undefined || Number(hour) > 24 || Number(minute) > 59) return undefined;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const local = day + (hours * 60 + Number(minute)) * MINUTE + Math.round(Number(second) * 1000);
  return iso(local - offsetOf(zone, local) * MINUTE);
}

/** ISO 8601 without its separators: 20260301T090000Z. */
const COMPACT = /^(\d{4})(\d\d)(\d\d)T(\d\d):?(\d\d):?/;

/** Programs write the zero of their clock where they have no date: the year 0, 1, 1601, 1900 or 1970. */
export function meansNoDate(written: string): boolean {
  return !/[1-9]/.test(written) || /(?<![\d+:.-])(000[01]|1601|1899|1900|1969|1970)\b|^-1$/.test(written);
}

const TIME =
  /T?(?<![\d:+])(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]\.?m\b\.?)? ?((?:GMT|UTC)? ?[+-]\d\d?:?(?:\d\d)?|[[(]?[a-z]+(?:\/[\w+-]+)*)?/i;

/** The start of the day, as if in UTC. */
function dayOf(text: string): number | undefined {
  const [year = 0, month = 0, day = 0] = partsOf(text) ?? [];
  const date = new Date(Date.UTC(year < 100 ? year + (year < 70 ? 2000 : 1900) : year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : undefined;
}

function partsOf(text: string): number[] | undefined {
  const numbers = (pattern: RegExp) => pattern.exec(text)?.slice(1).map(Number);
  const yearFirst = numbers(/^\D*(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d)/);
  if (yearFirst) return yearFirst;
  const [first = 0, second = 0, year] = numbers(/^\D*(\d\d?)[-/.](\d\d?)[-/.](\d{4})/) ?? [];
  if (year !== undefined) {
    if (second > 12) return [year, first, second];
    return first > 12 || first === second || /\d\.\d+\.\d/.test(text) ? [year, second, first] : undefined;
  }
  // The last name counts, since "mar" is also Tuesday in Spanish.
  const month = text
    .match(/\p{L}{3,}/gu)
    ?.map(monthOf)
    .findLast(Boolean);
  const [day = 0, yearLast] = numbers(/^\D*(\d\d?)\D+(\d{4}|\d\d)(?!\d)/) ?? [];
  return month && yearLast !== undefined ? [yearLast, month, day] : undefined;
}

/** How each month begins in English, Spanish, Portuguese, French, German, Italian, Dutch and Russian. */
const MONTHS = [
  /^(jan|ene|gen|янв)/,
  /^(f[eé][bv]|фев)/,
  /^(m[aä]r|mrz|mrt|maa|мар)/,
  /^(a[pbv]r|апр)/,
  /^(ma[yig]|mei|ма[йя])/,
  /^(jun|juin|giu|июн)/,
  /^(jul|juil|lug|июл)/,
  /^(aug|ago|ao[uû]|авг)/,
  /^(se[pt]|сен)/,
  /^(o[ckut]t|окт)/,
  /^(nov|ноя)/,
  /^(d[eéi][cz]|дек)/,
];

function monthOf(word: string): number {
  return MONTHS.findIndex((month) => month.test(word.toLowerCase())) + 1;
}

/** In hours. An abbreviation that is not here may mean several zones, so it is read as UTC: wrong by less than a day. */
const ZONES: Record<string, number> = {
  ...{ EST: -5, EDT: -4, CST: -6, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7, BRT: -3 },
  ...{ WEST: 1, CET: 1, CEST: 2, EET: 2, EEST: 3, MSK: 3, HKT: 8, SGT: 8, JST: 9, KST: 9 },
  ...{ AEST: 10, AEDT: 11, NZST: 12, NZDT: 13 },
};

/** In minutes. */
function offsetOf(zone: string, local: number): number {
  const name = zone.replace(/^[[(]/, '');
  if (/^[a-z]+\//i.test(name)) {
    const at = (time: number) => tzOffset(name, new Date(time)) || 0;
    return at(local - at(local) * MINUTE);
  }
  const [, sign, hours, minutes = 0] = /([+-])(\d\d?):?(\d\d)?$/.exec(name) ?? [];
  if (!sign) return (ZONES[name.toUpperCase()] ?? 0) * 60;
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}
