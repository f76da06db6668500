import type { Item, Passage } from '../evidence/item.ts';
import { Lookup } from '../evidence/lookup.ts';
import { matchAt, type Span, spansIn } from '../text/span.ts';
import { stemOf } from '../text/words.ts';
import type { DateMention, Day } from '../values/dates.ts';
import type { Reading } from '../values/reading.ts';
import { couldBeYear, shortYears } from '../values/years.ts';
import { absence } from './absence.ts';
import { misdated } from './occasions.ts';
import { backed, doubtful, type Outcome, ungrounded } from './outcome.ts';
import { outOfScope, type Paragraph, type Subject } from './subject.ts';

const DECADE = /'?s\b|代/y;
const QUARTERS = [1, 2, 3, 4].map((quarter) => keyOf({ quarter }));
const ANY = -1;
/** Stands for the year of a date that gives none. */
const NO_YEAR = 1;

/** Every date must be in the evidence, in any notation. A draft may say less of a date than the evidence, never more. */
export function* checkDates(subject: Subject): Iterable<Outcome> {
  const { draft, today } = subject;
  const calendar = new Lookup(entriesOf);
  const locateDay = (day: Day, scope: readonly Item[]) => {
    const whole = calendar.find([keyOf(day)], scope);
    if (whole || day.year === undefined || (day.month ?? day.quarter) === undefined) return whole;
    // The evidence may give the year once, and then dates without it.
    const isYearKnown = day.year === today?.year || calendar.find([keyOf({ year: day.year })], scope);
    return isYearKnown ? calendar.find([keyOf({ ...day, year: NO_YEAR })], scope) : undefined;
  };
  const locate = (date: DateMention, scope: readonly Item[]): Passage | undefined => {
    if (date.until && !locateDay(date.until, scope)) return undefined;
    return date.readings.map((day) => locateDay(day, scope)).find(Boolean);
  };
  const todays = today ? keysOf(today) : [];

  const dates = draft.dates.map((date) => widened(draft, date));
  for (const paragraph of subject.paragraphs) {
    for (const date of spansIn(dates, paragraph)) {
      const passage = locate(date, paragraph.scope);
      if (passage) yield onAnotherDay(subject, paragraph, date) ?? backed(date, passage);
      else if (date.until || !date.readings.some((day) => todays.includes(keyOf(day)))) {
        const { year, quarter, month, day } = date.readings[0] ?? {};
        const likes = [{ month, day }, { year, month }, { month }, { year }].map(keyOf);
        const nearest = calendar.find([...likes, ANY], paragraph.scope);
        const elsewhere = locate(date, outOfScope(subject, paragraph));
        // "This quarter" in the evidence has a number that its writer had no need to give.
        const isUnnumbered =
          quarter && !year && !calendar.find(QUARTERS, paragraph.scope) && paragraph.scope.some(speaksOfQuarter);
        yield (isUnnumbered ? doubtful : ungrounded)(date, absence(subject, paragraph, date, { elsewhere, nearest }));
      }
    }
  }
}

/** A sentence with several days may well give each its due, so only a lone one is judged. */
function onAnotherDay(subject: Subject, paragraph: Paragraph, date: DateMention): Outcome | undefined {
  const { draft } = subject;
  const isDay = ({ readings, until }: DateMention) => readings[0]?.day !== undefined && !until;
  if (!isDay(date) || spansIn(draft.values.dates, draft.contextOf(date).sentence).length > 1) return undefined;
  const isSame = ({ readings }: DateMention) =>
    readings.some((known) => date.readings.some(({ month, day }) => month === known.month && day === known.day));
  return misdated(subject, paragraph, date, {
    same: ({ values }) => values.dates.filter(isSame),
    others: ({ values }) => values.dates.filter((other) => isDay(other) && !isSame(other)),
  });
}

function speaksOfQuarter(item: Item): boolean {
  return ['quarter', 'trimestre'].some((word) => item.placesOf(stemOf(word)).length > 0);
}

/** Any of its ten years bears out "the 1990s". */
function widened({ lower }: Reading, date: DateMention): DateMention {
  const first = date.readings[0]?.year;
  if (first === undefined || !matchAt(DECADE, lower, date.end)) return date;
  return { ...date, readings: Array.from({ length: 10 }, (_, later) => ({ year: first + later })) };
}

function* entriesOf(item: Item): Iterable<[number, Span]> {
  for (const date of item.dates) {
    yield [ANY, date];
    for (const day of date.until ? [...date.readings, date.until] : date.readings)
      for (const key of keysOf({ ...day, year: day.year ?? NO_YEAR })) yield [key, date];
  }
  // What reads as a year in the draft may be a plain number here: 2,048, 二千十八, FY2024.
  for (const figure of item.values.figures) {
    for (const { value } of figure.amounts) if (couldBeYear(value)) yield [keyOf({ year: value }), figure];
    const [year] = shortYears(item, figure);
    if (year) yield [keyOf({ year }), figure];
  }
}

/** All that a date bears out: 2024-03-05 also bears out "March 5", "Q1 2024" and "2024". */
function keysOf({ year, quarter, month, day }: Day): number[] {
  const withinYear = [{}, { quarter: quarter ?? (month && Math.ceil(month / 3)) }, { month }, { month, day }].map(
    keyOf,
  );
  return [...withinYear, ...withinYear.map((key) => key + keyOf({ year }))].filter((key) => key > 0);
}

function keyOf({ year = 0, quarter = 0, month = 0, day = 0 }: Day): number {
  return year * 100_000 + quarter * 10_000 + month * 100 + day;
}
