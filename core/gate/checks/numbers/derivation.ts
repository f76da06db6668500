import { agreement, inUnitOf } from '../../evidence/agreement.ts';
import { type Mention, mentionsAbout } from '../../evidence/mentions.ts';
import { spansIn } from '../../text/span.ts';
import { affinity } from '../../values/context.ts';
import { type Amount, isYear } from '../../values/figures.ts';
import { ADDING, COMPARING, DIRECTIONS, type Direction } from '../../vocabulary/qualifiers.ts';
import { anyOf } from '../../vocabulary/table.ts';
import { PERCENT, TIMES, type Unit } from '../../vocabulary/units.ts';
import { sharesLanguage } from '../subject.ts';
import { passageOf, type Said, supportFor } from './support.ts';

interface Result {
  value: number;
  unit?: Unit;
  working: string;
  /** Whether it takes the first operand for the earlier or the later, if that matters. */
  direction?: Direction;
}

const POINTS: Unit = { dimension: 'points', factor: 1 };
const cue = (words: Iterable<string>) => new RegExp(`(?<![a-z])${anyOf(words)}(?![a-z])`);
const COMPARES = cue([...COMPARING, ...DIRECTIONS.keys()]);
const ADDS = cue(ADDING);
const SHARES = /\b(?:of|out|rate|share|ratio|d[aeo]s?|del|taxa|tasa)\b|[率割占]|うち/;
const FROM_TO = /^[^\d]{0,24}(?:\b(?:to|para|a)\b|から|→|->)[^\d]{0,12}$/;
/** Among many figures, some pair gives any result at all. So only a few are ever operands. */
const MOST_OPERANDS = 8;

/** Recomputes a difference, sum, ratio or percentage from two figures of the evidence. */
export function derivation(said: Said): { evidence: string; quote: string } | undefined {
  const { subject, figure, context } = said;
  const sentence = subject.draft.lower.slice(context.sentence.start, context.sentence.end);
  const cues = { compares: COMPARES.test(sentence), adds: ADDS.test(sentence), shares: SHARES.test(sentence) };
  const dimensions = figure.amounts.map(({ unit }) => unit?.dimension);
  const isProportion = dimensions.includes('percent') || dimensions.includes('times');
  if (!cues.compares && !cues.adds && !isProportion) return undefined;

  const bound = context.bound ?? (figure.form === 'phrase' ? 'about' : undefined);
  for (const [a, b] of pairsFor(said)) {
    const moved = movement(a, b);
    for (const { value, unit, working, direction } of resultsOf(a, b, cues)) {
      if (direction && [context.direction, moved].some((way) => way && way !== direction)) continue;
      if (context.direction && moved && context.direction !== moved) continue;
      const fits = (amount: Amount) =>
        (amount.unit?.dimension === unit?.dimension || (unit === POINTS && !amount.unit)) &&
        agreement(amount, bound, { value, step: 0, unit });
      if (!figure.amounts.some(fits)) continue;
      const quotes = new Set([a, b].map((operand) => operand.item.quote(passageOf(operand))));
      return { evidence: a.item.id, quote: `${[...quotes].join(' … ')} (${working})` };
    }
  }
  return undefined;
}

/** Figures that the paragraph itself gives, the few that it cites, or neighbours in a sentence on the same subject. */
function* pairsFor(said: Said): Iterable<[Mention, Mention]> {
  const { subject, paragraph, figure, context } = said;
  const { draft } = subject;
  const isOperand = (mention: Mention) =>
    (mention.figure.form === 'digits' || (mention.figure.form === 'words' && mention.figure.amounts[0]?.value !== 1)) &&
    !isYear(mention.item, mention.figure);
  const around = {
    start: Math.max(paragraph.start, figure.start - 300),
    end: Math.min(paragraph.end, figure.end + 300),
  };
  const stated = spansIn(draft.values.figures, around)
    .filter((other) => other !== figure)
    .sort((a, b) => Math.abs(a.start - figure.start) - Math.abs(b.start - figure.start))
    .slice(0, MOST_OPERANDS)
    .flatMap(
      (other) =>
        supportFor({ ...said, figure: other, context: draft.contextOf(other) }, paragraph.scope).matches[0] ?? [],
    );
  yield* allPairs(stated.filter(isOperand));

  const isFew = paragraph.scope.reduce((count, { values }) => count + values.figures.length, 0) <= 4 * MOST_OPERANDS;
  const all = isFew
    ? paragraph.scope.flatMap((item) => item.values.figures.map((each) => ({ item, figure: each }))).filter(isOperand)
    : [];
  if (all.length <= (paragraph.cited.length > 0 ? MOST_OPERANDS : MOST_OPERANDS / 2)) yield* allPairs(all);

  const related = mentionsAbout(context, paragraph.scope).filter(
    ({ item, figure: each }) => affinity(context, item.contextOf(each)) >= 0.5,
  );
  const foreign = all.filter(({ item }) => !sharesLanguage(subject, item));
  for (const { item, figure: first } of [...related, ...foreign]) {
    const [second] = spansIn(item.values.figures, { start: first.end, end: item.contextOf(first).sentence.end }).filter(
      (each) => isOperand({ item, figure: each }),
    );
    if (second && isOperand({ item, figure: first }))
      yield [
        { item, figure: first },
        { item, figure: second },
      ];
  }
}

function allPairs(mentions: Mention[]): [Mention, Mention][] {
  return mentions.flatMap((a, index) => mentions.slice(index + 1).map((b): [Mention, Mention] => [a, b]));
}

/** Which way the value went, where the evidence says "from a to b". */
function movement(a: Mention, b: Mention): Direction | undefined {
  const [from, to] = a.figure.start < b.figure.start ? [a.figure, b.figure] : [b.figure, a.figure];
  const [before, after] = [from.amounts[0], to.amounts[0]];
  if (a.item !== b.item || !before || !after || to.start - from.end > 40) return undefined;
  if (!FROM_TO.test(a.item.lower.slice(from.end, to.start))) return undefined;
  return (inUnitOf(before, after) ?? 0) > before.value ? 'up' : 'down';
}

function resultsOf(a: Mention, b: Mention, cues: { compares: boolean; adds: boolean; shares: boolean }): Result[] {
  const [first, second] = [a.figure.amounts[0], b.figure.amounts[0]];
  if (!first || !second || first.unit?.dimension !== second.unit?.dimension) return [];
  const other = inUnitOf(first, second) ?? 0;
  const [low, high] = [Math.min(first.value, other), Math.max(first.value, other)];
  if (low === high) return [];
  const { unit } = first;
  const gap = `${high} − ${low}`;
  const results: Result[] = [{ value: high / low, unit: TIMES, working: `${high} / ${low}` }];
  if (cues.adds) results.push({ value: high + low, unit, working: `${high} + ${low}` });
  if (cues.shares || !cues.compares)
    results.push({ value: (100 * low) / high, unit: PERCENT, working: `${low} / ${high}` });
  if (cues.compares)
    results.push(
      { value: high - low, unit: unit?.dimension === 'percent' ? POINTS : unit, working: gap },
      { value: (100 * (high - low)) / low, unit: PERCENT, working: `(${gap}) / ${low}`, direction: 'up' },
      { value: (100 * (high - low)) / high, unit: PERCENT, working: `(${gap}) / ${high}`, direction: 'down' },
    );
  return results.filter(({ value }) => Number.isFinite(value));
}
