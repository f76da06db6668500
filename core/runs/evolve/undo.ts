import * as z from 'zod';
import { sha256 } from '../../io/hash.ts';

/**
 * Restores the exact bytes that a file had before one write, as long as nothing else has touched it since. It holds
 * only the bytes between the first difference and the last, and so never the front matter, which may have secrets.
 */
export const Undo = z.object({ written: z.string(), head: z.int(), middle: z.base64(), tail: z.int() });
export type Undo = z.infer<typeof Undo>;

export function undoOf(before: Buffer, after: Buffer): Undo {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { written: sha256(after), head, middle: before.toString('base64', head, before.length - tail), tail };
}

/** `undefined` unless `bytes` are exactly what was written. */
export function undone(bytes: Buffer, { written, head, middle, tail }: Undo): Buffer | undefined {
  if (sha256(bytes) !== written) return undefined;
  return Buffer.concat([bytes.subarray(0, head), Buffer.from(middle, 'base64'), bytes.subarray(bytes.length - tail)]);
}
