import * as z from 'zod';
import type { Role, Task } from './role.ts';

const Pages = z.object({ pages: z.array(z.object({ url: z.string(), why: z.string() })) });

interface ResearcherTask extends Task {
  brief: string;
  questions: string[];
  /** The strategy's `## Researcher` section. */
  guidance: string;
  wanted: number;
  allow: string[];
  deny: string[];
}

export const researcher: Role<ResearcherTask, z.infer<typeof Pages>> = {
  name: 'researcher',
  reply: Pages,
  searches: true,
  sections: ({ brief, questions, guidance, wanted, allow, deny }) => [
    ["The operator's guidance", guidance],
    ['The brief', brief],
    ['Questions', questions],
    ['Only these hosts may be read', allow],
    ['These hosts may not be read', deny],
    ['Your task', `The first ${wanted} of your pages that can be fetched are read, so name a few to spare.`],
  ],
  defects: () => [],
};
