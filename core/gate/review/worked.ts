import { daysBetween } from '../values/days.ts';
import type { Amount } from '../values/figure.ts';
import { UNITS, type Unit } from '../values/unit-names.ts';
import { isCurrency } from '../values/units.ts';
import { type Expression, evaluate, operandsOf, parseExpression, print, termsOf } from './expression.ts';
import { isSame, type Operands } from './operands.ts';
import { holds } from './restated.ts';
import type { Value } from './value.ts';

type Figure = Extract<Value, { type: 'figure' }>;

/** How far a total in a note may be from the product of its parts: 486 at 27 is "about 13,000". */
const ROUNDED_TOTAL = 0.02;

/** The working to show, or why the expression does not prove the value. */
export function checkWorking(value: Value, written: string, given: Operands): { working: string } | string {
  const expression = parseExpression(written);
  if (expression === undefined) return 'its expression is not plain numbers with + - * / and parentheses';
  const stray = given.strayAmong(operandsOf(expression));
  if (stray) return `${stray.value} is neither in its quotes nor a constant of units or the calendar`;
  const fault = whyNotEqual(value, written, expression, given) ?? whyIdle(value, expression, given);
  return fault ?? { working: print(expression, (part) => asTime(part, given)) };
}

/** A date comes to its day of the month or its year, and a time to its minutes after midnight or its hour. */
function whyNotEqual(value: Value, written: string, expression: Expression, given: Operands): string | undefined {
  const result = evaluate(expression);
  const comes = `${written} comes to ${Number(result.toPrecision(6))}`;
  if (!Number.isFinite(result)) return comes;
  if (value.type === 'figure') return whyNotThisFigure(value, expression, given, comes);
  if (value.type === 'time')
    return value.time.minutes.some((it) => isSame(it, result) || isSame(it / 60, result)) ? undefined : comes;
  if (value.type !== 'date') return 'it is not something that can be calculated';
  const said = value.date.readings.find(({ year, month, day }) => result === (day ?? month ?? year));
  if (!said) return `${comes}, which is not its day of the month`;
  const reach = operandsOf(expression).reduce((sum, operand) => sum + operand.value, 0);
  const isWithinReach = given.days.length === 0 || given.days.some((day) => (daysBetween(said, day) ?? 0) <= reach);
  return isWithinReach ? undefined : 'its month or year does not follow from the quoted date';
}

function whyNotThisFigure({ figure, bound }: Figure, expression: Expression, given: Operands, comes: string) {
  const result = evaluate(expression);
  const operands = operandsOf(expression);
  const carried = unitOf(expression, given);
  const currencies = given.amounts.flatMap(({ unit }) => (isCurrency(unit) ? unit?.dimension : []));
  const asAmount = (said: Amount): Amount[] => {
    if (carried && said.unit)
      return [
        {
          value: result,
          step: 0,
          unit: said.unit === UNITS.point.unit && carried === UNITS.percent.unit ? said.unit : carried,
        },
      ];
    if (isCurrency(said.unit) && currencies.length > 0 && !currencies.includes(said.unit?.dimension)) return [];
    // The result may be a share or tenths for a percentage, millions for "2 million", or hours for "1 hour 30 minutes".
    const isShare = said.unit?.dimension === 'percent' && !operands.some(({ value }) => value === 100);
    const isScaled = given.amounts.some(({ scale }) => scale === figure.scale) || operands.some((it) => !it.isAdded);
    const scales = [
      isShare ? 100 : 1,
      ...(isScaled && !isShare ? [figure.scale] : []),
      ...(figure.isCompound ? [60] : []),
    ];
    const values = [
      ...scales.map((scale) => result * scale),
      ...(isShare && !bound ? [result] : []),
      ...(isShare && operands.some(({ value }) => value === 10) ? [result * 10] : []),
    ];
    // Only the nearest reading may satisfy a bound, or any small result would be "under" any figure.
    return values
      .sort((a, b) => distance(a, said) - distance(b, said))
      .slice(0, 1)
      .map((value) => ({ ...said, value }));
  };
  if (figure.amounts.some((said) => asAmount(said).some((known) => holds(said, bound, known)))) return undefined;
  const [{ value: wanted = 0, unit = undefined } = {}] = figure.amounts;
  if (!unit && !bound && wholeCounts(expression, given).includes(wanted)) return undefined;
  return isSame(wanted, result)
    ? `${comes} in the unit of its quotes, which is not the draft's`
    : `${comes}, not ${wanted}`;
}

/**
 * How many whole things fit, or are needed: one amount divided by a smaller one of its kind, and rounded down or up.
 * Any other quotient would prove two small numbers at once, and every fraction would prove 1.
 */
function wholeCounts(expression: Expression, given: Operands): number[] {
  if (typeof expression === 'number' || expression.operator !== '/') return [];
  const [whole, each] = [expression.left, expression.right].map((side) => unitOf(side, given)?.dimension);
  const result = evaluate(expression);
  return result < 1 || (whole && each && whole !== each) ? [] : [Math.floor(result), Math.ceil(result)];
}

/** A sum or a difference of amounts in one unit is in that unit, and one of times is in minutes. */
function unitOf(part: Expression, given: Operands): Unit | undefined {
  if (asTime(part, given)) return UNITS.minute.unit;
  if (typeof part === 'number') {
    const [first, ...others] = given.amounts.filter(({ value }) => Math.abs(value) === Math.abs(part));
    // A megabyte is read both as 1000 and as 1024 kilobytes, which is near enough to be one unit.
    const isAlike = ({ unit }: Amount) =>
      unit?.dimension === first?.unit?.dimension &&
      Math.abs((unit?.factor ?? 0) / (first?.unit?.factor ?? 1) - 1) < 0.1;
    return others.every(isAlike) ? first?.unit : undefined;
  }
  const [left, right] = [unitOf(part.left, given), unitOf(part.right, given)];
  return '+-'.includes(part.operator) && left === right ? left : undefined;
}

/** Numbers may rightly cancel out: two equal ones differ by 0, "24 of 24" is 100%, and so is a table's sum of its parts. */
function mayCancel(value: Value, expression: Expression, { amounts, sentence }: Operands): boolean {
  const [said] = value.type === 'figure' ? value.figure.amounts : [];
  const isTwiceQuoted = (number: number) => {
    const [first, ...others] = amounts.filter((it) => it.value === number);
    return others.some(({ unit }) => unit === first?.unit);
  };
  if (said?.value === 0) return operandsOf(expression).every((it) => isTwiceQuoted(it.value));
  const [whole] = termsOf(expression).below;
  if (said?.unit !== UNITS.percent.unit || said.value !== 100 || whole === undefined) return false;
  if (typeof whole === 'number') return isTwiceQuoted(whole);
  return sentence.startsWith('|') && operandsOf(whole).every((it) => amounts.some(({ value }) => value === it.value));
}

/** A quoted number that cancels out, as in `60 * 45 / 45`, proves nothing. */
function whyIdle(value: Value, expression: Expression, given: Operands): string | undefined {
  const result = evaluate(expression);
  const quoted = operandsOf(expression).flatMap(({ value }) => (given.isQuoted(value) ? value : []));
  // The day after June 30 is `30 + 1 - 30`, and from 9:00 to 9:04 is 4 minutes although the hours cancel out.
  const isInterval = quoted.length > 2 && given.minutes.some((from) => given.minutes.includes(from + result));
  if (isInterval || (value.type === 'date' && quoted.length > 1) || mayCancel(value, expression, given))
    return undefined;
  if (cancelsRoughly(expression, given))
    return 'it divides a quoted total by its own parts, which comes to about 1 whatever they are';
  const moves = (number: number) =>
    !isSame(
      result,
      evaluate(expression, (it) => (Math.abs(it) === number ? it * 1.37 + 1 : it)),
    );
  const [first, ...others] = [...new Set(quoted)].filter(moves);
  if (first === undefined) return 'its result does not depend on any number in its quotes';
  return others.length === 0 && isSame(first, Math.abs(result)) ? 'its expression only repeats the figure' : undefined;
}

/** In `27 * 486 / 13100` the quoted numbers cancel out too, but for the rounding of the total. */
function cancelsRoughly(expression: Expression, given: Operands): boolean {
  const quoted = (terms: Expression[]) =>
    terms
      .filter((it) => operandsOf(it).some(({ value }) => value !== 1 && given.isQuoted(value)))
      .map((it) => evaluate(it));
  const isRoughly = (a: number, b: number) => !isSame(a, b) && Math.abs(a / b - 1) < ROUNDED_TOTAL;
  const cancels = (parts: number[], totals: number[]) =>
    parts.some((a, at) => parts.slice(at + 1).some((b) => totals.some((total) => isRoughly(a * b, total))));
  const { above, below } = termsOf(expression);
  return cancels(quoted(above), quoted(below)) || cancels(quoted(below), quoted(above));
}

/** `15:06`, for `15 * 60 + 6` or `906`, where that time is quoted. */
function asTime(part: Expression, { minutes }: Operands): string | undefined {
  const [minute, operands] = [evaluate(part), operandsOf(part)];
  const isWritten = typeof part === 'number' ? minute > 60 : operands[1]?.value === 60 && operands.length <= 3;
  if (!isWritten || !minutes.includes(minute)) return undefined;
  return [Math.floor(minute / 60), minute % 60].map((it) => String(it).padStart(2, '0')).join(':');
}

function distance(value: number, said: Amount): number {
  return Math.abs(Math.abs(value) - Math.abs(said.value));
}
