import { type Mention, mentionsAbout } from '../../evidence/mentions.ts';
import { matchAt, spansIn } from '../../text/span.ts';
import { alike, hasSynonyms, stemOf } from '../../text/words.ts';
import type { Context } from '../../values/context.ts';
import { ADDING, COMPARING, OF_ANY_RESULT } from '../../vocabulary/qualifiers.ts';
import { COUNTERS } from '../../vocabulary/units.ts';
import { sharesLanguage } from '../subject.ts';
import { agreementWith, type Said } from './support.ts';

/** A word this close to a worked-out figure says what it is a figure of. */
const SUBJECT = 0.5;
const ARITHMETIC = new Set([...COMPARING, ...ADDING, ...OF_ANY_RESULT].map(stemOf));
const OF_THEM = / (?:of (?:them|which|these|those)|del[ae]s|de ell[ao]s)\b/y;
const PLURAL = /\+?(?: de)?(?:[ -][a-z]{2,30}){1,2}(?<=s)\b/y;

/**
 * Whether a figure could be about the two that it follows from: 63 issues and 21 contributors make nothing "3x faster".
 * Two readings of one measure may be paraphrased. Any other pair must be named, unless the figure names nothing at all.
 */
export function isAbout(said: Said, a: Mention, b: Mention, isShare: boolean): boolean {
  const subject = subjectOf(said.context);
  const names = (context: Context) => subject.some((stem) => [...context.topic.keys()].some((it) => alike(stem, it)));
  if (subject.length === 0 || [a, b].flatMap((operand) => labelsOf(said, operand)).some(names)) return true;
  if (countDifferentThings(a, b)) return false;
  if (!sharesLanguage(said.subject, a.item) || !sharesLanguage(said.subject, b.item)) return true;
  return (isShare || !dividesAWhole(a, b)) && !isCountedElsewhere(said, subject);
}

/** Nothing rose or fell between "100 users" and "60 admins". */
export function countDifferentThings(a: Mention, b: Mention): boolean {
  const [first, second] = [thingsCounted(a), thingsCounted(b)];
  return first.length > 0 && second.length > 0 && !first.some((stem) => second.some((other) => alike(stem, other)));
}

function subjectOf({ topic }: Context): string[] {
  return [...topic].flatMap(([stem, weight]) => (weight >= SUBJECT && !ARITHMETIC.has(stem) ? stem : []));
}

/** The words around an operand in the evidence and, where it is a translation, those of the draft's own mention. */
function labelsOf(said: Said, operand: Mention): Context[] {
  const { draft } = said.subject;
  const known = operand.item.contextOf(operand.figure);
  if (sharesLanguage(said.subject, operand.item)) return [known];
  const restated = spansIn(draft.values.figures, said.context.sentence)
    .map((figure) => ({ ...said, figure, context: draft.contextOf(figure) }))
    .filter((other) => agreementWith(other, operand))
    .map(({ context }) => ({ ...context, topic: new Map(subjectOf(context).map((stem) => [stem, 1])) }));
  return [known, ...restated];
}

/** In "100 failed" the word after the figure is no name for what it counts. */
function thingsCounted({ item, figure }: Mention): string[] {
  if (figure.amounts[0]?.unit) return [];
  const { counted, counter = '' } = item.contextOf(figure);
  const kind = COUNTERS.get(counter);
  if (kind) return [kind];
  return counted.some(hasSynonyms) || matchAt(PLURAL, item.lower, figure.end) ? counted : [];
}

/** "12 nodes, and 3 of them" and "57% deploy daily and 31% weekly" divide one whole. They are no before and after. */
function dividesAWhole(...operands: Mention[]): boolean {
  const isPart = ({ item, figure }: Mention) => matchAt(OF_THEM, item.lower, figure.end) !== null;
  const isShare = ({ item, figure }: Mention) =>
    figure.amounts[0]?.unit?.dimension === 'percent' && item.contextOf(figure).counted.length > 0;
  return operands.some(isPart) || operands.every(isShare);
}

/** "Members grew 20%" is no paraphrase of revenue where the evidence counts members too. */
function isCountedElsewhere({ context, paragraph }: Said, subject: string[]): boolean {
  return mentionsAbout(context, paragraph.scope).some((mention) =>
    thingsCounted(mention).some((stem) => subject.includes(stem)),
  );
}
