import * as z from 'zod';
import { DraftAsset } from '../../content/draft.ts';
import { Collected } from '../../content/evidence.ts';
import { Waiver } from '../../gate/report.ts';
import { Version } from '../../model/drafts.ts';
import { Manuscript } from '../submit/manuscript.ts';

const evidence = z.array(Collected);

/** A published sentence, the passage that backed it, and what its source has in that place now, if anything. */
const Change = z.object({ sentence: z.string(), source: z.string(), quote: z.string(), now: z.string().optional() });
export type Change = z.infer<typeof Change>;

/** A newer copy of a file or a page. Its first item takes the label of the one with the identity that it `replaces`. */
const Renewal = z.object({ replaces: z.string().optional(), items: evidence });
export type Renewal = z.infer<typeof Renewal>;

/** What is to be done to a draft. `base` is the version that the operator saw, and `evidence` is new to the draft. */
export const Amendment = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('waive'), base: Version, waivers: z.array(Waiver) }),
  z.object({ kind: z.literal('edit'), base: Version, manuscript: Manuscript, evidence }),
  z.object({ kind: z.literal('revise'), base: Version, instruction: z.string(), evidence }),
  /** Another edition, or the post that it adapts, has been updated. `change` is the diff. */
  z.object({
    kind: z.literal('follow'),
    change: z.string(),
    pictures: z.array(DraftAsset),
    evidence,
    renewals: z.array(Renewal).optional(),
  }),
  /** The weekly recheck found that passages behind the published text have changed. */
  z.object({ kind: z.literal('recheck'), base: Version, changes: z.array(Change), renewals: z.array(Renewal) }),
]);
export type Amendment = z.infer<typeof Amendment>;
