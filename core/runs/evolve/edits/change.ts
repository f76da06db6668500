import * as z from 'zod';
import type { Suggestion } from '../../../roles/evolver.ts';

export type Edit = Suggestion['edits'][number];

const Hunk = z.object({
  start: z
    .int()
    .min(0)
    .describe('The index in `base` of the first removed line, or of the line that the added ones precede.'),
  removed: z.array(z.string()),
  added: z.array(z.string()),
  anchor: z
    .int()
    .optional()
    .describe('If nothing is removed, the index in `base` of the line that the addition belongs with.'),
});
export type Hunk = z.infer<typeof Hunk>;

export const Change = z.object({
  base: z
    .array(z.string())
    .describe('A fingerprint of each line of the strategy as it was, to find the hunks in later versions.'),
  hunks: z.array(Hunk).min(1).describe('In the order of the file.'),
  diff: z.string().describe('The unified diff, for people to read.'),
});
export type Change = z.infer<typeof Change>;

export type Patch = Pick<Change, 'base' | 'hunks'>;
