import { anyWord } from '../languages/index.ts';
import { countBefore } from '../text/span.ts';
import type { Figure } from './figure.ts';
import type { ReadText } from './read-text.ts';
import { PERCENT } from './units.ts';

const LINK = new RegExp(`^(?: ${anyWord('outOf')} |(?<wholeFirst>.?${anyWord('ofWhich')}))$`);

/** The share that a figure is one of the two numbers of, as one figure: "six in ten" is 60%. */
export function shareAround({ lower, values: { figures } }: ReadText, figure: Figure): Figure | undefined {
  const at = countBefore(figures, ({ start }) => start < figure.start);
  return asShare(lower, figure, figures[at + 1]) ?? asShare(lower, figures[at - 1], figure);
}

/**
 * A share that may be only a way of giving a proportion: "six in ten", "two in three", "one in 40", "19 out of 20".
 * Nobody says 75% as "30 out of 40", which claims that there were 40.
 */
export function proportionAround(text: ReadText, figure: Figure): Figure | undefined {
  const share = shareAround(text, figure);
  const [part = 0, whole = 0] = share?.terms?.map(({ amounts }) => amounts[0]?.value) ?? [];
  const isRound = part === 1 || whole < 10 || 100 % whole === 0;
  const isReduced = ![2, 3, 5].some((factor) => part % factor === 0 && whole % factor === 0);
  return whole === 10 || whole === 100 || (isRound && isReduced) ? share : undefined;
}

function asShare(text: string, first?: Figure, second?: Figure): Figure | undefined {
  const link = first && second && LINK.exec(text.slice(first.end, second.start));
  if (!link) return undefined;
  const terms: Figure['terms'] = link.groups?.wholeFirst ? [second, first] : [first, second];
  const [part, whole] = terms.map(({ amounts }) => amounts[0]);
  if (!part || !whole || part.unit || whole.unit || part.value >= whole.value || whole.value > 100) return undefined;
  const share = { value: (100 * part.value) / whole.value, step: Math.min(10, 100 / whole.value), unit: PERCENT };
  return { start: first.start, end: second.end, amounts: [share], form: 'phrase', scale: 1, terms };
}
