import { FUNCTION_WORDS, SYNONYMS } from '../vocabulary/function-words.ts';
import { list } from '../vocabulary/table.ts';

/** A word in letters, a run of katakana, or one or two kanji. It is matched against text in folded case. */
export const WORD = /[a-z\u00df-\u024f\u0370-\u052f]+|[\u30a1-\u30fa\u30fc]{2,}|[\u4e00-\u9fff]{1,2}/g;

const WORD_HERE = new RegExp(WORD.source, 'y');
const LAST_ASCII = 0x7f;
const ENDING = /(?:ies|ied|ing|ed|ly|oes|ao|es|[aeo]s|(?<!s)s|[aeoy])$/;
const STEM_LENGTH = 7;
const MOST_REMEMBERED = 10_000;
const remembered = new Map<string, string>();
const SAME = new Map(
  SYNONYMS.map(list).flatMap((words) => words.map((word) => [stemOf(word), stemOf(words[0] ?? word)])),
);
const GRAMMAR = new Map(Object.entries(FUNCTION_WORDS));
const ANY_GRAMMAR = new Set(Object.values(FUNCTION_WORDS).flatMap((words) => [...words]));

/** Where each word is, without making a string or a match of it, which for a whole text is most of the cost. */
export function eachWord(text: string, visit: (start: number, end: number) => void): void {
  for (let at = 0; at < text.length; at++) {
    const start = at;
    while (at < text.length && isPlainLetter(text.charCodeAt(at))) at++;
    if (at < text.length && text.charCodeAt(at) > LAST_ASCII) {
      WORD_HERE.lastIndex = start;
      if (!WORD_HERE.test(text)) continue;
      visit(start, WORD_HERE.lastIndex);
      at = WORD_HERE.lastIndex - 1;
    } else if (at > start) visit(start, at);
  }
}

function isPlainLetter(code: number): boolean {
  return code >= 0x61 && code <= 0x7a;
}

/** Rough, but the same for a singular and its plural, and for most forms of a verb. */
export function stemOf(word: string): string {
  if (word.length <= 3) return word;
  // No ending reaches back into the stem of a long word.
  if (word.length >= STEM_LENGTH + 3) return word.slice(0, STEM_LENGTH);
  const known = remembered.get(word);
  if (known) return known;
  const bare = word.replace(ENDING, '');
  const stem = (bare.length < 3 ? word.replace(/s$/, '') : bare).slice(0, STEM_LENGTH);
  if (remembered.size === MOST_REMEMBERED) remembered.clear();
  remembered.set(word, stem);
  return stem;
}

/** Whether two stems may name the same kind of thing. */
export function alike(a: string, b: string): boolean {
  return (SAME.get(a) ?? a) === (SAME.get(b) ?? b);
}

/** Whether its synonyms are known, so that any other word names something else. */
export function hasSynonyms(stem: string): boolean {
  return SAME.has(stem);
}

export function isFunctionWord(word: string, language: string | undefined): boolean {
  return (GRAMMAR.get(language ?? '') ?? ANY_GRAMMAR).has(word);
}
