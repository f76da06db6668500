import * as z from 'zod';
import type { EarlierPost } from '../archive/related.ts';
import { isStanding, unknownLabels } from '../content/evidence.ts';
import { earlierPostsSection } from './earlier-posts.ts';
import type { Role, Task } from './role.ts';

const Observations = z.object({
  observations: z.array(z.object({ text: z.string(), evidence: z.array(z.string()) })),
});
export type Observation = z.infer<typeof Observations>['observations'][number];

interface ObserverTask extends Task {
  /** What could not be read this time, so that its absence is not taken for quiet. */
  missing: string[];
  related: EarlierPost[];
}

export const observer: Role<ObserverTask, z.infer<typeof Observations>> = {
  name: 'observer',
  reply: Observations,
  readsProgress: true,
  sections: ({ missing, related }) => [
    ['Could not be read this time', missing],
    earlierPostsSection('Our related posts (not evidence)', related),
  ],
  defects: ({ observations }, { evidence }) =>
    unknownLabels(
      observations.flatMap((observation) => observation.evidence),
      evidence,
    ),
  offline: ({ evidence }) => ({
    observations: evidence
      .filter((item) => !isStanding(item))
      .map(({ id, title, key }) => ({ text: title ?? key, evidence: [id] })),
  }),
};
