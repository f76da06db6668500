import type { Bound } from '../languages/language.ts';
import type { Amount, Figure } from '../values/figure.ts';
import { isCurrency } from '../values/units.ts';

/** How a figure in a draft follows from one in the evidence. */
export type Agreement = 'exact' | 'rounded' | 'bounded';

/** The furthest that rounding may move a value, without a word such as "about" and with one. */
const PLAIN_ROUNDING = 0.09;
const HEDGED_ROUNDING = 0.2;
/** "Over 100" is a fair account of 180, but of 5,000 it is more likely a coincidence. */
const LOOSEST_BOUND = 2;

/** Whether `said` is an honest way to give `known`. Signs, and whether the two measure the same thing, are not judged. */
export function agreement(said: Amount, bound: Bound | undefined, known: Amount): Agreement | undefined {
  const truth = inUnitOf(said, known);
  if (truth === undefined) return undefined;
  const value = Math.abs(said.value);
  const gap = Math.abs(truth) - value;
  if (Math.abs(gap) <= value * 1e-13) return 'exact';

  const isConverted = truth !== known.value;
  // 350°F is 176.7°C, and every cookbook says 175.
  if (isConverted && said.step === 1 && value % 5 === 0 && Math.abs(gap) <= Math.min(2.5, value * 0.02))
    return 'rounded';
  if ((bound === 'over' || bound === 'at-least') && gap > 0)
    return gap < Math.min(looseness(said), value * (LOOSEST_BOUND - 1)) ? 'bounded' : undefined;
  if ((bound === 'under' || bound === 'at-most') && gap < 0)
    return -gap < Math.min(looseness(said), value * HEDGED_ROUNDING) ? 'bounded' : undefined;
  if (bound === 'over' || bound === 'under' || (bound === 'nearly' && gap > 0) || (bound === 'at-least' && gap < 0))
    return undefined;

  const isHedged = bound === 'about' || bound === 'nearly';
  // 1,200 may stand for 1,234, but a plain 50 is fifty.
  const step = isHedged ? looseness(said) : isConverted || value >= 1000 ? roundness(said) : said.step;
  const limit = value * (isHedged ? HEDGED_ROUNDING : PLAIN_ROUNDING);
  const reach = bound === 'nearly' ? step : step / 2;
  return Math.abs(gap) <= Math.min(reach * (1 + 1e-9), limit) ? 'rounded' : undefined;
}

/** The keys under which a figure is looked up: its size as written, and in the base unit. */
export function sizesOf({ amounts }: Figure): number[] {
  const sizes: number[] = [];
  for (const { value, unit } of amounts)
    for (const size of [Math.abs(value), Math.abs(value * (unit?.factor ?? 1) + (unit?.offset ?? 0))])
      if (!sizes.includes(size)) sizes.push(size);
  return sizes;
}

/** `known` in the unit of `said`, unless they measure different things. A bare number fits any unit. */
export function inUnitOf({ unit: to }: Amount, { value, unit: from }: Amount): number | undefined {
  if (!to || !from) return value;
  if (to.dimension !== from.dimension) return undefined;
  if (to.factor === from.factor) return value;
  return (value * from.factor + (from.offset ?? 0) - (to.offset ?? 0)) / to.factor;
}

/** The step that trailing zeros suggest: 100 for 1,200. Written decimals are meant as they stand. */
function roundness({ value, step }: Amount): number {
  if (step < 1 || value === 0) return step;
  let round = step;
  while (value % (round * 10) === 0 && round < 1e15) round *= 10;
  return round;
}

/** One who says "about 250" or "over 250" is counting in fifties, and with "about $2.50" in tens of cents. */
function looseness(amount: Amount): number {
  if (isCurrency(amount.unit) && amount.step === 0.01 && Math.round(amount.value * 100) % 10 === 0) return 0.1;
  const round = roundness(amount);
  return round > amount.step && amount.value % (round * 5) === 0 && Math.abs(amount.value) > 10 * round
    ? round * 5
    : round;
}
