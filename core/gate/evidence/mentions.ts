import { countBefore } from '../text/span.ts';
import type { Context } from '../values/context.ts';
import type { Figure } from '../values/figures.ts';
import { sizesOf } from './agreement.ts';
import type { Item } from './item.ts';

/** A figure in the evidence. */
export interface Mention {
  item: Item;
  figure: Figure;
}

// These caps keep the cost of a claim the same however long the evidence is.
const SIZES_BESIDE = 6;
const SAME_SIZE = 100;
const NEXT_SIZE = 4;
const PLACES = 24;
const REACH = 100;

/** The figures whose value is the same as `figure`'s, and then those next to it. */
export function* mentionsNear(figure: Figure, scope: readonly Item[]): Iterable<Mention> {
  const sizes = sizesOf(figure);
  // A rate of 3.4% may be given as 0.034.
  if (figure.amounts[0]?.unit?.dimension === 'percent') sizes.push(Math.abs(figure.amounts[0].value) / 100);
  const seen = new Set<Figure>();
  for (const isExact of [true, false]) {
    for (const item of scope) {
      for (const size of isExact ? sizes : sizes.flatMap((each) => item.sizesBeside(each, SIZES_BESIDE))) {
        for (const other of item.figuresOf(size).slice(0, isExact ? SAME_SIZE : NEXT_SIZE)) {
          if (!seen.has(other)) yield { item, figure: other };
          seen.add(other);
        }
      }
    }
  }
}

/** The figures that stand by the rarest of the words in `context`: those likeliest to be about the same thing. */
export function mentionsAbout(context: Context, scope: readonly Item[]): Mention[] {
  const words = Array.from(context.topic)
    .filter(([, weight]) => weight > 0.3)
    .map(([stem]) => {
      const hits = scope.map((item) => ({ item, places: item.placesOf(stem) }));
      return { hits, count: hits.reduce((sum, { places }) => sum + places.length, 0) };
    })
    .sort((a, b) => a.count - b.count);
  const mentions = new Map<Figure, Mention>();
  let left = PLACES;
  for (const { item, places } of words.flatMap(({ hits }) => hits)) {
    const { figures } = item.values;
    for (const place of places) {
      if (left-- <= 0) return [...mentions.values()];
      const next = countBefore(figures, ({ start }) => start < place);
      for (const figure of figures.slice(Math.max(0, next - 1), next + 2))
        if (Math.abs(figure.start - place) < REACH) mentions.set(figure, { item, figure });
    }
  }
  return [...mentions.values()];
}
