import { matchAt, type Span } from '../text/span.ts';
import { KANJI_BEFORE_NUMBERS, KANJI_IDIOMS, NUMBER_WORDS, type NumberWords } from '../vocabulary/number-words.ts';
import { anyOf } from '../vocabulary/table.ts';
import { COUNTERS, UNITS_AFTER } from '../vocabulary/units.ts';
import { DIGITS, type Magnitude, readDigits, scaled } from './digits.ts';
import { readKanji } from './kanji.ts';
import type { Notation } from './notation.ts';
import { readSpelled } from './spelled.ts';

/** A number as written, before its sign, its unit and its surroundings are read. */
export interface Numeral extends Span {
  /** More than one when the spelling is ambiguous. */
  magnitudes: Magnitude[];
  form: 'digits' | 'words' | 'ordinal-word';
  /** What its last scale word multiplied it by, or 1. */
  scale: number;
}

const KANJI = '[〇一二三四五六七八九十百千]';
const JAPANESE = new RegExp(
  `(?:(?:\\d{1,12}(?:,\\d{3}){0,4}(?:\\.\\d{1,9})? ?|${KANJI}{1,9})[十百千万億兆]{1,2}){1,6}` +
    `(?:\\d{1,4}(?:,\\d{3})?(?:\\.\\d{1,9})?(?!\\d)|${KANJI}{1,7})?|${KANJI}{1,12}`,
  'y',
);
const JAPANESE_SCALE = / ?[十百千万億兆]/y;
const KANJI_IDIOM = new RegExp(anyOf(KANJI_IDIOMS), 'y');
const COUNTED = new RegExp(`${anyOf([...COUNTERS.keys(), ...UNITS_AFTER.keys()])}|[^\\u4e00-\\u9fff々]|$`, 'y');
const HAN = /[\u4e00-\u9fff]/;
const VULGAR = ' ?([¼½¾⅓⅔⅛])|(?: |-| and )([1-7])/([2348])(?![\\d/])';
const VULGAR_AFTER = new RegExp(VULGAR, 'y');
/** "An hour" and "the first year" each last one. */
const ONE_PERIOD = /(?:an?|first)(?= (?:decade|year|month|week|day|hour|minute)\b)/y;
const BEFORE_A_WORD = /[ -]?[a-z]/y;
const AFTER_PER = /(?<=\bp[eo]r |\/)/y;
const HALF_A = /(?:half an?|mei[oa]|medi[oa]) $/;

const lexicons = new Map<string | undefined, { words: NumberWords; opening: RegExp }>();

/** Every number in `text`, which is in folded case. */
export function readNumerals(text: string, notation: Notation): Numeral[] {
  const { words, opening } = lexiconOf(notation.language);
  const numerals: Numeral[] = [];
  for (let match = matchAt(opening, text, 0); match; match = opening.exec(text)) {
    const { 1: digits, 2: word, index: start } = match;
    let numeral: Numeral | undefined;
    if (digits) numeral = fromDigits(text, start, digits, notation, words);
    else numeral = word ? fromWords(text, start, word, words) : fromKanji(text, start);
    if (!numeral) continue;
    numerals.push(numeral);
    opening.lastIndex = numeral.end;
  }
  return numerals;
}

function fromDigits(text: string, start: number, digits: string, notation: Notation, words: NumberWords): Numeral {
  const end = start + digits.length;
  const japanese = matchAt(JAPANESE_SCALE, text, end) && fromKanji(text, start);
  if (japanese) return japanese;
  const written = readDigits(digits, notation);
  const vulgar = matchAt(VULGAR_AFTER, text, end);
  if (vulgar) {
    const [above, below] = vulgar[1]?.normalize('NFKC').split('⁄') ?? vulgar.slice(2);
    const magnitudes = written.map(({ value }) => ({ value: value + Number(above) / Number(below), step: 0.01 }));
    return { start, end: end + vulgar[0].length, magnitudes, form: 'digits', scale: 1 };
  }
  if (!matchAt(BEFORE_A_WORD, text, end)) return { start, end, magnitudes: written, form: 'digits', scale: 1 };
  const spelled = written.flatMap((head) => readSpelled(text, end, words, head) ?? []);
  return { start, end: spelled[0]?.end ?? end, magnitudes: spelled, form: 'digits', scale: spelled[0]?.scale ?? 1 };
}

function fromWords(text: string, start: number, word: string, words: NumberWords): Numeral | undefined {
  if (matchAt(ONE_PERIOD, text, start)) {
    const isHalf = text.slice(Math.max(0, start - 5), start) === 'half ';
    const magnitudes = [isHalf ? { value: 0.5, step: 0.1 } : { value: 1, step: 1 }];
    return { start: isHalf ? start - 5 : start, end: start + word.length, magnitudes, form: 'words', scale: 1 };
  }
  const rank = words.ordinals.get(word);
  if (rank) {
    if (text.startsWith('-feira', start + word.length) || matchAt(AFTER_PER, text, start)) return undefined;
    return { start, end: start + word.length, magnitudes: [{ value: rank, step: 1 }], form: 'ordinal-word', scale: 1 };
  }
  const before = text.slice(Math.max(0, start - 8), start);
  const half = words.scales.has(word) ? HALF_A.exec(before) : null;
  // "Millions of users" and "por cento" give no number, while "a million" and "mil" do.
  if (words.scales.has(word) && word !== 'mil' && !half && !/\ba $/.test(before)) return undefined;
  if (/^ci?ento$/.test(word) && before.endsWith('por ')) return undefined;
  const spelled = readSpelled(text, start, words);
  if (!spelled) return undefined;
  const magnitudes = [half ? scaled({ ...spelled, step: spelled.step / 5 }, 0.5) : spelled];
  return { start: start - (half?.[0].length ?? 0), end: spelled.end, magnitudes, form: 'words', scale: spelled.scale };
}

function fromKanji(text: string, start: number): Numeral | undefined {
  const written = matchAt(JAPANESE, text, start)?.[0];
  if (!written) return undefined;
  const end = start + written.length;
  const form = /\d/.test(written) ? 'digits' : 'words';
  if (form === 'words' && !standsAsNumber(text, { start, end })) return undefined;
  const scale = /[万億兆]$/.test(written) ? readKanji(written.slice(-1)).value : 1;
  return { start, end, magnitudes: [readKanji(written)], form, scale };
}

/** Kanji numerals are also the stuff of ordinary words and names: 一般, 千葉, 統一. And 数十 is only "some tens". */
function standsAsNumber(text: string, { start, end }: Span): boolean {
  const before = text.charAt(start - 1);
  const isLong = end - start > 2;
  if (/^〇+$/.test(text.slice(start, end))) return false;
  if (matchAt(KANJI_IDIOM, text, start) || (/[数何]/.test(before) && /[十百千]/.test(text.charAt(start)))) return false;
  if (HAN.test(before) && !KANJI_BEFORE_NUMBERS.includes(before) && end - start === 1) return false;
  return isLong || matchAt(COUNTED, text, end) !== null;
}

/** Short text of no known language is read with every word list. Text of any other language has only digits. */
function lexiconOf(language: string | undefined) {
  const known = lexicons.get(language);
  if (known) return known;
  const tables = Object.entries(NUMBER_WORDS)
    .filter(([tag]) => language === undefined || tag === language || (language === 'ja' && tag === 'en'))
    .map(([, table]) => table);
  const merged = (part: keyof NumberWords) => new Map(tables.flatMap((table) => [...table[part]]));
  const words = { counts: merged('counts'), scales: merged('scales'), ordinals: merged('ordinals') };
  const spellings = anyOf(Object.values(words).flatMap((table) => [...table.keys()]));
  const inWords = tables.length > 0 ? `${ONE_PERIOD.source}|${spellings}` : '(?!)';
  const lexicon = { words, opening: new RegExp(`((?=\\d|(?<![\\w.)])\\.)${DIGITS})|\\b(${inWords})\\b|${KANJI}`, 'g') };
  lexicons.set(language, lexicon);
  return lexicon;
}
