import { FUNCTION_WORDS, NEIGHBOURS } from '../vocabulary/function-words.ts';
import { foldCase } from './fold.ts';

const SAMPLE = 1200;
const LATIN = Object.entries({ ...FUNCTION_WORDS, ...NEIGHBOURS });
/** Each function word, with the places in `LATIN` of the languages that have it. */
const ANY_GRAMMAR = new Map(
  LATIN.flatMap(([, grammar]) => [...grammar]).map((word) => [
    word,
    LATIN.flatMap(([, grammar], index) => (grammar.has(word) ? index : [])),
  ]),
);
const NONE = [] as const;
/** Spellings that only one of the close pair has. */
const SPELLINGS: Record<string, RegExp> = { pt: /[ãõ]|ç[aou]|[ln]h[aeo]s?\b/g, es: /[ñ¿¡]|ión\b/g };
const SCRIPTS: [language: string, letters: RegExp][] = [
  ['ko', /[\uac00-\ud7af]/g],
  ['cyrillic', /[\u0400-\u04ff]/g],
  ['el', /[\u0370-\u03ff]/g],
  ['arabic', /[\u0600-\u06ff]/g],
  ['he', /[\u0590-\u05ff]/g],
  ['devanagari', /[\u0900-\u097f]/g],
  ['th', /[\u0e00-\u0e7f]/g],
];

interface Guess {
  /** A primary language tag, or the name of a script that several share. */
  language: string;
  /** Whether there was enough text, and a wide enough margin, to block a draft on. */
  sure: boolean;
}

/** The language of a text by its script and its function words, or `undefined` if it has too few. */
export function detectLanguage(text: string): Guess | undefined {
  const sample = text.slice(0, SAMPLE).toLowerCase();
  const count = (pattern: RegExp | undefined) => (pattern && sample.match(pattern)?.length) ?? 0;
  const words = foldCase(sample).match(/[a-z]+/g) ?? [];
  if (/[^\0-\u024f\u2000-\u2bff]/.test(sample)) {
    const kana = count(/[\u3040-\u30ff]/g);
    const han = count(/[\u4e00-\u9fff]/g);
    if (kana + han > words.length) return { language: kana > 0 || han < 40 ? 'ja' : 'zh', sure: kana > 5 || han >= 40 };
    const [script] = SCRIPTS.find(([, letters]) => count(letters) > 3 * words.length) ?? [];
    if (script) return { language: script, sure: sample.length > 30 };
  }
  const scores = LATIN.map(([language]) => ({ language, score: count(SPELLINGS[language]) }));
  for (const word of words) {
    for (const index of ANY_GRAMMAR.get(word) ?? NONE) {
      const entry = scores[index];
      if (entry) entry.score++;
    }
  }
  const [best, next] = scores.sort((a, b) => b.score - a.score);
  if (!best || !next || best.score === next.score) return undefined;
  return { language: best.language, sure: best.score - next.score >= 3 && best.score >= 1.25 * next.score };
}

/** Whether a text, however short, has some grammar of another language and none at all of this one. */
export function lacksGrammarOf(language: string, text: string): boolean {
  const words = foldCase(text).match(/[a-z]+/g) ?? [];
  const own = Object.entries(FUNCTION_WORDS).find(([tag]) => tag === language)?.[1];
  const hasOwn = language === 'ja' ? /[\u3040-\u9fff]/.test(text) : !own || words.some((word) => own.has(word));
  return !hasOwn && words.filter((word) => ANY_GRAMMAR.has(word)).length >= 2;
}

/** `pt` for `pt-BR`. */
export function primaryOf(tag: string): string {
  return tag.toLowerCase().replace(/[-_].*/s, '');
}
