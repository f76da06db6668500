import type { Item, Passage } from '../../evidence/item.ts';
import { foldCase } from '../../text/fold.ts';
import type { Span } from '../../text/span.ts';
import { stemOf } from '../../text/words.ts';
import { ALIASES } from '../../vocabulary/names.ts';
import type { Name, Word } from './candidates.ts';

const CAPITALISED = '[A-Z\\u00c0-\\u00de][\\w\\u00c0-\\u024f]{0,30}';
const CAPITALISED_RUN = new RegExp(
  `(?<![\\w\\u00c0-\\u024f])${CAPITALISED}(?:(?:[ .-]|\\. | (?:of|and|for|the|de|da|do|del|e|y|&) )${CAPITALISED}){0,6}`,
  'g',
);
const WITH_DIGITS = /\b[a-z]{1,20}[ -]?\d[a-z\d]{0,20}/g;
/** A people or a language shares this much with its country: Mexican, Japanese, brasileiro. */
const ROOT = 5;
const DEMONYM = /(?:an|ese|ish|ic|i|eir[oa]|an[oa]|ense|es|esa)s?$/;

/** Where the evidence has this very word, or its plural or the like. */
export function findWord({ plain }: Word, evidence: readonly Item[]): Passage | undefined {
  const stem = stemOf(plain);
  // Stems are cut short, so "ForwardTech" must be told from "ForwardLabs" in the text itself.
  const root = plain.slice(0, -3);
  for (const item of evidence) {
    const places = /^[a-z]/.test(plain) ? item.placesOf(stem).slice(0, 200) : [item.lower.indexOf(plain)];
    const start = places.find(
      (at) => at >= 0 && (root.length <= stem.length || item.lower.slice(at, at + 60).includes(root)),
    );
    if (start !== undefined) return { item, start, end: start + plain.length };
  }
  return undefined;
}

/** The keys under which `formsIn` would have the word in another form: abbreviated, spelled out, joined up, a demonym. */
export function keysFor({ plain, text }: Word, { words }: Name): string[] {
  const parts = words.map((word) => word.plain);
  const aliases = ALIASES.filter((spellings) => spellings.includes(plain)).flat();
  return [
    plain.replace('-', ''),
    parts.join(''),
    ...aliases.map((alias) => (alias.length > 3 ? alias : `acronym ${alias}`)),
    ...(parts.length > 1 ? ['', 'o'].map((of) => `acronym ${parts.map((part) => part[0]).join(of)}`) : []),
    ...(/^[A-Z]+s?$/.test(text) ? [`initials ${text.replace(/s$/, '').toLowerCase()}`] : []),
    `${DEMONYM.test(plain) ? 'root' : 'demonym'} ${plain.slice(0, ROOT)}`,
  ];
}

export function* formsIn({ text, lower }: Item): Iterable<[string, Span]> {
  const seen = new Set<string>();
  for (const { 0: run, index } of text.matchAll(CAPITALISED_RUN)) {
    if (seen.has(run)) continue;
    seen.add(run);
    const span = { start: index, end: index + run.length };
    const written = run.split(/[ .-]+/).filter((word) => word !== word.toLowerCase());
    for (const key of keysOfRun(written)) yield [key, span];
  }
  for (const { 0: word, index } of lower.matchAll(WITH_DIGITS))
    yield [word.replace(/[ -]/, ''), { start: index, end: index + word.length }];
}

function* keysOfRun(written: string[]): Iterable<string> {
  const words = written.map(foldCase);
  for (const [at, word] of words.entries()) {
    yield* [word, `root ${word.slice(0, ROOT)}`];
    yield `${at === words.length - 1 ? 'last' : 'inner'} ${word}`;
    if (DEMONYM.test(word)) yield `demonym ${word.slice(0, ROOT)}`;
    if (written[at] === word.toUpperCase()) yield `acronym ${word}`;
    for (let end = at + 2; end <= words.length; end++) {
      const part = words.slice(at, end);
      const initials = part.map((each) => each[0]).join('');
      yield* [part.join(''), `initials ${initials}`, `pair ${word} ${part.at(-1)}`];
      if (initials === part.join('')) yield `acronym ${initials}`;
    }
  }
}
