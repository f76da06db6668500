import { anyPattern, anyWord } from '../../languages/index.ts';
import { matchAt, spanAt } from '../../text/span.ts';
import type { Said } from './said.ts';

/** A `manner-of-speaking`, such as "a third try", is questioned only where the evidence gives another count. */
type Standing = 'claim' | 'manner-of-speaking' | 'no-claim';

const NO_QUANTITY = anyPattern(
  'noQuantity',
  // "Step 3", "figures 1 and 2".
  new RegExp(
    `(?<=(?<![a-z])${anyWord('pointers')}s?\\.? ?#?(?:\\d\\d?(?:,? ${anyWord('and', 'to')} |, |-| & )){0,4})\\d\\d?(?!\\d|[.,]\\d)`,
  ),
  // "2." at the start of a line or a sentence, "(2)", a footnote's "[2]".
  /(?<=(?:^|\n|[.:;。)] )[ (#]{0,2})\d\d?(?:(?:\.\d\d?)?[.)](?= \S)|: )/,
  /(?<=\[\^?)\d\d?\]|(?<=\()\d\)(?= \w)/,
);
const RATE_BASE = anyPattern('rateBase');
const LOOSELY_SAID = anyPattern('looselySaid');
const STATED_ONE = anyPattern('statedOne');
/** Set phrases whose digits state no quantity. */
const TERM = /(?<![\w/])(?:24[/x]7|[23]d|2fa|1:1|1-on-1|one-on-one|401\(k\)|0-day)(?![\w/])/g;
const OWN_ITEM = new RegExp(`(?: [a-z-]{1,20}){0,2}? ?${anyWord('ownItems')}(?![a-z])`, 'y');
const BETWEEN_ITEMS = new RegExp(`,? ${anyWord('and', 'or')} |[,;、]`);
/** With "a" or "one" these are idiom as often as measure: "um dia", "uma vez", "one second". */
const IDIOMATIC_UNITS = ['time', 'times', 'temperature', 'peso'];

/** Whether a number in a draft claims anything about the world. */
export function standingOf(said: Said): Standing {
  const { subject, figure, context } = said;
  const { lower, weekdays } = subject.draft;
  const { value = 0, unit } = figure.amounts[0] ?? {};
  const is = (pattern: RegExp) => matchAt(pattern, lower, figure.start) !== null;

  if (figure.form === 'identifier' || isTerm(said) || spanAt(weekdays, figure.start)) return 'no-claim';
  if (value === 1 && is(RATE_BASE)) return hasOtherBase(said) ? 'claim' : 'no-claim';
  if (figure.form === 'ordinal-word') return value <= 2 ? 'no-claim' : 'manner-of-speaking';
  if (figure.form === 'words' && value === 1) {
    if (is(STATED_ONE) || (unit && !IDIOMATIC_UNITS.includes(unit.dimension))) return 'claim';
    return unit && is(/one/y) ? 'manner-of-speaking' : 'no-claim';
  }
  if (!unit && is(NO_QUANTITY)) return 'no-claim';
  if (is(LOOSELY_SAID) && !(value === 0 && context.counted.length === 0)) return 'manner-of-speaking';
  if (unit) return 'claim';

  const isOwnKind = matchAt(OWN_ITEM, lower, figure.end) !== null;
  if (countsOwnItems(said, value, isOwnKind)) return isOwnKind ? 'no-claim' : 'manner-of-speaking';
  const isPair = value === 2 && (isOwnKind || (figure.form === 'words' && context.counted.length > 0));
  return isPair ? 'manner-of-speaking' : 'claim';
}

/** "Per 1 kWh" is only "per kWh", unless the evidence gives a rate per 100 kWh. */
function hasOtherBase({ paragraph, figure }: Said): boolean {
  const dimension = figure.amounts[0]?.unit?.dimension;
  return paragraph.scope.some(({ lower, values }) =>
    values.figures.some(
      ({ start, amounts: [amount] }) =>
        amount && amount.value !== 1 && amount.unit?.dimension === dimension && matchAt(RATE_BASE, lower, start),
    ),
  );
}

function isTerm({ subject, figure }: Said): boolean {
  const start = Math.max(0, figure.start - 8);
  return Array.from(subject.draft.lower.slice(start, figure.end + 10).matchAll(TERM)).some(
    ({ 0: term, index }) => start + index <= figure.start && figure.start < start + index + term.length,
  );
}

/** "Three lessons" above a list of three or three sections, or with the three named in the same sentence. */
function countsOwnItems({ subject, paragraph, figure, context }: Said, count: number, isOwnKind: boolean): boolean {
  if (!isOwnKind && context.counted.length === 0) return false;
  const { page, draft } = subject;
  const rest = draft.lower.slice(figure.end, Math.min(paragraph.end, figure.end + 400)).split(/\. |。/, 1)[0] ?? '';
  const announces = paragraph.kind === 'title' || paragraph.kind === 'heading' || /:\s*$/.test(rest);
  if (page.counts.has(count) && (isOwnKind || announces)) return true;

  const enumeration = /(?:[:(–—]| - )(.+)/s.exec(rest)?.[1] ?? '';
  return count >= 2 && enumeration.split(BETWEEN_ITEMS).length === count;
}
