import { matchAt, matchesOf, type Span, spanOf } from '../text/span.ts';
import { FRACTIONS, MULTIPLES, NUMBER_WORDS } from '../vocabulary/number-words.ts';
import { anyOf } from '../vocabulary/table.ts';
import { PERCENT, TIMES, UNITS_AFTER } from '../vocabulary/units.ts';
import type { Figure } from './figures.ts';
import { readKanji } from './kanji.ts';

/** After "by" a fraction needs no "of": "fell by a third". */
const BY = new Map(
  [...FRACTIONS].flatMap(([words, value]) => (words.endsWith(' of') ? [[words.slice(0, -3), value]] : [])),
);
const FRACTION = `${anyOf(FRACTIONS.keys())}|${anyOf(BY.keys())}(?<=\\bby (?:[a-z]{1,9}[ -]){0,3}[a-z]{1,9})(?=[.,;)]|$| (?:to|and|in|from| ))`;
const WORDED = new RegExp(`(?<![a-z])(?:(${FRACTION})|(${anyOf(MULTIPLES.keys())})(?![a-z]))`, 'g');
/** "The first half of" and "an hour and a half of" are no share of anything. */
const BEFORE_A_PERIOD = /(?:first|second|other|latter|and a) $/;
const OF_ONE = / an? ([a-z]{3,12})\b/y;
const JAPANESE_FRACTION = /([\d一二三四五六七八九十百]{1,3})分の([\d一二三四五六七八九十]{1,2})/g;
const SIMPLE_FRACTION = /(?<![\d/]|\d[ -]|\d and )[1-7]\/[2348](?![\d/])|(?<!\d ?)[¼½¾⅓⅔]/g;

/** The fractions and multiples in `text`, which is in folded case: "two-thirds", ¾, 3分の1, "doubled". */
export function readPhrases(text: string): Figure[] {
  const phrases: Figure[] = [];
  for (const match of matchesOf(WORDED, text)) {
    const { 1: fraction = '', 2: multiple, index } = match;
    if (multiple) phrases.push(times(spanOf(match), MULTIPLES.get(multiple) ?? 1));
    else if (!BEFORE_A_PERIOD.test(text.slice(Math.max(0, index - 7), index)))
      phrases.push(fractionAt(text, spanOf(match), FRACTIONS.get(fraction) ?? BY.get(fraction) ?? 1));
  }
  for (const match of text.includes('分の') ? matchesOf(JAPANESE_FRACTION, text) : [])
    phrases.push(share(spanOf(match), readKanji(match[2] ?? '').value / readKanji(match[1] ?? '').value));
  for (const match of matchesOf(SIMPLE_FRACTION, text)) {
    const [above = 0, below = 0] = match[0].normalize('NFKC').split(/[/⁄]/).map(Number);
    if (above < below) phrases.push(share(spanOf(match), above / below));
  }
  return phrases;
}

/** "A fifth of a second" and "a quarter of a million" are amounts, not shares. */
function fractionAt(text: string, span: Span, value: number): Figure {
  const { 0: taken = '', 1: whole = '' } = matchAt(OF_ONE, text, span.end) ?? [];
  const unit = UNITS_AFTER.get(whole)?.[0];
  const scale = NUMBER_WORDS.en.scales.get(whole) ?? 1;
  if (!unit && scale === 1) return share(span, value);
  const amounts = [{ value: value * scale, step: 0.05 * scale, unit }];
  return { start: span.start, end: span.end + taken.length, amounts, form: 'phrase', scale };
}

function share(span: Span, value: number): Figure {
  const percent = { value: 100 * value, step: 5, unit: PERCENT };
  return { ...span, amounts: [percent, { value, step: 0.01 }], form: 'phrase', scale: 1 };
}

/** What doubled also rose by 100%. */
function times(span: Span, value: number): Figure {
  const change = { value: 100 * Math.abs(value - 1), step: 10, unit: PERCENT };
  return { ...span, amounts: [{ value, step: value < 5 ? 0.2 : 1, unit: TIMES }, change], form: 'phrase', scale: 1 };
}
