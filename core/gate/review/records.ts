import * as z from 'zod';
import { Answer, Verdict } from '../../roles/reviewer.ts';
import { Claim, Finding, Unsourced } from '../finding.ts';

/** What the Reviewer has said of one sentence: its verdict, and its answers by their questions' keys. */
const Ruling = z.object({ verdict: Verdict, answers: z.record(z.string(), Answer) });
export type Ruling = z.infer<typeof Ruling>;

/** What one version of a draft hands to the next, so that only what changed is judged again. */
export const Rulings = z.object({
  sentences: z.record(z.string(), Ruling),
  /** Where the text with this hash fell below the Quality bar. */
  shortfalls: z.object({ text: z.string(), points: z.array(z.string()) }).optional(),
});
export type Rulings = z.infer<typeof Rulings>;

/** What came of a review. Those of its `questions` that were not closed are among its findings. */
export const Reviewed = z.object({
  findings: z.array(Finding),
  claims: z.array(Claim),
  unsourced: z.array(Unsourced).default([]),
  questions: z.array(Finding.pick({ kind: true, start: true, end: true })).default([]),
});
export type Reviewed = z.infer<typeof Reviewed>;
