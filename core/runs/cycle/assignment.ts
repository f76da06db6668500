import * as z from 'zod';
import { DraftAsset, Writing } from '../../content/draft.ts';
import { Evidence } from '../../content/evidence.ts';
import { Origin, type PlannedEditions } from '../../model/drafts.ts';
import type { Brief } from '../../roles/strategist.ts';
import type { Collection } from './collect.ts';

/** One brief, ready for the Marketer. */
export interface Assignment {
  item: string;
  brief: Brief;
  evidence: Evidence[];
  editions: PlannedEditions;
  languages: string[];
  rules: Collection['rules'];
  /** Added to the names of its steps, to keep them apart from those of the run's other briefs. */
  suffix: string;
  /** The post that it adapts. */
  original?: Original;
}

/** Another domain's post, as it is published now. */
export const Original = z.object({
  writing: Writing,
  evidence: z.array(Evidence),
  cited: z.array(z.string()),
  assets: z.array(DraftAsset),
  canonical: z.string().optional(),
  lineage: z.array(Origin),
});
export type Original = z.infer<typeof Original>;
