import { timesSaid } from '../../evidence/mentions.ts';
import { matchAt, spanAt } from '../../text/span.ts';
import { alike, stemOf } from '../../text/words.ts';
import { LOOSELY_SAID, NO_QUANTITY, NUMERIC_TERMS, STATED_ONE } from '../../vocabulary/figures-of-speech.ts';
import { OWN_ITEMS } from '../../vocabulary/qualifiers.ts';
import { anyOf } from '../../vocabulary/table.ts';
import { hasTimetable } from './periods.ts';
import type { Said } from './support.ts';

/**
 * Two kinds block only where the evidence gives another count. A `tally` is a small count of things that the evidence
 * may list one by one, and is otherwise a warning. A `manner-of-speaking`, such as "a third try", otherwise passes.
 */
export type Standing = 'claim' | 'tally' | 'manner-of-speaking' | 'no-claim';

const TERM = new RegExp(`(?<![\\w/])${anyOf(NUMERIC_TERMS)}(?![\\w/])`, 'g');
const OWN_ITEM = new RegExp(`(?: [a-z-]{1,20}){0,2}? ?${anyOf(OWN_ITEMS)}(?![a-z])`, 'y');
const LARGEST_TALLY = 5;
const PEOPLE = stemOf('people');
/** With "a" or "one" these are idiom as often as measure: "um dia", "uma vez", "one second". */
const IDIOMATIC_UNITS = ['time', 'times', 'temperature', 'peso'];

/** Whether a number in a draft claims anything about the world. */
export function standingOf(said: Said): Standing {
  const { subject, figure, context } = said;
  const { lower, weekdays } = subject.draft;
  const { value = 0, unit } = figure.amounts[0] ?? {};
  const is = (pattern: RegExp) => matchAt(pattern, lower, figure.start) !== null;

  if (figure.form === 'identifier' || isTerm(said)) return 'no-claim';
  if (spanAt(weekdays, figure.start) && !said.paragraph.scope.some(hasTimetable)) return 'no-claim';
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
  if (value === 2 && (isOwnKind || (figure.form === 'words' && context.counted.length > 0)))
    return 'manner-of-speaking';
  return isTally(said, value, isOwnKind) ? 'tally' : 'claim';
}

function isTally({ paragraph, figure, context }: Said, count: number, isOwnKind: boolean): boolean {
  if (!Number.isInteger(count) || count > LARGEST_TALLY || figure.form === 'ordinal') return false;
  if (context.bound && context.bound !== 'at-least') return false;
  if (isOwnKind && context.counter) return true;
  // One mention may stand for several things: "two on the left, and another".
  const isListed = (stem: string) => timesSaid(stem, paragraph.scope) >= (figure.form === 'words' ? 2 : count);
  return context.counted.some((stem) => isListed(stem) || (figure.form === 'words' && alike(stem, PEOPLE)));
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

  const sentence = draft.lower.slice(context.sentence.start, figure.start) + rest;
  const enumeration =
    /(?:[:(–—]|,? (?:namely|including|incluindo|incluidos) |^[a-z ]{1,30}, | - )(.+)/s.exec(rest)?.[1] ??
    (isOwnKind ? sentence : '');
  return count >= 2 && enumeration.split(/,? (?:and|or|e|y|ou|o) |[,;、]|と/).length === count;
}
