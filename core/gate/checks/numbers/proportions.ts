import type { Passage } from '../../evidence/item.ts';
import { mentionsAbout } from '../../evidence/mentions.ts';
import { countBefore, matchAt } from '../../text/span.ts';
import type { Figure } from '../../values/figures.ts';
import { ONE_IN, REST_AFTER, REST_BEFORE } from '../../vocabulary/qualifiers.ts';
import { PERCENT } from '../../vocabulary/units.ts';
import { closestRival, contradicts } from './attachment.ts';
import { derivation } from './derivation.ts';
import { passageOf, type Said, supportFor } from './support.ts';

/** Neither number of "six in ten" is in evidence that says 62%, but the two together are. */
export function proportionIn(said: Said): Passage | undefined {
  const share = shareAround(said);
  const [match] = share ? supportFor(share, said.paragraph.scope).matches : [];
  return match && passageOf(match);
}

/** "Four in five", where the evidence counts 400 of 500. In digits, as "4 in 5", they may as well be wrong counts. */
export function workedProportion(said: Said): ReturnType<typeof derivation> {
  const share = said.figure.form === 'words' ? shareAround(said) : undefined;
  if (!share) return undefined;
  const rival = closestRival(share, mentionsAbout(share.context, said.paragraph.scope));
  return derivation(share, rival && contradicts(share, rival) ? rival : undefined);
}

/** "The other 38%", where the evidence says 62%. */
export function remainderIn(said: Said): Passage | undefined {
  const { figure, context, subject, paragraph } = said;
  const [amount] = figure.amounts;
  const { lower } = subject.draft;
  const isRest = matchAt(REST_BEFORE, lower, figure.start) ?? matchAt(REST_AFTER, lower, figure.end);
  if (!isRest || context.bound || amount?.unit?.dimension !== 'percent') return undefined;
  const other = { ...figure, amounts: [{ ...amount, value: Number((100 - amount.value).toPrecision(12)) }] };
  const match = supportFor({ ...said, figure: other }, paragraph.scope).matches.find(
    ({ figure }) => figure.amounts[0]?.unit,
  );
  return match && passageOf(match);
}

/** The proportion that a figure is one of the two numbers of, as one figure. */
function shareAround(said: Said): Said | undefined {
  const { draft } = said.subject;
  const { figures } = draft.values;
  const at = countBefore(figures, ({ start }) => start < said.figure.start);
  const figure =
    asShare(draft.lower, said.figure, figures[at + 1]) ?? asShare(draft.lower, figures[at - 1], said.figure);
  return figure && { ...said, figure, context: draft.contextOf(figure) };
}

function asShare(text: string, first?: Figure, second?: Figure): Figure | undefined {
  const link = first && second && ONE_IN.exec(text.slice(first.end, second.start));
  if (!link) return undefined;
  const [part, whole] = (link.groups?.wholeFirst ? [second, first] : [first, second]).map(({ amounts }) => amounts[0]);
  if (!part || !whole || part.unit || whole.unit || part.value >= whole.value) return undefined;
  const share = { value: (100 * part.value) / whole.value, step: Math.min(10, 100 / whole.value), unit: PERCENT };
  return { start: first.start, end: second.end, amounts: [share], form: 'phrase', scale: 1 };
}
