import { inOrder, type Span } from '../text/span.ts';
import { ENGLISH_WORDS_LIKE_MONTHS, ERAS, MONTHS, QUARTERS, SHORT_MONTHS } from '../vocabulary/calendar.ts';
import { NUMBER_WORDS } from '../vocabulary/number-words.ts';
import { anyOf } from '../vocabulary/table.ts';
import { formats, type Parts, readFormats } from './formats.ts';
import { readKanji } from './kanji.ts';
import type { Notation } from './notation.ts';

/** As much of a date as was written. */
export interface Day {
  year?: number;
  quarter?: number;
  month?: number;
  day?: number;
}

export interface DateMention extends Span {
  /** More than one when the order of day and month is open. */
  readings: Day[];
  /** The last day, in "March 3–5". */
  until?: Day;
}

const DAY_WORDS = new Map([...NUMBER_WORDS.en.ordinals, ['primeiro', 1], ['primero', 1]]);
const IBERIAN_DAY_WORDS = new Map(
  [...NUMBER_WORDS.pt.counts, ...NUMBER_WORDS.es.counts].filter(([, day]) => day <= 30),
);
const MONTH = `(?<name>${anyOf([...MONTHS.keys(), ...SHORT_MONTHS.keys()])})\\b`;
const NTH = '(?:st|nd|rd|th|\\.?º|°)?';
const YEAR = '(?<year>[12]\\d{3})(?![\\d%]|[.,]\\d)';
const THEN_YEAR = `(?:\\.?,? (?:del? |of )?${YEAR})?`;
const NOT_INSIDE = '(?<![\\w$]|\\d[.,:/])';
const N = '[\\d〇一二三四五六七八九十]';
const UNTIL = `(?: ?(?:[-–]|to|and|al?|e|y(?: el)?|hasta el) ?(?<until>\\d\\d?)${NTH}(?! ?[ap]\\.?m))?`;
const ERA = `(?<era>${anyOf(ERAS.keys())}) ?(?<reign>元|${N}{1,3})`;
const DAY_IN_WORDS = `(?<word>${anyOf([...DAY_WORDS.keys(), ...IBERIAN_DAY_WORDS.keys()])})(?<! [ey] [a-z]+)`;

const IN_DIGITS = formats(
  '\\d[-/.]\\d\\d?[-/.]\\d|\\d/\\d\\d',
  '(?<![\\d.])(?<year>[12]\\d{3})(?<mark>[-/.])(?<month>\\d\\d?)\\k<mark>(?<day>\\d\\d?)(?!\\d|\\.\\d)(?:t(?=\\d))?',
  `${NOT_INSIDE}(?<first>\\d\\d?)(?<mark>[-/.])(?<second>\\d\\d?)\\k<mark>(?<year>[12]\\d{3}|(?<=/)\\d\\d)(?![\\d/]|\\.\\d)`,
  `${NOT_INSIDE}(?<first>0\\d|\\d\\d(?=/0\\d))/(?<second>\\d\\d)(?![\\d/])`,
  `${NOT_INSIDE}(?<month>0\\d|1[0-2])/${YEAR}`,
);
const IN_JAPANESE = formats(
  '[年月]|四半期',
  `(?:(?:${ERA}|(?<year>\\d{4}|[〇一二三四五六七八九十百千]{3,7})) ?年 ?)?(?<!${N})(?<month>${N}{1,2}) ?月` +
    `(?: ?(?<day>${N}{1,3}) ?日(?:(?:~|-|から)(?<until>${N}{1,3})日(?!間))?)?`,
  `${ERA} ?年`,
  '第(?<quarter>[1-4一二三四])四半期',
);
const BY_NAME = formats(
  `\\b${MONTH}`,
  `\\b${MONTH}\\.? (?:the )?(?<day>\\d\\d?)${NTH}${UNTIL}(?![\\w%]|[.,:]\\d)${THEN_YEAR}`,
  `${NOT_INSIDE}(?<day>\\d\\d?)${NTH}${UNTIL}(?<link> de | of | |-|/)${MONTH}(?:(?:\\.?,? (?:del? |of )?|[-/])${YEAR})?`,
  `\\b${DAY_IN_WORDS}(?<link> de | of )${MONTH}${THEN_YEAR}`,
  `\\b${MONTH}(?:\\.?,? (?:del? |of )?|/)${YEAR}`,
  `\\b(?<name>${anyOf(MONTHS.keys())})\\b`,
);
const FISCAL = formats(
  'q(?:[1-4]|tr|uarter)|[1-4][qt](?!h)|trimestre|fy|fiscal',
  "(?<![a-z\\d])q(?:tr ?)?(?<quarter>[1-4])(?![a-z]|\\d{3})(?:'?\\d\\d\\b)?",
  '\\b(?<quarter>[1-4])(?:q\\b|[qt]\\d\\d\\b)',
  `\\b(?<nth>${anyOf(QUARTERS.keys())})[ -](?:fiscal )?(?:quarter|trimestre)\\b`,
  "\\b(?:fy ?'?|fiscal (?:year )?')(?<year>(?:20)?\\d\\d)\\b",
);

const BEFORE_A_MONTH =
  /(?:\b(?:in|of|since|until|by|from|to|through|last|next|this|early|late|and|or|em|en|de|desde|ate|hasta|entre|e|y|a) |mid-)$/;

/** Every date in `text`, in order. `lower` is the same text in folded case. A year on its own is read as a figure. */
export function readDates(text: string, lower: string, notation: Notation): DateMention[] {
  const read = (parts: Parts, span: Span) => {
    const readings = readingsOf(parts, notation).filter(isReal);
    if (readings.length === 0 || isOtherWord(text, lower, parts, span, notation)) return undefined;
    return { readings, until: parts.until ? { ...readings[0], day: number(parts.until) } : undefined };
  };
  return inOrder([IN_DIGITS, IN_JAPANESE, BY_NAME, FISCAL].flatMap((each) => readFormats(lower, each, read)));
}

function readingsOf(parts: Parts, { dayFirst }: Notation): Day[] {
  const { era, reign, name = '', word = '', first, second } = parts;
  const written = number(parts.year);
  const inEra = era && (ERAS.get(era) ?? 0) + (reign === '元' ? 1 : (number(reign) ?? 0));
  const year = inEra || (written !== undefined && written < 100 ? written + (written < 70 ? 2000 : 1900) : written);
  if (first) {
    const dayThenMonth = { year, day: number(first), month: number(second) };
    const monthThenDay = { year, month: number(first), day: number(second) };
    const [usual, other] = dayFirst ? [dayThenMonth, monthThenDay] : [monthThenDay, dayThenMonth];
    return dayFirst === undefined || !isReal(usual) ? [usual, other] : [usual];
  }
  return [
    {
      year,
      quarter: number(parts.quarter) ?? QUARTERS.get(parts.nth ?? ''),
      month: number(parts.month) ?? MONTHS.get(name) ?? SHORT_MONTHS.get(name),
      day: number(parts.day) ?? DAY_WORDS.get(word) ?? IBERIAN_DAY_WORDS.get(word),
    },
  ];
}

function number(written: string | undefined): number | undefined {
  return written === undefined ? undefined : readKanji(written).value;
}

/** February 30 is let through, to be refused as a date that the evidence does not have. */
function isReal({ month = 1, day = 1 }: Day): boolean {
  return month >= 1 && month <= 12 && day >= 1 && day <= 31;
}

/** "5 may fail", "5 out of 10", "Marco", "el marco legal" and "April Jones" hold no month. */
function isOtherWord(text: string, lower: string, parts: Parts, span: Span, { language }: Notation): boolean {
  const { name, link, year, day, word } = parts;
  if (!name || year) return false;
  const at = lower.indexOf(name, span.start);
  const written = text.slice(at, at + name.length);
  if (ENGLISH_WORDS_LIKE_MONTHS.includes(name)) return link !== ' de ' && (language === 'en' || !link);
  if (written === 'may' || (written === 'march' && !day)) return true;
  if (day || word) return false;
  if (name === 'marco' && !/ç/i.test(written)) return true;
  const introduced = BEFORE_A_MONTH.test(lower.slice(Math.max(0, at - 10), at));
  return (
    !introduced &&
    (/^(?:may|march|april|june|august|julio|mayo)$/.test(name) ||
      /^ [A-Z]/.test(text.slice(at + name.length, at + name.length + 2)))
  );
}
