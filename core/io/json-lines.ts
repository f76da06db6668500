import type * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { classify, UsageError } from './failure.ts';

/** The records of a JSON Lines file that a user wrote. A bad line is refused with its number, before any is used. */
export function readJsonLines<T>(text: string, file: string, schema: z.ZodType<T>): T[] {
  return text
    .split('\n')
    .flatMap((line, index) => (line.trim() ? [readLine(line, `${file}:${index + 1}`, schema)] : []));
}

function readLine<T>(line: string, place: string, schema: z.ZodType<T>): T {
  let value: unknown;
  try {
    // Trimming also takes the byte order mark that joining two files leaves.
    value = JSON.parse(line.trim());
  } catch (error) {
    throw new UsageError(`${place}: expected one whole JSON object on each line. ${classify(error).message}`);
  }
  const record = schema.safeParse(value);
  if (record.success) return record.data;
  const complaints = record.error.issues.map(({ path, message }) => [place, toDotPath(path), message]);
  throw new UsageError(complaints.map((parts) => parts.filter(Boolean).join(': ')).join('\n'));
}
