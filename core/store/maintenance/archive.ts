import * as z from 'zod';
import { isDomainName, isHash, isJournalFile } from '../address.ts';

/**
 * An export is JSON Lines: a header, each journal followed by its records, the artifacts, and an end that holds the
 * SHA-256 of the lines before it, without their line ends. A record is kept as text, so it comes back byte for byte.
 */
export const ARCHIVE_FORMAT = 'harness-ops-state';

export const Header = z.object({ format: z.literal(ARCHIVE_FORMAT), v: z.int(), release: z.string(), at: z.string() });

/** Names in an export become paths on import, so they are checked. */
const Domain = z.string().refine(isDomainName);

export const Part = z.union([
  z.object({ record: z.string().regex(/^[^\n]*$/) }),
  z.object({ journal: z.string().refine(isJournalFile), domain: Domain.optional() }),
  z.object({ artifact: z.string().refine(isHash), domain: Domain, at: z.iso.datetime(), base64: z.string() }),
  z.object({ end: z.string() }),
]);
export type Part = z.infer<typeof Part>;

/** How much was exported or imported. */
export interface Moved {
  journals: number;
  records: number;
  artifacts: number;
}
