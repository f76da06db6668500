import { agreement, inUnitOf } from '../../evidence/agreement.ts';
import type { Item, Passage } from '../../evidence/item.ts';
import { matchAt } from '../../text/span.ts';
import { sentenceAround } from '../../values/context.ts';
import type { Day } from '../../values/dates.ts';
import { UNITS_AFTER } from '../../vocabulary/units.ts';
import type { Said } from './support.ts';

const A_WEEK = / (?:a|per|por|na|a la) (?:week|semana)\b|(?<=週\d日)/y;
const [YEAR] = UNITS_AFTER.get('year') ?? [];
const [MINUTE] = UNITS_AFTER.get('minute') ?? [];
const MOST_TIMES = 4;
const LOOKS_BACK = /\bha(?:ce)? | ago$|年前/;
const MOST_YEARS = 200;

/** A length of time that the evidence gives by its ends: "six days a week" from a timetable, "ten years" from two dates. */
export function periodIn({ subject, paragraph, figure }: Said): Passage | undefined {
  const [amount] = figure.amounts;
  if (amount?.unit?.dimension !== 'time') return undefined;
  const isWeekly = matchAt(A_WEEK, subject.draft.lower, figure.end) !== null;
  const years = inUnitOf({ value: 1, step: 1, unit: YEAR }, amount) ?? 0;
  if (!isWeekly && !Number.isInteger(years)) return undefined;
  const looksBack = LOOKS_BACK.test(subject.draft.lower.slice(Math.max(0, figure.start - 5), figure.end + 4));
  for (const item of paragraph.scope) {
    const span = isWeekly
      ? timetableOf(item, amount.value)
      : (yearsApart(item, years) ?? yearsAgo(item, looksBack ? subject.today : undefined, years));
    if (span) return { item, start: span.start, end: span.end };
  }
  return undefined;
}

/** "95 minutes", where an item goes from 14:05 to 15:40. Among many times, some two are any length apart. */
export function intervalIn({ paragraph, figure, context }: Said): Passage | undefined {
  const [amount] = figure.amounts;
  if (amount?.unit?.dimension !== 'time' || context.direction || context.per) return undefined;
  const lasts = (value: number) => value > 0 && agreement(amount, context.bound, { value, step: 1, unit: MINUTE });
  for (const item of paragraph.cited) {
    const { times } = item.values;
    if (times.length > MOST_TIMES) continue;
    for (const [index, from] of times.entries()) {
      const to = times.slice(index + 1).find(({ minutes }) => lasts((minutes[0] ?? 0) - (from.minutes[0] ?? 0)));
      if (to) return { item, start: from.start, end: to.end };
    }
  }
  return undefined;
}

/** Whether it gives hours for enough days of the week that a day left out means something. */
export function hasTimetable(item: Item): boolean {
  return new Set(item.timetable.flatMap(({ days }) => days)).size > 2;
}

function timetableOf({ weekdays }: Item, days: number) {
  const named = weekdays.filter(({ form }) => form !== 'set');
  const isCount = (mentions: typeof weekdays) => new Set(mentions.flatMap((mention) => mention.days)).size === days;
  return isCount(named) || isCount(weekdays) ? weekdays[0] : undefined;
}

/** Two years in one sentence. From 2011 to 2020 is nine years, or ten if both are counted. */
function yearsApart(item: Item, length: number) {
  const years = item.dates
    .slice(0, MOST_YEARS)
    .flatMap(({ start, end, readings }) => (readings[0]?.year ? [{ start, end, year: readings[0].year }] : []));
  return years.find((first, index) => {
    const second = years[index + 1];
    if (!second || ![length, length - 1].includes(Math.abs(second.year - first.year)) || second.year === first.year)
      return false;
    return second.start < sentenceAround(item.text, first).end;
  });
}

function yearsAgo({ dates }: Item, today: Day | undefined, length: number) {
  const year = today?.year;
  return year ? dates.find(({ readings }) => readings[0]?.year === year - length) : undefined;
}
