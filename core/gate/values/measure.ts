import { anyWord } from '../languages/index.ts';
import { AND_A_HALF as KANJI_HALF, tenthsAt } from '../languages/ja/kanji.ts';
import { anyOf } from '../text/lists.ts';
import { matchAt } from '../text/span.ts';
import type { Amount, Figure } from './figure.ts';
import { scaled } from './magnitude.ts';
import type { Numeral } from './numerals.ts';
import type { Unit } from './unit-names.ts';
import { PERCENT, SCALE_LETTERS, UNITS_AFTER, UNITS_BEFORE } from './units.ts';

// Patterns for what precedes a number look behind from where it starts.
const CURRENCY = new RegExp(`(?<=(?<![a-z])(${anyOf(UNITS_BEFORE.keys())})( ?-?))|(?<=[a-z](\\$)())`, 'y');
const MINUS = new RegExp(
  `(?<=(?<![^\\s(["':=~|,\\u3000-\\u9fff])(?<![\\d%] |\\d["']|\\d[\\u3040-\\u9fff]{1,2})([-▲])|(?<![a-z]|[\\d%] )(${anyWord('minus')}))`,
  'y',
);
const IN_NAME = /(?<=[a-z]|[a-z\d]_|[a-z]\(|[a-z]\d{1,9}[.-])/y;
const IN_HYPHENATED_NAME = /(?<=[A-Z][A-Za-z]{0,20}-(?:\d{1,9}-)?)/y;

const SCALE_LETTER = / ?(MM|[kKMmBbT])(?![A-Za-z\d/²]|-[a-z])/y;
const UNIT = new RegExp(
  `( ${anyWord('of')} | |-)?(${anyOf(UNITS_AFTER.keys())})(?:(?<![a-z])|(?![a-z\\d]))(?<![x×](?= ?\\d))`,
  'y',
);
const ORDINAL = new RegExp(`${anyWord('ordinalEndings')}\\b|\\.?[ºª](?![cf])`, 'y');
const MORE_LETTERS = /[a-z]{1,8}\d/y;
const AND_A_HALF = new RegExp(`${KANJI_HALF.source}| ${anyWord('andAHalf')}\\b`, 'y');

/** Reads what stands on either side of a numeral: its sign, its currency, a letter that scales it, its unit. */
export function readMeasure(text: string, lower: string, numeral: Numeral, after = 0): Figure {
  const { magnitudes, form } = numeral;
  const figure: Figure = { start: numeral.start, end: numeral.end, amounts: magnitudes, form, scale: numeral.scale };
  if (form === 'ordinal-word') return figure;

  const currency = matchAt(CURRENCY, lower, figure.start);
  const symbol = currency?.[1] ?? currency?.[3] ?? '';
  const opening = figure.start - symbol.length - (currency?.[2]?.length ?? 0);
  const money = opening >= after ? UNITS_BEFORE.get(symbol) : undefined;
  if (money) figure.start = opening;
  else if (form === 'digits' && isInName(text, lower, figure, after)) return { ...figure, form: 'identifier' };

  const minus = matchAt(MINUS, lower, figure.start);
  if (minus || (money && currency?.[2]?.endsWith('-'))) {
    figure.start -= (minus?.[1] ?? minus?.[2] ?? '').length;
    figure.amounts = magnitudes.map(({ value, step }) => ({ value: -value, step }));
  }

  const ordinal = form === 'digits' && matchAt(ORDINAL, lower, figure.end);
  if (ordinal) return { ...figure, end: figure.end + ordinal[0].length, form: 'ordinal' };
  return withTenths(lower, figure) ?? withUnit(text, lower, figure, money);
}

function isInName(text: string, lower: string, { start, end }: Figure, after: number): boolean {
  // The second number of "1h30" or "1920x1080" follows a figure, not a name.
  if (after > 0 && start - after <= 1 && lower[start - 1] !== '-' && lower[start - 1] !== '.') return false;
  if (matchAt(IN_NAME, lower, start) || matchAt(IN_HYPHENATED_NAME, text, start)) return true;
  return !/[xh]/.test(lower.charAt(end)) && matchAt(MORE_LETTERS, lower, end) !== null;
}

function withTenths(lower: string, figure: Figure): Figure | undefined {
  const tenths = tenthsAt(lower, figure.end);
  if (!tenths) return undefined;
  const { end, extra } = tenths;
  const amounts = figure.amounts.map(({ value, step }) => ({
    value: value * 10 + extra,
    step: extra ? 1 : step * 10,
    unit: PERCENT,
  }));
  return { ...figure, end, amounts };
}

function withUnit(text: string, lower: string, figure: Figure, money: Unit[] | undefined): Figure {
  const plain = figure.amounts;
  const letter = figure.form === 'digits' && figure.scale === 1 ? matchAt(SCALE_LETTER, text, figure.end) : null;
  const scale = SCALE_LETTERS.get(letter?.[1] ?? '');
  if (letter && scale) {
    figure.end += letter[0].length;
    figure.amounts = plain.map((amount) => scaled(amount, scale));
    figure.scale = scale;
    if (!money && letter[1] === 'm')
      return { ...figure, amounts: [...inUnits(plain, UNITS_AFTER.get('m')), ...figure.amounts] };
  }

  const unit = matchAt(UNIT, lower, figure.end);
  const units = unit && isUnit(unit, figure) ? UNITS_AFTER.get(unit[2] ?? '') : undefined;
  if (money) {
    const named = units?.filter(({ dimension }) => money.some((coin) => coin.dimension === dimension));
    return { ...figure, amounts: inUnits(figure.amounts, named?.length ? named : money) };
  }
  if (!unit || !units) return figure;
  const half = halfAt(lower, figure.end + unit[0].length, units);
  const amounts = half ? figure.amounts.map(({ value }) => ({ value: value + 0.5, step: 0.1 })) : figure.amounts;
  return { ...figure, end: figure.end + unit[0].length + (half?.[0].length ?? 0), amounts: inUnits(amounts, units) };
}

/** In "entre um minuto e meia hora", the half belongs to the unit of the same kind that follows it. */
function halfAt(lower: string, offset: number, [unit]: readonly Unit[]): RegExpExecArray | undefined {
  const half = matchAt(AND_A_HALF, lower, offset) ?? undefined;
  const [, link, next = ''] = (half && matchAt(UNIT, lower, offset + half[0].length)) ?? [];
  return link === ' ' && UNITS_AFTER.get(next)?.[0]?.dimension === unit?.dimension ? undefined : half;
}

/** "Dois milhões de reais" has a unit, but "the 1990s" and "5 of hours" have none. */
function isUnit({ 1: link = '', 2: spelling = '' }: RegExpExecArray, { amounts, form, scale }: Figure): boolean {
  if (link.length > 1) return scale > 1;
  if (form === 'words') return !/^[a-z]{1,2}$/.test(spelling) && (link !== '' || !/^[a-z]/.test(spelling));
  return !(spelling === 's' && link === '' && /^(?:19|20)\d0$/.test(String(amounts[0]?.value)));
}

function inUnits(amounts: Amount[], units: Unit[] = []): Amount[] {
  return amounts.flatMap(({ value, step }) => units.map((unit) => ({ value, step, unit })));
}
