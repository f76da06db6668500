import type { Notation } from './notation.ts';

/** A number, and the place of its last written digit: `1.50` has a step of 0.01, and `3万` of 10,000. */
export interface Magnitude {
  value: number;
  step: number;
}

/** Digits with their separators. A run that is neither grouped nor decimal, such as `1,2,3`, is several numbers. */
export const DIGITS =
  '(?:\\d{1,3}(?:,\\d{3}){1,7}(?:\\.\\d+)?(?!\\d)|\\d{1,3}(?:\\.\\d{3}){1,7}(?:,\\d+)?(?!\\d)' +
  "|[1-9]\\d{0,2}(?:[ ']\\d{3}){1,7}(?:[.,]\\d+)?(?!\\d)|\\d{1,2}(?:,\\d\\d){1,4},\\d{3}(?!\\d)" +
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

/** Multiplies without leaving a binary remainder: 11.92 × 10⁸ is 1,192,000,000. */
export function scaled({ value, step }: Magnitude, scale: number): Magnitude {
  return { value: Number((value * scale).toPrecision(15)), step: step * scale };
}
