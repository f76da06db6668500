import { anyWord, LANGUAGES, languageOf, meaningsOf, patternsFor, wordsFor } from '../languages/index.ts';
import { readKanji } from '../languages/ja/kanji.ts';
import { anyOf, list } from '../text/lists.ts';
import { inOrder, type Span } from '../text/span.ts';
import { clueOf, formats, type Parts, readFormats } from './formats.ts';
import type { Notation } from './notation.ts';
import { lexiconOf } from './number-words.ts';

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

const MONTHS = meaningsOf('months');
const SHORT_MONTHS = meaningsOf('shortMonths');
const QUARTERS = meaningsOf('quarters');
const ERAS = meaningsOf('eras');
const DOUBTFUL_MONTHS = wordsFor('doubtfulMonths');
const { counts, ordinals } = lexiconOf(undefined);
/** English says "the third of May", and Spanish "tres de mayo". */
const DAY_WORDS = new Map([...counts, ...ordinals].filter(([, day]) => day <= 30));

const MONTH = `(?<name>${anyOf([...MONTHS.keys(), ...SHORT_MONTHS.keys()])})\\b`;
const NTH = `(?:${anyWord('ordinalEndings')}|\\.?º|°)?`;
const OF = anyWord('of');
const YEAR = '(?<year>[12]\\d{3})(?![\\d%]|[.,]\\d)';
const THEN_YEAR = `\\.?,? (?:${OF} )?`;
const NOT_INSIDE = '(?<![\\w$]|\\d[.,:/])';
const UNTIL = `(?: ?(?:[-–]|${anyWord('to', 'and')}) ?(?<until>\\d\\d?)${NTH}(?! ?[ap]\\.?m))?`;
const WEEKDAY = anyOf([...meaningsOf('weekdays').keys(), ...meaningsOf('shortWeekdays').keys()]);
/** The "Aug or " of "in Aug or Dec". */
const MONTHS_SO_FAR = `(?:${anyOf(SHORT_MONTHS.keys())}(?:, |[-–/]|,? ${anyWord('and', 'or', 'to')} )){0,4}`;
const DAY_AND_MONTH = '(?<first>\\d\\d?)/(?<second>\\d\\d?)(?![\\d/])';

// The groups are `year`, `quarter`, `month`, `day` and `until` in figures; `name`, `word` and `nth` for a month, a day and
// a quarter in words; `first` and `second` for a day and a month in either order; and `era` with the year of its `reign`.
// `lead` is the word before a month that stands alone.
const IN_DIGITS = formats(
  '\\d[-/.]\\d\\d?[-/.]\\d|\\d/\\d',
  '(?<![\\d.])(?<year>[12]\\d{3})(?<mark>[-/.])(?<month>\\d\\d?)\\k<mark>(?<day>\\d\\d?)(?!\\d|\\.\\d)(?:t(?=\\d))?',
  // "4–31.8.2025" and "from 4 to 31/8/2025" give their month once. "Batch 12 to 15/4/2025" is no range.
  `${NOT_INSIDE}(?<!\\w-)(?<day>\\d\\d?)(?:[-–]|(?<!\\w(?<!\\b${anyWord('from')}) \\d\\d?) ${anyWord('to')} )(?<until>\\d\\d?)(?<mark>[/.])(?<month>\\d\\d?)\\k<mark>${YEAR}`,
  `${NOT_INSIDE}(?<first>\\d\\d?)(?<mark>[-/.])(?<second>\\d\\d?)\\k<mark>(?<year>[12]\\d{3}|(?<=/)\\d\\d)(?![\\d/]|\\.\\d)`,
  // "6/30" may be a fraction, unless it has a leading zero, a day of the week or a time.
  `${NOT_INSIDE}(?=0\\d/\\d\\d|\\d\\d/0\\d|\\d\\d?/\\d\\d? ?(?:\\d\\d?:\\d\\d|\\(?${WEEKDAY}(?![a-z])))${DAY_AND_MONTH}`,
  `(?<=\\b${WEEKDAY}[.,]? )${DAY_AND_MONTH}`,
  `${NOT_INSIDE}(?<month>0\\d|1[0-2])/${YEAR}`,
);
const OWN_FORMATS = patternsFor('dateFormats').map(({ source }) => source);
const IN_OWN_FORMAT = formats(clueOf(OWN_FORMATS), ...OWN_FORMATS);
const BY_NAME = formats(
  `\\b${MONTH}`,
  `\\b${MONTH}\\.? (?:the )?(?<day>\\d\\d?)${NTH}${UNTIL}(?![\\w%]|[.,:]\\d)(?:${THEN_YEAR}${YEAR})?`,
  `${NOT_INSIDE}(?<day>\\d\\d?)${NTH}${UNTIL}(?<link> ${OF} | |-|/)${MONTH}(?:(?:${THEN_YEAR}|[-/])${YEAR})?`,
  `\\b(?<!\\b${anyOf(counts.keys())} ${anyWord('and')} )(?<word>${anyOf(DAY_WORDS.keys())})(?<link> ${OF} )${MONTH}(?:${THEN_YEAR}${YEAR})?`,
  `\\b${MONTH}(?:${THEN_YEAR}|/)${YEAR}`,
  `(?<=\\b(?<lead>${anyWord('beforeShortMonth')})[ -]${MONTHS_SO_FAR})(?!may [a-z])${MONTH}(?!'|\\.\\w)`,
  `\\b(?<name>${anyOf(MONTHS.keys())})\\b`,
);
const BY_QUARTER = formats(
  `q(?:[1-4]|tr)|[1-4][qt](?!h)|${anyWord('quarter')}`,
  "(?<![a-z\\d])q(?:tr ?)?(?<quarter>[1-4])(?![a-z]|\\d{3})(?:'?\\d\\d\\b)?",
  '\\b(?<quarter>[1-4])(?:q\\b|[qt]\\d\\d\\b)',
  `\\b(?<nth>${anyOf(QUARTERS.keys())})[ -]${anyWord('quarter')}\\b`,
);

const BEFORE_A_MONTH = new RegExp(`\\b${anyWord('beforeMonth')}[ -]$`);

/** Every date in `text`, in order. `lower` is the same text in folded case. A year on its own is read as a figure. */
export function readDates(text: string, lower: string, notation: Notation): DateMention[] {
  const read = (parts: Parts, span: Span) => {
    const readings = readingsOf(parts, notation).filter(isReal);
    if (readings.length === 0 || isOtherWord(text, lower, parts, span, notation)) return undefined;
    if (parts.mark && parts.until && !isDayRange(parts, notation)) return undefined;
    return { readings, until: parts.until ? { ...readings[0], day: number(parts.until) } : undefined };
  };
  return inOrder([IN_DIGITS, IN_OWN_FORMAT, BY_NAME, BY_QUARTER].flatMap((each) => readFormats(lower, each, read)));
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
      day: number(parts.day) ?? DAY_WORDS.get(word),
    },
  ];
}

function number(written: string | undefined): number | undefined {
  return written === undefined ? undefined : readKanji(written).value;
}

/** "2-3/4/2025" is a range of days only if the 3 is a day, and so not where the month may come first. */
function isDayRange({ day, until }: Parts, { dayFirst }: Notation): boolean {
  return Number(day) < Number(until) && (dayFirst === true || Number(until) > 12);
}

/** February 30 is let through, to be refused as a date that the evidence does not have. */
function isReal({ month = 1, day = 1 }: Day): boolean {
  return month >= 1 && month <= 12 && day >= 1 && day <= 31;
}

/** "5 may fail", "5 out of 10", "set 2048", "Marco", "el marco legal" and "April Jones" hold no month. */
function isOtherWord(text: string, lower: string, parts: Parts, span: Span, { language }: Notation): boolean {
  const { name, link, lead, year, day, word } = parts;
  if (!name) return false;
  const at = lower.indexOf(name, span.start);
  const written = text.slice(at, at + name.length);
  const isWordOf = ({ likeMonths = '' }: { likeMonths?: string }) => list(likeMonths).includes(written.toLowerCase());
  if (year) return !day && !word && isWordOf(languageOf(language) ?? {});
  if (LANGUAGES.some(isWordOf) && !link?.trim()) return isWordOf(languageOf(language) ?? {}) || !link;
  if (lead && written === name) return false;
  if (written === 'may' || (written === 'march' && !day)) return true;
  if (day || word) return false;
  if (BEFORE_A_MONTH.test(lower.slice(Math.max(0, at - 10), at))) return false;
  return (
    DOUBTFUL_MONTHS.has(written.toLowerCase()) || /^ [A-Z]/.test(text.slice(at + name.length, at + name.length + 2))
  );
}
