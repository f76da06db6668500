// Many editors keep a paragraph on one line. A change to one of its sentences must outlive a change to another, or
// approving one proposal would make the next one stale.
import type { Hunk, Patch } from './change.ts';
import { fingerprint, nextText, traceLines } from './lines.ts';

/** The patch as it would be had it been made on `lines`, where a line that it edits has changed only in other sentences. */
export function rebased(lines: string[], patch: Patch): Patch {
  const current = lines.map(fingerprint);
  const places = traceLines(patch.base, current);
  /** A changed line is known by the unchanged ones on both sides of it. */
  const placeOf = (index: number) => {
    const [above, below] = ([-1, 1] as const).map((step) => places.get(nextText(patch.base, index + step, step)));
    const place = above === undefined ? undefined : nextText(current, above + 1, 1);
    return place !== undefined && nextText(current, place + 1, 1) === below ? place : undefined;
  };
  const base = [...patch.base];
  const hunks = patch.hunks.map((hunk) => {
    const line = places.has(hunk.start) ? undefined : lines[placeOf(hunk.start) ?? -1];
    const edited = line && editedBy(hunk, line);
    if (!line || !edited) return hunk;
    base[hunk.start] = fingerprint(line);
    return { ...hunk, removed: [line], added: [edited] };
  });
  return { base, hunks };
}

/** The line with the hunk's sentences changed, if it holds them once, and does not yet hold what they become. */
function editedBy(hunk: Hunk, line: string): string | undefined {
  const edit = editIn(hunk);
  if (!edit) return undefined;
  const sentences = sentencesOf(line);
  const [at, ...twins] = runsOf(edit.from, sentences);
  if (at === undefined || twins.length > 0 || runsOf(edit.to, sentences).length > 0) return undefined;
  const replaced = sentences.slice(at, at + edit.from.length).join('');
  const replacement = edit.to.join('').trimEnd() + replaced.slice(replaced.trimEnd().length);
  return sentences.toSpliced(at, edit.from.length, replacement).join('');
}

/** The sentences that a hunk changes in a part of one line. An addition or a removal comes with both of its neighbours. */
function editIn({ removed, added }: Hunk): { from: string[]; to: string[] } | undefined {
  if (removed.length !== 1 || added.length !== 1) return undefined;
  const [from, to] = [sentencesOf(removed.join()), sentencesOf(added.join())];
  const shorter = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < shorter && isSame(from[head], to[head])) head++;
  while (head + tail < shorter && isSame(from.at(-1 - tail), to.at(-1 - tail))) tail++;
  if (head === 1 && tail === 1) return undefined;
  const neighbour = head + tail === shorter ? 1 : 0;
  const middle = (sentences: string[]) => sentences.slice(head - neighbour, sentences.length - tail + neighbour);
  return { from: middle(from), to: middle(to) };
}

/** Each index from which `sentences` go on as `run` does. */
function runsOf(run: string[], sentences: string[]): number[] {
  return [...sentences.keys()].filter((at) =>
    run.every((sentence, offset) => isSame(sentence, sentences[at + offset])),
  );
}

function isSame(a?: string, b?: string): boolean {
  return a?.trimEnd() === b?.trimEnd();
}

/** Each has the spaces that follow it. An empty one stands for each end of the line. */
function sentencesOf(line: string): string[] {
  const segments = new Intl.Segmenter(undefined, { granularity: 'sentence' }).segment(line);
  return ['', ...Array.from(segments, ({ segment }) => segment), ''];
}
