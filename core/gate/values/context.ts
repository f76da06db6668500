import { anyWord, meaningsOf } from '../languages/index.ts';
import type { Bound, Direction } from '../languages/language.ts';
import { foldCase } from '../text/fold.ts';
import { anyOf } from '../text/lists.ts';
import { matchAt, matchesOf, type Span, spanAt } from '../text/span.ts';
import { isFunctionWord, stemOf, WORD } from '../text/words.ts';
import type { Figure } from './figure.ts';
import type { Written } from './notation.ts';
import { type Cell, cellAt, type Table } from './tables.ts';
import { COUNTERS, UNITS_AFTER } from './units.ts';

/** What the words around a figure say of it. */
export interface Context {
  sentence: Span;
  /** The stems nearby, each weighted from 0 to 1 by how closely it is tied to the figure. */
  topic: Map<string, number>;
  /** The stems of what it counts, as in "500 active users". */
  counted: string[];
  /** Its Japanese counter. */
  counter?: string;
  bound?: Bound;
  direction?: Direction;
  /** The period of a price or a rate, as in "$29 a month". */
  per?: string;
  inTable: boolean;
}

/** A text with its figures and its tables. */
interface Surroundings extends Written {
  values: { figures: Figure[] };
  tables: Table[];
}

const BOUNDS_BEFORE = new Map<string, Bound>([
  ...meaningsOf('boundsBefore'),
  ...Object.entries({ '>': 'over', '≥': 'at-least', '>=': 'at-least', '~': 'about', '≈': 'about' } as const),
  ...Object.entries({ '<': 'under', '≤': 'at-most', '<=': 'at-most' } as const),
]);
const BOUNDS_AFTER = new Map<string, Bound>([...meaningsOf('boundsAfter'), ['+', 'at-least']]);
const DIRECTIONS = meaningsOf('directions');
const PERIODS = meaningsOf('periods');

const REACH = 160;
/** A line break ends a sentence, unless the line was only wrapped. A key and its value are a sentence. */
const SENTENCE_BREAK = /(?<!\b[A-Z][a-z]?|\bMrs|\bInc)[.!?]["”)]*\s+(?![a-z])|。|\n(?![a-z])|\n(?=[\w .-]{1,40}: )/g;
const CLAUSE_BREAK = new RegExp(`[,;、|(){}]|\\b${anyWord('and', 'but')}\\b`);
const PER_WORD = 0.85;
const PER_BREAK = 0.3;

const BOUND_BEFORE = new RegExp(
  `(?<=(?<![a-z<=-])(${anyOf(BOUNDS_BEFORE.keys())}) ?(?:${anyWord('articles')} )?)`,
  'y',
);
const BOUND_AFTER = new RegExp(
  `(?:[ -]?|[\\u30a0-\\u9fff]{1,4}?)(${anyOf(BOUNDS_AFTER.keys())})(?![a-z\\d化力調]| ?\\d)`,
  'y',
);
const NEGATED = new RegExp(`(?:\\b|(?=n't))${anyWord('not')} (?:[a-z]+ ){0,2}$`);
const COUNTER = new RegExp(` ?(${anyOf(COUNTERS.keys())})`, 'y');
const COUNTED = /\+?(?:(?: de)? |-)([a-z]{2,30})(?:[ -]([a-z]{2,30}))?(?:[ -]([a-z]{2,30}))?/y;
/** The "min" of a cell that says only "15 min". Other rows may leave it out, and it names none of them. */
const UNIT_OF_CELL = new RegExp(`(?<=(?:^|\\|) *[\\d.,]+ ?)${anyOf(UNITS_AFTER.keys())}(?= *(?:\\||$))`, 'gi');
const SIGNED_CHANGE = /(?:(-)|(?<=[\s(|]\+))[\d.,]{1,9} ?%(?= ?[|)])/y;
const PERIOD = `(${anyOf(PERIODS.keys())})`;
const PER_AFTER = new RegExp(
  `(?: [a-z]{2,20}|(?: ?/ ?| ${anyWord('per')} )[a-z]{2,20})??(?: ?/ ?| ${anyWord('per')} | (?=\\w+(?:ly|ais|ales)\\b))(?:(?<=per )(?:1|one) )?${PERIOD}\\b(?! (?:ago|earlier|later|before|after))`,
  'y',
);
const PER_BEFORE = new RegExp(`(?<=(?=[^a-z])${PERIOD}、?約?)`, 'y');
const DIRECTION = `(?<![a-z])(${anyOf(DIRECTIONS.keys())})(?![a-z]| to\\b(?<=up to))`;
const DIRECTION_BEFORE = new RegExp(`(?<=${DIRECTION}(?: ${anyWord('by')}){0,4} )`, 'y');
const DIRECTION_AFTER = new RegExp(`(?: | ${anyWord('of')} |[\\u3040-\\u309f]?)${DIRECTION}`, 'y');

export function contextOf(read: Surroundings, figure: Span): Context {
  const { lower } = read;
  const cell = cellAt(lower, read.tables, figure);
  const sentence = cell?.line ?? sentenceAround(read.text, figure);
  return {
    sentence,
    inTable: cell !== undefined,
    topic: cell ? topicOfCell(cell) : topicOf(read, figure, sentence),
    counted: countedBy(read, figure),
    counter: matchAt(COUNTER, lower, figure.end)?.[1],
    bound: boundOf(lower, figure),
    direction: directionOf(lower, figure),
    per: PERIODS.get((matchAt(PER_AFTER, lower, figure.end) ?? matchAt(PER_BEFORE, lower, figure.start))?.[1] ?? ''),
  };
}

/** How much two figures' surroundings have in common. One word right beside both gives 1. */
export function affinity(a: Context, b: Context): number {
  let sum = 0;
  // A loop over the entries would make an array of each.
  a.topic.forEach((weight, stem) => {
    sum += weight * (b.topic.get(stem) ?? 0);
  });
  return sum;
}

/** The sentence that holds `span`, or as much of it as is within reach. */
export function sentenceAround(text: string, span: Span): Span {
  const offset = Math.max(0, span.start - REACH);
  const sentence = { start: offset, end: Math.min(text.length, span.end + REACH) };
  for (const { 0: stop, index } of matchesOf(SENTENCE_BREAK, text.slice(offset, sentence.end))) {
    const end = offset + index + stop.length;
    if (end <= span.start) sentence.start = end;
    else if (end > span.end) return { start: sentence.start, end };
  }
  return sentence;
}

function topicOf({ lower, notation, values }: Surroundings, figure: Span, sentence: Span): Map<string, number> {
  const topic = new Map<string, number>();
  const wordsIn = (start: number, end: number) => {
    const words: { word: string; at: number }[] = [];
    for (const { 0: word, index } of matchesOf(WORD, lower.slice(start, end))) {
      const at = start + index;
      if (!isFunctionWord(word, notation.language) && !DIRECTIONS.has(word) && !spanAt(values.figures, at))
        words.push({ word, at });
    }
    return words;
  };
  const sides = [wordsIn(sentence.start, figure.start).reverse(), wordsIn(figure.end, sentence.end)];
  for (const side of sides) {
    let weight = 1;
    let passed: Span = figure;
    for (const { word, at } of side) {
      const between = at < passed.start ? lower.slice(at + word.length, passed.start) : lower.slice(passed.end, at);
      // What opens the next clause is the subject of the next figure.
      if (CLAUSE_BREAK.test(between)) weight *= at > figure.start ? PER_BREAK / 2 : PER_BREAK;
      if (passed !== figure && /\d/.test(between)) weight *= PER_BREAK;
      const stem = stemOf(word);
      topic.set(stem, Math.max(weight, topic.get(stem) ?? 0));
      weight *= PER_WORD;
      passed = { start: at, end: at + word.length };
    }
  }
  return topic;
}

/** `p99` is one word here, since the digits are all that tell it from the column beside it. */
function topicOfCell({ row, column }: Cell): Map<string, number> {
  const names = foldCase(`${column} ${row.replace(UNIT_OF_CELL, '')}`);
  const words = [...(names.match(/\bp\d\d(?!\d)/g) ?? []), ...(names.match(WORD) ?? [])].filter(
    (word) => !isFunctionWord(word, undefined),
  );
  return new Map(words.slice(0, 24).map((word) => [stemOf(word), 1]));
}

function countedBy({ lower, notation }: Surroundings, figure: Span): string[] {
  const stems: string[] = [];
  for (const word of matchAt(COUNTED, lower, figure.end)?.slice(1) ?? []) {
    if (!word || isFunctionWord(word, notation.language)) break;
    stems.push(stemOf(word));
  }
  return stems;
}

function boundOf(lower: string, { start, end }: Span): Bound | undefined {
  const after = BOUNDS_AFTER.get(matchAt(BOUND_AFTER, lower, end)?.[1] ?? '');
  const words = matchAt(BOUND_BEFORE, lower, start)?.[1] ?? '';
  // "Did not exceed 5" turns the bound round, and "no more than" has its own entry.
  if (NEGATED.test(lower.slice(Math.max(0, start - 40), start).replace(/[a-z]+ ?$/, '')) && !/^n/.test(words))
    return undefined;
  return after ?? BOUNDS_BEFORE.get(words);
}

/** Only a word that is all but attached counts: "fell by about 5%", "a 5% drop", "5%増", "(-5%)". */
function directionOf(lower: string, figure: Span): Direction | undefined {
  const sign = matchAt(SIGNED_CHANGE, lower, figure.start);
  if (sign) return sign[1] ? 'down' : 'up';
  const word = matchAt(DIRECTION_BEFORE, lower, figure.start) ?? matchAt(DIRECTION_AFTER, lower, figure.end);
  return DIRECTIONS.get(word?.[1] ?? '');
}
