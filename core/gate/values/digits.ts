import type { Span } from '../text/span.ts';
import type { Magnitude } from './magnitude.ts';
import type { Notation, Written } from './notation.ts';

/**
 * Digits with their separators. A run that is neither grouped nor decimal, such as `1,2,3`, is several numbers,
 * and so is `p95 310`.
 */
export const DIGITS =
  '(?:\\d{1,3}(?:,\\d{3}){1,7}(?:\\.\\d+)?(?!\\d)|\\d{1,3}(?:\\.\\d{3}){1,7}(?:,\\d+)?(?!\\d)' +
  "|(?<![a-z])[1-9]\\d{0,2}(?:[ ']\\d{3}){1,7}(?:[.,]\\d+)?(?!\\d)|\\d{1,2}(?:,\\d\\d){1,4},\\d{3}(?!\\d)" +
  '|\\d+\\.\\d+(?:e[+-]?\\d{1,2}\\b)?|(?<!\\d,)\\d+,\\d+(?![\\d]|,\\d)|\\d+|\\.\\d+)';

/** What digits may mean. Only one separator before exactly three digits, as in `1.234`, depends on the language. */
export function readDigits(written: string, { decimalMark }: Notation): Magnitude[] {
  if (/^\d+$/.test(written)) return [{ value: Number(written), step: 1 }];
  const [mantissa = '', exponent = '0'] = written.split('e');
  const parts = mantissa.replace(/[ ']/g, '').split(/[.,]/);
  const marks = mantissa.match(/[.,]/g) ?? [];
  const last = parts.at(-1) ?? '';
  const whole = { value: Number(parts.join('')), step: 1 };
  const decimal = {
    value: Number(`${parts.slice(0, -1).join('')}.${last}e${exponent}`),
    step: 10 ** (Number(exponent) - last.length),
  };
  if (marks.length === 0) return [whole];
  if (marks.length > 1) return [marks[0] === marks.at(-1) ? whole : decimal];
  if (!/^[1-9]\d{0,2}[.,]\d{3}$/.test(written)) return [decimal];
  if (decimalMark === undefined) return [whole, decimal];
  return [marks[0] === decimalMark ? decimal : whole];
}

/**
 * `502 900` may be two numbers, such as a status and its count. It is read that way only if its line shows that a space
 * parts numbers there: in English, `200 110,400` cannot be one number. Anywhere else, `1 200` holds no 200.
 */
export function numbersApart({ text, notation }: Written, { start, end }: Span): number[] {
  const parts = /^\D*(\d{1,3}) (\d{3}(?:[.,]\d{3})*)(?! \d{3}|[.,]?\d)/.exec(text.slice(start, end));
  if (!parts || !notation.decimalMark) return [];
  const [line = ''] = text.slice(text.lastIndexOf('\n', start) + 1).split('\n', 1);
  const pair = notation.decimalMark === '.' ? /\d \d{3},\d{3}(?!\d)/ : /\d \d{3}\.\d{3}(?![.\d])/;
  return pair.test(line) ? parts.slice(1).flatMap((part) => readDigits(part, notation).map(({ value }) => value)) : [];
}
