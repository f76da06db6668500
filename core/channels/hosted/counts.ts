import * as z from 'zod';
import { iso } from '../../io/clock.ts';
import type { CommonMetric, Counts } from '../../metrics/sample.ts';

/** A count in a reply. Services leave it out or send null when they do not know. */
export const Count = z.number().nullish();
type Count = z.infer<typeof Count>;

/** A time in a reply, in any zone, read as an ISO time in UTC. */
export const Time = z
  .string()
  .refine((text) => !Number.isNaN(Date.parse(text)), 'expected a time')
  .transform((text) => iso(Date.parse(text)));

/** The counts that the service reported. Missing is not zero. */
export function reported(counts: Partial<Record<CommonMetric, Count>>): Counts {
  return Object.fromEntries(
    Object.entries(counts).flatMap(([name, count]) => (typeof count === 'number' ? [[name, count]] : [])),
  );
}

/** Measures posts one call at a time, leaving out those that the service no longer has. */
export async function measureEach(
  refs: string[],
  read: (ref: string) => Promise<Counts | undefined>,
): Promise<Map<string, Counts>> {
  const measured = new Map<string, Counts>();
  for (const ref of refs) {
    const counts = await read(ref);
    if (counts) measured.set(ref, counts);
  }
  return measured;
}

/** Measures posts `size` to a call. `read` gives the ref and the counts of those that the service still has. */
export async function measureInBatches(
  refs: string[],
  size: number,
  read: (refs: string[]) => Promise<[string, Counts][]>,
): Promise<Map<string, Counts>> {
  const measured: [string, Counts][] = [];
  for (let start = 0; start < refs.length; start += size)
    measured.push(...(await read(refs.slice(start, start + size))));
  return new Map(measured);
}

/** Reposts and quotes together. An older server counts no quotes. */
export function sharesOf(reposts: Count, quotes: Count): Count {
  return typeof reposts === 'number' ? reposts + (quotes ?? 0) : undefined;
}
