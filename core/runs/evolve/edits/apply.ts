import type { Change, Hunk, Patch } from './change.ts';
import { BLANK, fingerprint, nextText, splice, traceLines } from './lines.ts';
import { rebased } from './sentences.ts';

/** The text with the change made, or `undefined` if its lines have changed since, or it is made already. */
export function applyChange(text: string, change: Patch): string | undefined {
  const lines = text.split('\n');
  const hunks = locate(lines.map(fingerprint), rebased(lines, change));
  return hunks && splice(lines, hunks).join('\n');
}

/** The text with the change undone, or `undefined` if its lines have changed since, or it is not there. */
export function revertChange(text: string, change: Change): string | undefined {
  return applyChange(text, inverse(change));
}

/** For telling, after a crash, whether the file was written. */
export function isApplied(text: string, change: Change): boolean {
  const lines = text.split('\n');
  const current = lines.map(fingerprint);
  const undo = rebased(lines, inverse(change));
  if (!locate(current, undo)) return false;
  // A removed line counts only if its neighbours now touch. Otherwise the operator may just have reworded it.
  const places = traceLines(undo.base, current);
  return undo.hunks.every(({ start, removed }) => {
    if (removed.some((line) => fingerprint(line) !== BLANK)) return true;
    const above = places.get(nextText(undo.base, start - 1, -1));
    return above !== undefined && nextText(current, above + 1, 1) === places.get(nextText(undo.base, start, 1));
  });
}

function inverse({ base, hunks }: Patch): Patch {
  let shift = 0;
  const undone = hunks.map(({ start, removed, added }) => {
    const hunk = { start: start + shift, removed: added, added: removed };
    shift += added.length - removed.length;
    return hunk;
  });
  return { base: splice(base, hunks, fingerprint), hunks: undone };
}

/** The hunks at their places in `current`, if every one still has a place. */
function locate(current: string[], { base, hunks }: Patch): Hunk[] | undefined {
  if (isNearer(current, splice(base, hunks, fingerprint), base)) return undefined;
  const places = traceLines(base, current);
  const located: Hunk[] = [];
  for (const hunk of hunks) {
    const start = candidates(hunk, base, current, places).find((place) =>
      hunk.removed.every((line, offset) => current[place + offset] === fingerprint(line)),
    );
    if (start === undefined) return undefined;
    located.push({ ...hunk, start });
  }
  located.sort((a, b) => a.start - b.start || a.removed.length - b.removed.length);
  const apart = located.every(
    ({ start, removed }, index) => start + removed.length <= (located[index + 1]?.start ?? current.length),
  );
  return apart ? located : undefined;
}

/** Where a hunk may start now: with its own lines, or, if it removes no text, beside the text that it stood by. */
function candidates(
  { start, removed, anchor }: Hunk,
  base: string[],
  current: string[],
  places: Map<number, number>,
): number[] {
  const own = removed.flatMap((line, offset) => (fingerprint(line) === BLANK ? [] : start + offset));
  const neighbours = anchor === undefined ? [nextText(base, start - 1, -1), nextText(base, start, 1)] : [anchor];
  return (own.length > 0 ? own : neighbours).flatMap((index) => {
    const place = places.get(index);
    if (place === undefined) return [];
    const expected = place + start - index;
    if (own.length > 0) return expected;
    // Blank lines that lay between may be gone.
    return index < start
      ? Math.min(expected, nextText(current, place + 1, 1))
      : Math.max(expected, nextText(current, place - 1, -1) + 1);
  });
}

/** Whether `lines` is more like `one` than `other`: by which lines it has, and failing that, by their order. */
function isNearer(lines: string[], one: string[], other: string[]): boolean {
  const texts = (version: string[]) => version.filter((line) => line !== BLANK);
  const pairs = (version: string[]) =>
    [...texts(version), 'end'].map((line, index, all) => `${all[index - 1]} ${line}`);
  const lead = (parts: typeof texts) => difference(parts(lines), parts(other)) - difference(parts(lines), parts(one));
  return (lead(texts) || lead(pairs)) > 0;
}

function difference(a: string[], b: string[]): number {
  const surplus = new Map<string, number>();
  for (const part of a) surplus.set(part, (surplus.get(part) ?? 0) + 1);
  for (const part of b) surplus.set(part, (surplus.get(part) ?? 0) - 1);
  return [...surplus.values()].reduce((sum, count) => sum + Math.abs(count), 0);
}
