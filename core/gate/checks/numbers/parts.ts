import type { Item, Passage } from '../../evidence/item.ts';
import type { Span } from '../../text/span.ts';
import { daysOf, loneDays } from '../../values/days.ts';
import { asTimeOfDay } from '../../values/durations.ts';
import { followsName } from '../../values/versions.ts';
import { shortYears } from '../../values/years.ts';
import type { Said } from './said.ts';

/** What reads as a figure may be part of another value in the evidence: "the 5th", "at 14h", "9 to 5", "Node 22", "'85". */
export function partOfValue({ subject: { draft }, paragraph, figure }: Said): Passage | undefined {
  const written = draft.lower.slice(figure.start, figure.end);
  const value = figure.amounts[0]?.value;
  const isDay =
    figure.form === 'ordinal' ||
    written.endsWith('日') ||
    /\bdia $/.test(draft.lower.slice(Math.max(0, figure.start - 5), figure.start));
  const isBareHour =
    figure.otherEnd !== undefined && /^\d\d?$/.test(written) && draft.contextOf(figure).counted.length === 0;
  const time = isBareHour ? Number(written) * 60 : asTimeOfDay(draft.lower, figure);
  const isRelease =
    followsName(draft, figure) || (/^\d+\.\d+$/.test(written) && draft.contextOf(figure).counted.length === 0);
  const years = shortYears(draft, figure);
  const within = (item: Item, { values, dates, lower } = item): Span | undefined =>
    (years.length > 0 ? dates.find(({ readings }) => years.includes(readings[0]?.year ?? 0)) : undefined) ??
    (isDay ? dayIn(item, value) : undefined) ??
    (time !== undefined
      ? values.times.find(
          ({ minutes }) => minutes.includes(time) || (figure.inRange && minutes.includes(time + 12 * 60)),
        )
      : undefined) ??
    // Notes write a length of time as 6h40, which reads as a time of day.
    (figure.isCompound
      ? values.times.find((it) => it.minutes[0] === value && /^\d+h\d/.test(lower.slice(it.start, it.end)))
      : undefined) ??
    (isRelease ? values.versions.find(({ number }) => `${number}.`.startsWith(`${written}.`)) : undefined);

  for (const item of paragraph.scope) {
    const span = within(item);
    if (span) return { item, start: span.start, end: span.end };
  }
  return undefined;
}

/** A day of the month: in a date, at the end of "21 and 22 Dec", or alone. */
function dayIn(item: Item, day: number | undefined): Span | undefined {
  const inDate = item.values.dates.find((date) => daysOf(date).some((it) => it.day === day));
  return inDate ?? loneDays(item).find(({ amounts }) => amounts[0]?.value === day);
}
