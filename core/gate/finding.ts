import * as z from 'zod';

/** Something wrong with a draft. `start` and `end` are UTF-16 offsets into the text that was checked. */
export const Finding = z.object({
  severity: z.enum(['CRITICAL', 'WARNING']),
  kind: z.string(),
  start: z.int(),
  end: z.int(),
  text: z.string(),
  /** What is wrong and what the nearest evidence says, so that one repair is enough. */
  message: z.string(),
  /** Code did not match it, and a proof from the Reviewer may close it. Until then it blocks. */
  open: z.boolean().optional(),
  /** The sentence that it is in. */
  sentence: z.string().optional(),
});
export type Finding = z.infer<typeof Finding>;

/** A finding about the draft as a whole. */
export function blocking(kind: string, message: string): Finding {
  return { severity: 'CRITICAL', kind, start: 0, end: 0, text: '', message };
}

/** A span of a draft that was checked and holds, with the evidence that backs it. */
export const Claim = z.object({
  kind: z.string(),
  start: z.int(),
  end: z.int(),
  text: z.string(),
  /** The label of the item, and the words in it. */
  evidence: z.string(),
  quote: z.string(),
  /** How the Reviewer proved a value that code had not matched. */
  proof: z.enum(['restated', 'worked', 'counted']).optional(),
  /** For one that was worked out: `64 minutes = 15:06 − 14:02`. */
  working: z.string().optional(),
});
export type Claim = z.infer<typeof Claim>;

/** A span that was let through with no evidence, as common knowledge or as an example. */
export const Unsourced = Claim.pick({ start: true, end: true, text: true }).extend({
  kind: z.enum(['general', 'example']),
});
export type Unsourced = z.infer<typeof Unsourced>;

export const UNSOURCED = { general: 'Let through as common knowledge', example: 'Let through as an example' };
