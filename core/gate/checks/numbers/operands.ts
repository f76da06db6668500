import type { Item } from '../../evidence/item.ts';
import { type Mention, mentionsAbout } from '../../evidence/mentions.ts';
import { spansIn } from '../../text/span.ts';
import { changeAt } from '../../values/changes.ts';
import { affinity } from '../../values/context.ts';
import type { Figure } from '../../values/figures.ts';
import { isYear } from '../../values/years.ts';
import { sharesLanguage } from '../subject.ts';
import { type Said, supportFor } from './support.ts';

/** Among many figures, some pair gives any result at all. So only a few are ever tried. */
const FEW = 8;
const NEARBY = 300;
const knownSources = new WeakMap<Figure, Mention | undefined>();

/** The pairs of figures in the evidence that a figure in the draft could have been worked out from. */
export function* operandsFor(said: Said): Iterable<[Mention, Mention]> {
  const { subject, paragraph, context } = said;
  yield* allPairs(statedNearby(said));

  const count = paragraph.scope.reduce((sum, { values }) => sum + values.figures.length, 0);
  const items = count <= 4 * FEW ? paragraph.scope : [];
  const all = items.flatMap((item) => item.values.figures.map((figure) => ({ item, figure }))).filter(isOperand);
  if (all.length <= (paragraph.cited.length > 0 ? FEW : FEW / 2)) yield* allPairs(all);

  // Otherwise they must be neighbours in one sentence, on the same subject as far as words can tell.
  const related = mentionsAbout(context, paragraph.scope).filter(
    ({ item, figure }) => affinity(context, item.contextOf(figure)) >= 0.5,
  );
  const neighbours = related.flatMap(withNext);
  yield* neighbours;
  const operands = related.filter(isOperand);
  if (paragraph.cited.length > 0 && operands.length <= FEW / 2) yield* allPairs(operands);
  if (operands.some(({ item, figure }) => changeAt(item, figure) ?? item.contextOf(figure).inTable)) return;

  // Where words cannot tell, as across languages, what the sources themselves set side by side will do.
  const sources = [paragraph.cited, subject.cited].find((some) => some.length > 0) ?? paragraph.scope;
  yield* changesIn(sources.filter((item) => paragraph.scope.includes(item)));
  yield* all.filter(({ item }) => !sharesLanguage(subject, item)).flatMap(withNext);
}

function withNext(first: Mention): [Mention, Mention][] {
  const { item, figure } = first;
  const rest = spansIn(item.values.figures, { start: figure.end, end: item.contextOf(figure).sentence.end });
  const second = rest.map((next) => ({ item, figure: next })).find(isOperand);
  return second && isOperand(first) ? [[first, second]] : [];
}

/** Each "from a to b", and the neighbouring cells of a small table. None, if there are more than a few. */
function changesIn(items: Item[]): [Mention, Mention][] {
  const pairs: [Mention, Mention][] = [];
  for (const item of items) {
    for (const { from, to } of item.changes)
      pairs.push([
        { item, figure: from },
        { item, figure: to },
      ]);
    const cells = item.tables.flatMap((table) => spansIn(item.values.figures, table));
    if (cells.length <= 2 * FEW) pairs.push(...cells.flatMap((figure) => withNext({ item, figure })));
    if (pairs.length > 2 * FEW) return [];
  }
  return pairs.filter((pair) => pair.every(isOperand));
}

/** The evidence for the other figures that the paragraph gives. */
function statedNearby(said: Said): Mention[] {
  const { subject, paragraph, figure } = said;
  const { draft } = subject;
  const around = {
    start: Math.max(paragraph.start, figure.start - NEARBY),
    end: Math.min(paragraph.end, figure.end + NEARBY),
  };
  return spansIn(draft.values.figures, around)
    .filter((other) => other !== figure)
    .sort((a, b) => Math.abs(a.start - figure.start) - Math.abs(b.start - figure.start))
    .slice(0, FEW)
    .flatMap((other) => sourceOf(said, other) ?? [])
    .filter(isOperand);
}

/** Each figure of a paragraph is asked after by all its neighbours, so the answer is kept. */
function sourceOf(said: Said, figure: Figure): Mention | undefined {
  if (!knownSources.has(figure)) {
    const context = said.subject.draft.contextOf(figure);
    knownSources.set(figure, supportFor({ ...said, figure, context }, said.paragraph.scope).matches[0]);
  }
  return knownSources.get(figure);
}

function isOperand({ item, figure }: Mention): boolean {
  const isNumber = figure.form === 'digits' || (figure.form === 'words' && figure.amounts[0]?.value !== 1);
  return isNumber && !isYear(item, figure);
}

function allPairs(mentions: Mention[]): [Mention, Mention][] {
  return mentions.flatMap((a, index) => mentions.slice(index + 1).map((b): [Mention, Mention] => [a, b]));
}
