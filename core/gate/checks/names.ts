import { distance } from 'fastest-levenshtein';
import type { Item, Passage } from '../evidence/item.ts';
import { Lookup } from '../evidence/lookup.ts';
import { foldCase, foldWidth } from '../text/fold.ts';
import { NATIONALITIES, ORDINARY_ENDING } from '../vocabulary/names.ts';
import { type Name, namesIn, type Word } from './names/candidates.ts';
import { findWord, formsIn, keysFor } from './names/forms.ts';
import { backed, doubtful, type Outcome, says, ungrounded } from './outcome.ts';
import { type Subject, sharesLanguage, shown } from './subject.ts';

/** The search for a misspelt name reads every name in the evidence, so only the first few findings get one. */
const MOST_HINTS = 10;

/**
 * Every name must be somewhere in the evidence, cited or not. A translation changes names, so where a paragraph rests
 * on evidence in another language they are left to the Reviewer.
 */
export function* checkNames(subject: Subject): Iterable<Outcome> {
  const { evidence } = subject;
  const forms = new Lookup(formsIn);
  const isExempt = exemptions(subject);
  let hints = 0;

  for (const paragraph of subject.paragraphs) {
    if (!paragraph.scope.every((item) => sharesLanguage(subject, item))) continue;
    const isHeadline = paragraph.kind === 'title' || paragraph.kind === 'heading' || paragraph.kind === 'row';
    const searched = [...paragraph.cited, ...evidence];
    for (const name of paragraph.sentences.flatMap((sentence) => namesIn(subject, sentence, isHeadline))) {
      const words = name.telling.filter((word) => !isExempt(word));
      const passages = words.map((word) => findWord(word, searched) ?? forms.find(keysFor(word, name), searched));
      const missing = words.filter((_, index) => !passages[index]);
      if (missing[0]) {
        const nearest =
          hints++ < MOST_HINTS ? (lookalike(missing[0], forms, evidence) ?? passages.find(Boolean)) : undefined;
        const advice = `${nearest ? `The nearest is where ${says(nearest)} ` : ''}Use the evidence's name, or leave it out.`;
        const report = missing.every((word) => mayBeOrdinary(word, name, passages.some(Boolean)))
          ? doubtful
          : ungrounded;
        yield report(name, `The name ${shown(subject, missing[0])} is not in the evidence. ${advice}`);
      } else if (passages[0]) {
        const other = recombined(subject, words, forms);
        yield other
          ? ungrounded(
              name,
              `The evidence has the words of ${shown(subject, name)}, but not as one name. ${says(other)}`,
            )
          : backed(name, passages[0]);
      }
    }
  }
}

/** The domain's own names, words that the draft also writes in lower case, and acronyms that it spells out. */
function exemptions({ draft, options }: Subject): (word: Word) => boolean {
  const known = foldCase(foldWidth(options.knownNames?.join('\n') ?? ''));
  const words = new Set([
    ...(known.match(/[a-z\d]+(?:-\d[a-z\d]*)?/g) ?? []),
    ...(draft.text.match(/(?<![\w\u00c0-\u024f.@/-])[a-z]+(?![\w\u00c0-\u024f]|\.\w)/g) ?? []),
  ]);
  for (const { 1: acronym = '', index } of draft.text.matchAll(/\(([A-Z]{2,6})s?\)/g)) {
    const initials = draft.lower.slice(Math.max(0, index - 80), index).match(/\b[a-z]/g) ?? [];
    if (new RegExp(`${[...acronym.toLowerCase()].join('.?')}$`).test(initials.join('')))
      words.add(acronym.toLowerCase());
  }
  return ({ plain }) => (/^[a-z]/.test(plain) ? words.has(plain) : known.includes(plain));
}

/** "Italian food" and "our Onboarding" have capitals, but name nobody. Beside a known name, any word renames it. */
function mayBeOrdinary({ plain }: Word, { words }: Name, isBesideKnown: boolean): boolean {
  return (NATIONALITIES.has(plain) && words.length === 1) || (ORDINARY_ENDING.test(plain) && !isBesideKnown);
}

/** "Ada Byron", where the evidence has a Byron, but its Ada always goes on as "Ada Lovelace". Returns that place. */
function recombined({ draft, evidence }: Subject, words: Word[], forms: Lookup<string>): Passage | undefined {
  for (const [index, word] of words.entries()) {
    const next = words[index + 1];
    if (!next || draft.text.slice(word.end, next.start) !== ' ') continue;
    const pair = `${word.plain} ${next.plain}`;
    if (forms.find([`pair ${pair}`, `pair ${pair}s`, `pair ${pair.replace(/s$/, '')}`, `last ${word.plain}`], evidence))
      continue;
    const other = forms.find([`inner ${word.plain}`], evidence);
    if (other && !evidence.some(({ lower }) => lower.includes(pair))) return other;
  }
  return undefined;
}

function lookalike({ plain }: Word, forms: Lookup<string>, evidence: readonly Item[]): Passage | undefined {
  const candidates = evidence.flatMap((item) => [...forms.of(item).keys()].filter((key) => key[0] === plain[0]));
  return forms.find(
    candidates.filter((key) => distance(key, plain) <= plain.length / 3),
    evidence,
  );
}
