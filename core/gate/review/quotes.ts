import type { Quote } from '../../roles/reviewer.ts';
import type { Item, Passage } from '../evidence/item.ts';
import { excerpt, foldCase, foldWidth, INVISIBLE, withoutEscapes } from '../text/fold.ts';
import { overlaps, type Span } from '../text/span.ts';
import { stemsIn } from '../text/words.ts';
import { numbersApart } from '../values/digits.ts';

/** What a quote may differ in and still be the same words: spacing, quotation marks, markup and separators. */
const SIGNIFICANT = /[^\s"'`´‚“”„«»‹›「」『』*_\\、,;|[\]!]/g;
const LINK_ADDRESS = /\]\([^\s)]*\)?/g;
/** A shorter quote must be whole words, or it could be found inside any. */
const SHORT = 12;

/** An item's significant characters, each with its offset in the item. */
const indexes = new WeakMap<Item, { characters: string; offsets: number[] }>();

/**
 * Where each quote is in the evidence, or what is wrong with the first that is not, worded for the Reviewer. The entries
 * of a list may be as short as `EU`, and one may be part of another, as `Pro` is of `Pro Plus`.
 */
export function locateAll(quotes: readonly Quote[], evidence: readonly Item[], areEntries = false): Passage[] | string {
  const passages: Passage[] = [];
  for (const { evidence: label, quote } of quotes) {
    const item = evidence.find(({ id }) => id === label);
    if (!item) return `there is no evidence "${label}"`;
    const folded = fold(quote);
    if (
      !(areEntries && /^\p{Lu}/u.test(quote)) &&
      !/\d/.test(folded) &&
      stemsIn(folded).size === 0 &&
      !/[^\0-\u052f]{2}/.test(folded)
    )
      return `the quote "${excerpt(quote)}" is too short to show anything`;
    const others = areEntries ? passages.filter((_, index) => fold(quotes[index]?.quote ?? '') !== folded) : [];
    const passage = locate(quote, item, others) ?? locate(quote, item);
    if (!passage) {
      const holder = evidence.find((other) => locate(quote, other));
      return `the quote "${excerpt(quote)}" is not in ${label}${holder ? `, but in ${holder.id}` : ' as one unbroken passage'}`;
    }
    passages.push(passage);
  }
  return passages;
}

export function locate(quote: string, item: Item, avoid: Passage[] = []): Passage | undefined {
  const wanted = significant(fold(quote)).characters;
  const index = indexes.get(item) ?? significant(item.lower);
  indexes.set(item, index);
  for (let at = index.characters.indexOf(wanted); wanted && at >= 0; at = index.characters.indexOf(wanted, at + 1)) {
    const span = { start: index.offsets[at] ?? 0, end: (index.offsets[at + wanted.length - 1] ?? 0) + 1 };
    if (avoid.some((other) => overlap(other, { item, ...span }))) continue;
    if (!cutsThrough(item.lower, span, wanted.length < SHORT ? /\d\d|[a-z]{2}/ : /\d\d/)) return { item, ...span };
  }
  return undefined;
}

export function overlap(a: Passage, b: Passage): boolean {
  return a.item === b.item && overlaps(a, b);
}

/** The values of an item that a passage holds or touches. */
export function within<T extends Span>(values: readonly T[], passage: Span): T[] {
  return values.filter((value) => overlaps(value, passage));
}

/** The numbers that a passage may hold if a space in one of its figures is not between thousands. */
export function spacedNumbersIn(passage: Passage): number[] {
  return within(passage.item.values.figures, passage).flatMap((figure) => numbersApart(passage.item, figure));
}

function fold(quote: string): string {
  const words = quote.replace(INVISIBLE, '').replace(LINK_ADDRESS, '').replace(/^> /gm, '').normalize();
  return foldCase(withoutEscapes(foldWidth(words)));
}

function significant(text: string) {
  const matches = [...text.matchAll(SIGNIFICANT)];
  const characters = matches.map(([character]) => character.replace(/[–—―]/, '-')).join('');
  return { characters, offsets: matches.map(({ index }) => index) };
}

/** "20 ms" is no quote of "120 ms". */
function cutsThrough(text: string, { start, end }: Span, pair: RegExp): boolean {
  return [start, end].some((edge) => edge > 0 && pair.test(text.slice(edge - 1, edge + 1)));
}
