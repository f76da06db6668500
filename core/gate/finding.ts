import { z } from 'zod';

/** Something wrong with a draft. `start` and `end` are UTF-16 offsets into the text that was checked. */
export const Finding = z.object({
  severity: z.enum(['CRITICAL', 'WARNING']),
  kind: z.string(),
  start: z.int(),
  end: z.int(),
  text: z.string(),
  /** What is wrong and what the nearest evidence says, so that one repair is enough. */
  message: z.string(),
});
export type Finding = z.infer<typeof Finding>;

/** A span of a draft that was checked and holds, with the evidence that backs it. */
export const Claim = z.object({
  kind: z.string(),
  start: z.int(),
  end: z.int(),
  text: z.string(),
  /** The label of the item, and the words in it. */
  evidence: z.string(),
  quote: z.string(),
});
export type Claim = z.infer<typeof Claim>;
