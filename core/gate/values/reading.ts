import { foldCase } from '../text/fold.ts';
import { inOrder, mask, type Span } from '../text/span.ts';
import { type Change, readChanges } from './changes.ts';
import { type Context, contextOf } from './context.ts';
import { type DateMention, readDates } from './dates.ts';
import { type Figure, readFigures } from './figures.ts';
import type { Notation } from './notation.ts';
import { readTables, type Table } from './tables.ts';
import { readTimes, type TimeMention } from './times.ts';
import { type Slot, slotsIn } from './timetable.ts';
import { readVersions, type Version } from './versions.ts';
import { readWeekdays, type WeekdayMention } from './weekdays.ts';
import { isYear } from './years.ts';

/** A text and the values in it. A draft and its evidence are read in the same way, each part when first asked for. */
export class Reading {
  /** With widths folded. */
  readonly text: string;
  readonly lower: string;
  readonly notation: Notation;
  #values?: { dates: DateMention[]; times: TimeMention[]; versions: Version[]; figures: Figure[] };
  #dates?: DateMention[];
  #weekdays?: WeekdayMention[];
  #changes?: Change[];
  #timetable?: Slot[];
  #tables?: Table[];
  readonly #contexts = new Map<Span, Context>();

  constructor(text: string, notation: Notation) {
    this.text = text;
    this.lower = foldCase(text);
    this.notation = notation;
  }

  /** No two of them overlap: the digits of a date are not figures. */
  get values() {
    if (this.#values) return this.#values;
    const dates = readDates(this.text, this.lower, this.notation);
    const undated = mask(this.lower, dates, '\u0001');
    const times = readTimes(undated);
    const untimed = mask(undated, times, '\u0001');
    const versions = readVersions(untimed);
    const figures = readFigures(this.text, mask(untimed, versions, '\u0001'), this.notation);
    this.#values = { dates, times, versions, figures };
    return this.#values;
  }

  /** The dates, with the years that stand alone. */
  get dates(): DateMention[] {
    this.#dates ??= inOrder([
      ...this.values.dates,
      ...this.values.figures
        .filter((figure) => isYear(this, figure))
        .map(({ start, end, amounts }) => ({ start, end, readings: [{ year: amounts[0]?.value }] })),
    ]);
    return this.#dates;
  }

  get weekdays(): WeekdayMention[] {
    this.#weekdays ??= readWeekdays(this.lower);
    return this.#weekdays;
  }

  get tables(): Table[] {
    this.#tables ??= readTables(this.lower);
    return this.#tables;
  }

  get timetable(): Slot[] {
    this.#timetable ??= this.values.times.length > 0 ? slotsIn(this, { start: 0, end: this.text.length }) : [];
    return this.#timetable;
  }

  get changes(): Change[] {
    this.#changes ??= readChanges(this);
    return this.#changes;
  }

  contextOf(figure: Span): Context {
    const context = this.#contexts.get(figure) ?? contextOf(this, figure);
    this.#contexts.set(figure, context);
    return context;
  }
}
