import * as z from 'zod';
import type { Role, Task } from './role.ts';

/** A proposal as the model gives it. */
export const Suggestion = z.object({
  theme: z.string(),
  observation: z.string(),
  proposal: z.string(),
  rationale: z.string(),
  expected: z.object({ metric: z.string(), direction: z.enum(['up', 'down']) }).optional(),
  edits: z.array(z.object({ find: z.string(), replace: z.string() })),
});
export type Suggestion = z.infer<typeof Suggestion>;

const Suggestions = z.object({ proposals: z.array(Suggestion) });

interface EvolverTask extends Task {
  /** Its own earlier words, which it is to read and may not rest a figure on. */
  past: string[];
  dropped: string[];
  limits: string[];
  /** Why the whole reply should be sent back, if it should. */
  objections(suggestions: Suggestion[]): string[];
}

export const evolver: Role<EvolverTask, z.infer<typeof Suggestions>> = {
  name: 'evolver',
  reply: Suggestions,
  readsProgress: true,
  sections: ({ past, dropped, limits }) => [
    ['Your past proposals', past],
    ['Thrown away last time, unseen by the operator', dropped],
    ['Limits, which code enforces', limits],
  ],
  defects: ({ proposals }, { objections }) => objections(proposals),
};
