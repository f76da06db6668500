import { stemsOf } from '../../../content/stems.ts';

/** What a brief or a post is about, as far as code can tell. */
export interface Subject {
  text: string;
  /** The identities of its evidence, and the version numbers in that evidence. */
  cites: string[];
  versions: string[];
}

/**
 * Whether `a` repeats `b` in other words. Most of the shorter one's words must be in the other, or half of both
 * when they rest on the same evidence. Different numbers or releases always make a different subject.
 */
export function isRepeat(a: Subject, b: Subject): boolean {
  if (differ(numbersIn(a.text), numbersIn(b.text)) || differ(a.versions, b.versions)) return false;
  const [first, second] = [stemsOf(a.text), stemsOf(b.text)];
  const shared = [...first].filter((stem) => second.has(stem)).length;
  if (shared === first.size && shared === second.size) return shared > 0 || a.text === b.text;
  const likeness = (2 * shared) / (first.size + second.size);
  if (shared < 2 || likeness < 0.5) return false;
  const hasSameEvidence = a.cites.some((identity) => b.cites.includes(identity));
  const containment = shared / Math.min(first.size, second.size);
  // Two briefs that differ in one word each, such as "vacuum" and "index", are about those two words.
  const isContrast = first.size === second.size && shared === first.size - 1 && shared < 3;
  return containment >= 0.75 || (hasSameEvidence && !isContrast && containment >= 0.6);
}

/**
 * Whether a brief repeats a post of any age. Among years of posts many share a few words, so the title must also have
 * most of the brief's words, and each of its numbers: "What is new in Node" does not cover Node 24.
 */
export function isRepeatOfTitle(brief: Subject, title: string): boolean {
  const [own, titles] = [[...stemsOf(brief.text)], stemsOf(title)];
  return (
    isRepeat(brief, { text: title, cites: [], versions: versionsIn(title) }) &&
    own.filter((stem) => titles.has(stem)).length >= 0.6 * own.length &&
    numbersIn(brief.text).every((number) => numbersIn(title).includes(number))
  );
}

export function versionsIn(text: string): string[] {
  return [...new Set(text.normalize('NFKC').match(/(?<![\d.])\d+(?:\.\d+){1,3}|(?<=\bv)\d+\b/gi))];
}

function numbersIn(text: string): string[] {
  return text.normalize('NFKC').match(/\d+(?:\.\d+)*/g) ?? [];
}

/** Each has something that the other lacks. */
function differ(a: string[], b: string[]): boolean {
  return a.some((it) => !b.includes(it)) && b.some((it) => !a.includes(it));
}
