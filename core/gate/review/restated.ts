import { whole } from '../checks/code/manual.ts';
import { qualifierObjection, type Side } from '../checks/numbers/objections.ts';
import { type Subject, sharesLanguage } from '../checks/subject.ts';
import { agreement } from '../evidence/agreement.ts';
import type { Item, Passage } from '../evidence/item.ts';
import type { Bound } from '../languages/language.ts';
import type { Span } from '../text/span.ts';
import { daysBetween, daysOf, isCalledByWeekday, isSameDay, loneDays, loneWeekdays } from '../values/days.ts';
import type { Amount } from '../values/figure.ts';
import { shareAround } from '../values/shares.ts';
import { isCurrency, PERCENT } from '../values/units.ts';
import { isYear } from '../values/years.ts';
import { locate, spacedNumbersIn, within } from './quotes.ts';
import type { Value } from './value.ts';

const DISAGREES = 'the quotes give another value';

/** Why the passages do not give this value in another form, where code can read both and so can tell. */
export function whyNotRestated(subject: Subject, value: Value, passages: Passage[]): string | undefined {
  const quoted = <T extends Span>(values: (item: Item) => readonly T[]) =>
    passages.flatMap((passage) => within(values(passage.item), passage));
  const unlessAny = <T>(known: T[], agrees: (each: T) => boolean) =>
    known.length === 0 || known.some(agrees) ? undefined : DISAGREES;

  switch (value.type) {
    case 'figure':
      return whyNotThisFigure(subject, value, passages);
    case 'date': {
      const days = quoted((item) => item.dates).flatMap(daysOf);
      const pairs = value.date.readings.flatMap((said) => days.map((day) => [said, day] as const));
      // A weekday with no date of its own may be the day that is meant. So may "the 4th", within a month of a date.
      const weekdays = quoted(loneWeekdays);
      const alone = quoted(loneDays).map(({ amounts }) => amounts[0]?.value);
      return unlessAny(
        pairs.filter(([said, day]) => isSameDay(said, day) !== undefined),
        ([said, day]) =>
          isSameDay(said, day) ||
          isCalledByWeekday(said, day, weekdays, subject.today) ||
          (alone.includes(said.day) && (daysBetween(said, day) ?? Infinity) <= 30),
      );
    }
    case 'time':
      return unlessAny(
        quoted((item) => item.values.times),
        ({ minutes }) => minutes.some((minute) => value.time.minutes.includes(minute)),
      );
    case 'weekday':
      return quoted((item) => item.values.dates).length > 0
        ? undefined
        : unlessAny(
            quoted((item) => item.weekdays),
            ({ days }) => days.some((day) => value.weekday.days.includes(day)),
          );
    case 'version': {
      const said = /\d+(?:\.\d+)*/.exec(value.text)?.[0];
      const known = passages.flatMap((it) => it.item.words(it).match(/\d+(?:\.\d+)+|(?<=\bv)\d+/gi) ?? []);
      return unlessAny(known, (number) => `${number}.0.0.`.startsWith(`${said}.`));
    }
    case 'identifier': {
      const pattern = new RegExp(whole(value.text));
      return passages.some(({ item, start, end }) => pattern.test(item.text.slice(start, end)))
        ? undefined
        : 'it is not in the quotes, and it has no other spelling';
    }
    case 'quotation':
      return passages.some(({ item }) => !sharesLanguage(subject, item) || locate(value.text, item))
        ? undefined
        : 'a quotation in the language of its source must be word for word';
    case 'name':
      return undefined;
  }
}

function whyNotThisFigure(
  { draft }: Subject,
  { figure, bound }: Extract<Value, { type: 'figure' }>,
  passages: Passage[],
) {
  const said = { reading: draft, figure, context: draft.contextOf(figure) };
  const mayBeHour = figure.form === 'words' && said.context.counted.length === 0;
  const unread = [...passages.flatMap(spacedNumbersIn), ...(mayBeHour ? passages.flatMap(clockNumbersIn) : [])];
  if (figure.amounts.some(({ value, unit }) => !unit && unread.includes(value))) return undefined;

  const sidesIn = ({ item, ...span }: Passage) =>
    within(item.values.figures, span)
      .flatMap((it) => (isYear(item, it) ? [] : [it, shareAround(item, it) ?? it]))
      .map((it) => ({ reading: item, figure: it, context: item.contextOf(it) }));
  const pairs = passages
    .flatMap(sidesIn)
    .flatMap((side) => figure.amounts.flatMap((a) => side.figure.amounts.map((b) => ({ side, a, b }))));

  const agreeing = pairs.filter(
    ({ a, b }) => holds(a, bound ?? (isConverted(a, b) ? 'about' : undefined), b) || isShareOf(a, b),
  );
  const objections = agreeing.map(({ side }) => qualifierObjection(said, side));
  if (agreeing.length > 0) return objections.includes(undefined) ? undefined : `it ${objections[0]}`;
  if (pairs.some(({ a, b }) => a.unit && b.unit && a.value === b.value)) return 'the quotes give it in another unit';
  return pairs.some(({ a, b }) => areComparable(said, a, b))
    ? `${DISAGREES}. If it is calculated, answer worked`
    : undefined;
}

/** The numbers by which a quoted time may be told: "at ten" for 22:00, "ocho y media" for 08:30, or "one minute forty" for 00:01:40. */
function clockNumbersIn(passage: Passage): number[] {
  return within(passage.item.values.times, passage).flatMap((time) => [
    ...time.minutes.flatMap((minute) => [Math.floor(minute / 60), minute / 60]).map((hour) => ((hour + 11) % 12) + 1),
    ...(passage.item.words(time).match(/[1-9]\d*/g) ?? []).map(Number),
  ]);
}

/** Code cannot compare a word such as "half", or a measure that it does not know, with an amount of another kind. */
function areComparable({ figure, context }: Side, said: Amount, known: Amount): boolean {
  if (figure.form === 'phrase') return said.unit !== undefined && said.unit.dimension === known.unit?.dimension;
  if (!said.unit) return !known.unit || (context.counted.length === 0 && figure.form === 'digits');
  const isRelative = ['percent', 'points', 'times'].includes(said.unit.dimension);
  const areMoney = isCurrency(said.unit) && isCurrency(known.unit);
  return !known.unit || isRelative || areMoney || said.unit.dimension === known.unit.dimension;
}

/** 4.2% may be given as 0.042. */
function isShareOf(said: Amount, known: Amount): boolean {
  return said.unit === PERCENT && !known.unit && holds(said, undefined, { ...known, value: known.value * 100 });
}

/** Whether the draft's amount is true of `known`: within its rounding, or on the right side of its bound. */
export function holds(said: Amount, bound: Bound | undefined, known: Amount): boolean {
  if (bound && bound !== 'about' && bound !== 'nearly' && said.unit?.dimension === known.unit?.dimension) {
    const gap = Math.abs(known.value) * (known.unit?.factor ?? 1) - Math.abs(said.value) * (said.unit?.factor ?? 1);
    if ((bound === 'over' || bound === 'at-least') === gap > 0 && gap !== 0) return true;
  }
  return agreement(said, bound, known) !== undefined;
}

/** Inches for centimetres are never exact, as seconds for milliseconds are. */
function isConverted({ unit: to }: Amount, { unit: from }: Amount): boolean {
  return (
    to !== undefined && from !== undefined && to.dimension !== 'time' && Math.log10(to.factor / from.factor) % 1 !== 0
  );
}
