import type * as z from 'zod';
import type { Proposal } from '../../model/proposals.ts';
import { Suggestion } from '../../roles/evolver.ts';
import { getJson } from '../../store/json-artifacts.ts';
import type { Artifacts } from '../../store/store.ts';
import { Change } from './edits/change.ts';

/** What a proposal says and does. It never changes once filed. */
export const Content = Suggestion.omit({ edits: true }).extend({ change: Change });
export type Content = z.infer<typeof Content>;

/** Such as `views up`. */
export function describeExpected({ expected }: Pick<Content, 'expected'>): string {
  return expected ? `${expected.metric} ${expected.direction}` : 'nothing that is measured';
}

export function contentOf(artifacts: Artifacts, { content }: Pick<Proposal, 'content'>): Promise<Content> {
  return getJson(artifacts, content, Content);
}
