import { z } from 'zod';
import { oneLine } from '../io/words.ts';
import type { Role, Task } from './role.ts';

const Review = z.object({
  verdicts: z.array(
    z.object({
      sentence: z.string(),
      verdict: z.enum(['supported', 'unsupported', 'contradicted', 'opinion']),
      evidence: z.string().optional(),
      quote: z.string().optional(),
      reason: z.string().optional(),
    }),
  ),
  /** Where the draft falls below the domain's quality bar. */
  shortfalls: z.array(z.string()).optional(),
});
export type Review = z.infer<typeof Review>;

interface ReviewerTask extends Task {
  sentences: string[];
  ownTitles: string[];
  /** The gate's own check of the verdicts against the draft and the evidence. */
  defectsOf(review: Review): string[];
}

export const reviewer: Role<ReviewerTask, Review> = {
  name: 'reviewer',
  reply: Review,
  sections: ({ sentences, ownTitles }) => [
    ['Our earlier posts that it links', ownTitles],
    ['The draft, title first', sentences.map((sentence, index) => `S${index + 1}: ${oneLine(sentence)}`).join('\n')],
  ],
  defects: (review, { defectsOf }) => defectsOf(review),
};
