// Many editors keep a paragraph on one line. A change to one of its sentences must outlive a change to another, or
// approving one proposal would make the next one stale.
import type { Hunk, Patch } from './change.ts';
import { fingerprint } from './lines.ts';

/** The patch as it would be had it been made on `lines`, as far as its paragraphs have changed only in other sentences. */
export function rebased(lines: string[], patch: Patch): Patch {
  const base = [...patch.base];
  const present = new Set(lines.map(fingerprint));
  const changed = lines.filter((line) => !patch.base.includes(fingerprint(line)));
  const hunks = patch.hunks.map((hunk) => {
    const edit = editIn(hunk);
    if (!edit || present.has(patch.base[hunk.start] ?? '')) return hunk;
    const [found, ...others] = changed.flatMap((line) => placesOf(edit.from, line).map((at) => ({ line, at })));
    if (!found || others.length > 0) return hunk;
    const { line, at } = found;
    const isMade = edit.to.length > edit.from.length && placesOf(edit.to, line).length > 0;
    if (isMade) return hunk;
    base[hunk.start] = fingerprint(line);
    return { ...hunk, removed: [line], added: [line.slice(0, at) + edit.to + line.slice(at + edit.from.length)] };
  });
  return { base, hunks };
}

/** The sentences that a hunk changes within one line. An addition or a removal comes with the sentence beside it. */
function editIn({ removed, added }: Hunk): { from: string; to: string } | undefined {
  if (removed.length !== 1 || added.length !== 1) return undefined;
  const [from, to] = [sentencesOf(removed.join()), sentencesOf(added.join())];
  const isSame = (index: number) => from.at(index)?.trim() === to.at(index)?.trim();
  const shorter = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < shorter && isSame(head)) head++;
  while (head + tail < shorter && isSame(-1 - tail)) tail++;
  if (head + tail === shorter) [head, tail] = head > 0 ? [head - 1, tail] : [0, tail - 1];
  if (head + tail <= 0) return undefined;
  const middle = (sentences: string[]) =>
    sentences
      .slice(head, sentences.length - tail)
      .join('')
      .trim();
  return { from: middle(from), to: middle(to) };
}

/** The offsets in a line at which `words` stand as whole sentences. */
function placesOf(words: string, line: string): number[] {
  const sentences = [...segmenter().segment(line)];
  const ends = sentences.map(({ index, segment }) => index + segment.trimEnd().length);
  return sentences
    .map(({ index }) => index)
    .filter((at) => line.startsWith(words, at) && ends.includes(at + words.length));
}

function sentencesOf(line: string): string[] {
  return Array.from(segmenter().segment(line), ({ segment }) => segment);
}

function segmenter(): Intl.Segmenter {
  return new Intl.Segmenter(undefined, { granularity: 'sentence' });
}
