import * as z from 'zod';
import type { JournalKind } from '../store/store.ts';

const Approval = z.object({
  type: z.literal('approved'),
  /** The draft's hash, and the artifact that holds the gate's report on it. */
  hash: z.string(),
  report: z.string(),
  run: z.string(),
  title: z.string(),
  /** Whether the Reviewer read it, as well as the deterministic checks. */
  reviewed: z.boolean(),
  waived: z.array(z.object({ kind: z.string(), text: z.string(), reason: z.string(), by: z.string() })),
});
type Approval = z.infer<typeof Approval>;

/**
 * `data/<domain>/factcheck-approved.jsonl`: the drafts that passed the gate. `publish/door.ts` sends no other draft.
 */
export const APPROVALS: JournalKind<Approval, { hashes: string[] }> = {
  file: 'factcheck-approved.jsonl',
  entry: Approval,
  initial: () => ({ hashes: [] }),
  apply(state, record) {
    state.hashes.push(record.hash);
  },
};
