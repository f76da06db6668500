import { matchAt, type Span } from '../text/span.ts';
import { isFunctionWord } from '../text/words.ts';
import { POINTERS } from '../vocabulary/qualifiers.ts';
import type { Figure } from './figures.ts';
import { formats, readFormats } from './formats.ts';
import type { Reading } from './reading.ts';

export interface Version extends Span {
  /** `2.1.0`. A trailing `.x` is left off. */
  number: string;
  /** `beta.1`, for a release that comes before the final one. */
  preview?: string;
}

const NUMBER = '(?<number>\\d{1,9}(?:\\.\\d{1,9}){0,5})(?!\\d)(?:\\.x\\b)?';
const PREVIEW = '(?:[-.]?(?<preview>(?:alpha|beta|rc|canary|next|dev|pre|preview|nightly)(?:[.-]?\\d{1,9})?)\\b)?';
const FORMATS = formats(
  'v\\d|vers(?:ion|ao) |ver\\.|バージョン|\\.\\d+\\.\\d|\\d\\.x',
  `(?:(?<![a-z\\d])v|(?<=\\b(?:version|versao|ver\\.) |バージョン ?))${NUMBER}${PREVIEW}`,
  `(?<![\\d.,])(?=\\d{1,9}\\.(?:\\d{1,9}\\.\\d|(?:\\d{1,9}\\.)?x\\b))${NUMBER}${PREVIEW}`,
);
const NAME_BEFORE = /(?<=(?<![\w.])([a-z]{0,3}[A-Z][\w+#]{0,24}(?:\.js)?) )/y;
const GROUPED_NUMBER = /^[1-9]\d{0,2}(?:\.\d{3})+$/;

/** Every version in `text`, which is in folded case: `v2`, `version 3.10`, `1.4.2`, `20.x`, `2.0.0-rc.1`. */
export function readVersions(text: string): Version[] {
  return readFormats(text, FORMATS, ({ number = '', preview }, { start, end }) =>
    GROUPED_NUMBER.test(text.slice(start, end)) ? undefined : { number, preview: preview?.replace(/[.-]/, '') },
  );
}

/** "Python 3.12": a plain decimal right after a name. */
export function isVersion(reading: Reading, figure: Figure): boolean {
  const isDecimal = /^\d{1,3}\.\d\d?$/.test(reading.lower.slice(figure.start, figure.end));
  if (!isDecimal || figure.amounts[0]?.unit) return false;
  return figure.form === 'identifier'
    ? /[A-Za-z]{2}-?$/.test(reading.text.slice(Math.max(0, figure.start - 3), figure.start))
    : followsName(reading, figure);
}

export function followsName({ text, notation }: Reading, { start }: Span): boolean {
  const word = matchAt(NAME_BEFORE, text, start)?.[1]?.toLowerCase();
  return (
    word !== undefined && !isFunctionWord(word, notation.language) && !POINTERS.has(word) && !/(?:ed|ing)$/.test(word)
  );
}
