import type { Passage } from '../../evidence/item.ts';
import { countBefore } from '../../text/span.ts';
import type { Figure } from '../../values/figures.ts';
import { ONE_IN } from '../../vocabulary/qualifiers.ts';
import { PERCENT } from '../../vocabulary/units.ts';
import { passageOf, type Said, supportFor } from './support.ts';

/** Neither number of "six in ten" is in evidence that says 62%, but the two together are. */
export function proportionIn(said: Said): Passage | undefined {
  const { draft } = said.subject;
  const { figures } = draft.values;
  const at = countBefore(figures, ({ start }) => start < said.figure.start);
  const figure =
    asShare(draft.lower, said.figure, figures[at + 1]) ?? asShare(draft.lower, figures[at - 1], said.figure);
  const [match] = figure
    ? supportFor({ ...said, figure, context: draft.contextOf(figure) }, said.paragraph.scope).matches
    : [];
  return match && passageOf(match);
}

function asShare(text: string, first?: Figure, second?: Figure): Figure | undefined {
  const link = first && second && ONE_IN.exec(text.slice(first.end, second.start));
  if (!link) return undefined;
  const [part, whole] = (link.groups?.wholeFirst ? [second, first] : [first, second]).map(({ amounts }) => amounts[0]);
  if (!part || !whole || part.unit || whole.unit || part.value >= whole.value) return undefined;
  const share = { value: (100 * part.value) / whole.value, step: Math.min(10, 100 / whole.value), unit: PERCENT };
  return { start: first.start, end: second.end, amounts: [share], form: 'phrase', scale: 1 };
}
