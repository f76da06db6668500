import { agreement, inUnitOf } from '../../evidence/agreement.ts';
import type { Mention } from '../../evidence/mentions.ts';
import { matchAt } from '../../text/span.ts';
import { changeAt } from '../../values/changes.ts';
import type { Amount } from '../../values/figures.ts';
import { ADDING, COMPARING, DIRECTIONS, type Direction, SHARES } from '../../vocabulary/qualifiers.ts';
import { anyOf } from '../../vocabulary/table.ts';
import { PERCENT, TIMES, type Unit } from '../../vocabulary/units.ts';
import { operandsFor } from './operands.ts';
import { countDifferentThings, isAbout } from './relevance.ts';
import { passageOf, type Said } from './support.ts';

interface Result {
  value: number;
  unit?: Unit;
  working: string;
  /** Whether it takes the first operand for the earlier or the later, if that matters. */
  direction?: Direction;
  /** Whether it takes one operand for a part of the other. */
  isShare?: boolean;
}

/** What the words of a sentence say was worked out. */
type Cues = Record<'compares' | 'adds' | 'shares' | 'indexes', boolean>;

const POINTS: Unit = { dimension: 'points', factor: 1 };
const cue = (words: Iterable<string>) => new RegExp(`(?<![a-z])${anyOf(words)}(?![a-z])`);
const COMPARES = cue([...COMPARING, ...DIRECTIONS.keys()]);
/** 前年比125% is a rise of 25%. */
const AS_AN_INDEX = /(?<=比で?約?)/y;
const ADDS = cue(ADDING);
/** In "fewer than 500" nothing is compared with anything. */
const BOUND = /\b(?:(?:more|less|fewer) than|(?:mais|mas|menos) del?|up to) (?=\S{0,3}\d)/g;

/**
 * Recomputes a difference, sum, ratio or percentage from two figures of the evidence. Where the evidence has `stated`
 * a proportion for the same thing, no other can be worked out past it.
 */
export function derivation(said: Said, stated: Mention | undefined): { evidence: string; quote: string } | undefined {
  const { subject, figure, context } = said;
  const sentence = subject.draft.lower.slice(context.sentence.start, context.sentence.end).replace(BOUND, '');
  const compares = context.direction !== undefined || COMPARES.test(sentence);
  const indexes = !context.direction && matchAt(AS_AN_INDEX, subject.draft.lower, figure.start) !== null;
  const cues = { compares, adds: ADDS.test(sentence), shares: SHARES.test(sentence), indexes };
  const dimensions = figure.amounts.map(({ unit }) => unit?.dimension);
  const isProportion = dimensions.includes('percent') || dimensions.includes('times');
  if (!cues.compares && !cues.adds && !isProportion) return undefined;

  const bound = context.bound ?? (figure.form === 'phrase' ? 'about' : undefined);
  for (const [a, b] of operandsFor(said)) {
    if (isProportion && stated && a.figure !== stated.figure && b.figure !== stated.figure) continue;
    if (context.direction && countDifferentThings(a, b)) continue;
    const moved = movement(a, b);
    for (const { value, unit, working, direction, isShare = false } of resultsOf(a, b, cues)) {
      if (direction && [context.direction, moved].some((way) => way && way !== direction)) continue;
      if (context.direction && moved && context.direction !== moved) continue;
      const fits = (amount: Amount) =>
        (amount.unit?.dimension === unit?.dimension || (unit === POINTS && !amount.unit)) &&
        agreement(amount, bound, { value, step: 0, unit });
      if (!figure.amounts.some(fits) || !isAbout(said, a, b, isShare)) continue;
      const quotes = new Set([a, b].map((operand) => operand.item.quote(passageOf(operand))));
      return { evidence: a.item.id, quote: `${[...quotes].join(' … ')} (${working})` };
    }
  }
  return undefined;
}

/** Which way the value went, where the evidence says "from a to b". */
function movement(a: Mention, b: Mention): Direction | undefined {
  const change = changeAt(a.item, a.figure);
  if (change?.from !== b.figure && change?.to !== b.figure) return undefined;
  const [before, after] = [change.from.amounts[0], change.to.amounts[0]];
  if (!before || !after) return undefined;
  return (inUnitOf(before, after) ?? 0) > before.value ? 'up' : 'down';
}

function resultsOf(a: Mention, b: Mention, cues: Cues): Result[] {
  const [first, second] = [a.figure.amounts[0], b.figure.amounts[0]];
  if (!first || !second || first.unit?.dimension !== second.unit?.dimension) return [];
  const other = inUnitOf(first, second) ?? 0;
  const [low, high] = [Math.min(first.value, other), Math.max(first.value, other)];
  if (low === high) return [];
  const { unit } = first;
  const gap = `${high} − ${low}`;
  const results: Result[] = [{ value: high / low, unit: TIMES, working: `${high} / ${low}` }];
  if (cues.adds) results.push({ value: high + low, unit, working: `${high} + ${low}` });
  if ((cues.shares || !cues.compares) && unit?.dimension !== 'percent')
    results.push({ value: (100 * low) / high, unit: PERCENT, working: `${low} / ${high}`, isShare: true });
  if (cues.indexes) results.push({ value: (100 * high) / low, unit: PERCENT, working: `${high} / ${low}` });
  if (cues.compares)
    results.push(
      { value: high - low, unit: unit?.dimension === 'percent' ? POINTS : unit, working: gap },
      { value: (100 * (high - low)) / low, unit: PERCENT, working: `(${gap}) / ${low}`, direction: 'up' },
      { value: (100 * (high - low)) / high, unit: PERCENT, working: `(${gap}) / ${high}`, direction: 'down' },
    );
  return results.filter(({ value }) => Number.isFinite(value));
}
