import type { Passage } from '../evidence/item.ts';
import { sensesOf } from '../languages/index.ts';
import { foldCase } from '../text/fold.ts';
import type { Day } from '../values/dates.ts';
import { daysBetween, daysOf, isCalledByWeekday, loneWeekdays } from '../values/days.ts';
import type { Amount } from '../values/figure.ts';
import { UNITS } from '../values/unit-names.ts';
import type { Operand } from './expression.ts';
import { spacedNumbersIn, within } from './quotes.ts';
import type { Value } from './value.ts';

/** What turns one unit into another: of the clock and the calendar, of bits and bytes, of heat, of the kitchen. */
const FACTORS = [
  ...[7, 12, 24, 30, 31, 52, 60, 168, 365, 365.25, 366, 720, 730, 1440, 3600, 8760, 86_400],
  ...[8, 1024, 1024 ** 2, 1024 ** 3, 1024 ** 4, 1.8, 5, 9, 15, 240],
];
/** The ratios of imperial and metric units, which are given to a few digits. */
const RATIOS = Object.values(UNITS).flatMap(({ unit: a }) =>
  Object.values(UNITS).flatMap(({ unit: b }) =>
    a.dimension === b.dimension && ['length', 'speed', 'mass', 'volume'].includes(a.dimension)
      ? a.factor / b.factor
      : [],
  ),
);
const WORDED_FACTORS = sensesOf('factors');
/** What may be added to a date, and to a time. */
const DATE_CARRIES = [7, 12, 28, 29, 30, 31, 365, 366];
const TIME_CARRIES = [24, 1440];
const FREEZING_IN_FAHRENHEIT = 32;
const ZONE = /\b(?:[A-Z]{1,3}T|UTC)\b|日本時間/;
const WIDEST_OFFSET = 14;

/** The numbers that a calculation may use: those that its quotes hold, and the constants that their subject allows. */
export class Operands {
  readonly amounts: (Amount & { scale: number })[];
  readonly days: Day[];
  /** The quoted times, as minutes after midnight. */
  readonly minutes: number[];
  /** The draft's sentence that holds the value. */
  readonly sentence: string;
  readonly #quoted: number[];
  readonly #addends: (number | undefined)[];
  readonly #factors: number[];

  constructor(passages: Passage[], value: Value, sentence: string, today: Day = {}) {
    const words = passages.map(({ item, start, end }) => item.lower.slice(start, end)).join('\n');
    const figures = [...new Set(passages.flatMap((it) => within(it.item.values.figures, it)))];
    const dates = passages.flatMap((it) => within(it.item.dates, it));
    this.sentence = sentence;
    this.amounts = figures.flatMap(({ amounts, scale }) => amounts.map((amount) => ({ ...amount, scale })));
    this.days = dates.flatMap(daysOf);
    this.minutes = passages.flatMap((it) => within(it.item.values.times, it)).flatMap((time) => time.minutes);
    this.#quoted = [
      ...this.amounts.flatMap(({ value, scale, unit }) => {
        const size = Math.abs(value);
        return [size, size / scale, unit?.dimension === 'percent' ? size / 100 : size * (unit?.factor ?? 1)];
      }),
      ...this.days.flatMap(({ year, month, day }) => [year, month, day].flatMap((part) => part ?? [])),
      ...this.minutes.flatMap((minute) => [minute, minute / 60, Math.floor(minute / 60), minute % 60]),
      ...passages.flatMap(spacedNumbersIn),
      // The parts of `3m20s` and `14:02:31`, but no group of `1 200`.
      ...(words.match(/(?<![\d.,])(?!(?<=\d[ '])\d{3}(?!\d))\d+(?=[:hms時分秒]|$)|(?<=\d[:hm])\d+/gm) ?? []).map(
        Number,
      ),
    ];

    const isDated = this.days.length > 0 || /\d\d-\d\d|\d\/\d/.test(words);
    const isHeat = value.type === 'figure' && value.figure.amounts.some((it) => it.unit?.dimension === 'temperature');
    const offsets = Array.from({ length: 2 * WIDEST_OFFSET }, (_, half) => [(half + 1) / 2, (half + 1) * 30]).flat();
    const zones = value.type === 'time' && ZONE.test(sentence) ? offsets : [];
    const weekdays = passages.flatMap((it) => within(loneWeekdays(it.item), it));
    // "Sat" in a note of Monday the 18th is 18 - 2.
    const toWeekday = (value.type === 'date' ? value.date.readings : []).flatMap((said) =>
      this.days.filter((day) => isCalledByWeekday(said, day, weekdays, today)).map((day) => daysBetween(said, day)),
    );
    this.#addends = [
      ...toWeekday,
      ...(isDated ? [...DATE_CARRIES, today.year, today.month, today.day] : []),
      ...(this.minutes.length > 0 ? [...TIME_CARRIES, ...zones] : []),
      ...(isHeat ? [FREEZING_IN_FAHRENHEIT] : []),
    ];
    const spoken = `${words}\n${foldCase(sentence)}`;
    // "Mon-Sat" is six days.
    const ranges = weekdays.flatMap(({ form, days }) => (form === 'range' ? days.length : []));
    this.#factors = [
      ...zones,
      ...ranges,
      ...WORDED_FACTORS.flatMap(([word, by]) => (spoken.includes(word) ? [by, 1 / by] : [])),
    ];
  }

  isQuoted(number: number): boolean {
    return this.#quoted.some((known) => isSame(known, number));
  }

  /** The first that is neither quoted nor a constant. With constants free to be added, any figure could be reached. */
  strayAmong(operands: Operand[]): Operand | undefined {
    const others = operands.filter(({ value }) => !this.isQuoted(value));
    // One is added once, to count both ends of a range, and a mean is divided by the count of its terms.
    const one = others.find(({ value, isAdded }) => value === 1 && isAdded);
    const terms = operands.length - others.length;
    return others.find((operand) => {
      const { value, isAdded } = operand;
      if (operand === one || value === 0 || value === 100) return false;
      if (isAdded) return !this.#addends.includes(value);
      return !isFactor(value) && !this.#factors.includes(value) && value !== terms;
    });
  }
}

export function isSame(a: number, b: number): boolean {
  return Math.abs(a - b) <= Math.abs(a) * 1e-9;
}

function isFactor(number: number): boolean {
  const isNear = (ratio: number) => !Number.isInteger(number) && Math.abs(number / ratio - 1) < 0.01;
  return FACTORS.includes(number) || isSame(number, 10 ** Math.round(Math.log10(number))) || RATIOS.some(isNear);
}
