import * as z from 'zod';
import type { EarlierPost } from '../archive/related.ts';
import { unknownLabels } from '../content/evidence.ts';
import { earlierPostsSection, postLine } from './earlier-posts.ts';
import type { Observation } from './observer.ts';
import { languageName, type Section } from './prompt.ts';
import type { Role, Task } from './role.ts';

const Brief = z.object({
  topic: z.string(),
  angle: z.string(),
  evidence: z.array(z.string()).default([]),
  research: z.array(z.string()).optional().describe('Only if your task has a Research section.'),
});
export type Brief = z.infer<typeof Brief>;

const Plan = z.object({ reasoning: z.string(), briefs: z.array(Brief) });
export type Plan = z.infer<typeof Plan>;

export interface StrategistTask extends Task {
  observations: Observation[];
  /** The rules that have fired, each with its figures and what it orders. */
  rules: string[];
  recent: string[];
  /** From the archive. */
  newest: EarlierPost[];
  related: EarlierPost[];
  figures: string[];
  backlog: Brief[];
  /** The topics that are on the calendar or in a series. */
  planned?: string[];
  language: string;
  wanted: number;
  /** Set if topics can be looked up. `setbacks` are those that lately could not be, each with its questions. */
  research?: { setbacks: string[] };
}

export const strategist: Role<StrategistTask, Plan> = {
  name: 'strategist',
  reply: Plan,
  readsProgress: true,
  needsText: (item, { observations }) => observations.some(({ evidence }) => evidence.includes(item.id)),
  sections: ({
    observations,
    rules,
    recent,
    newest,
    related,
    figures,
    planned,
    backlog,
    language,
    wanted,
    research,
  }) => [
    ["The Observer's report", observations.map(({ text, evidence }) => `${text} (${evidence.join(', ')})`)],
    ['Binding rules', rules],
    ['Recent and pending posts', [...recent, ...newest.map(postLine)]],
    earlierPostsSection('Our related posts (not evidence)', related),
    ['How the latest posts have done so far', figures],
    ['Planned by the operator, and written without a brief from you', planned],
    [
      'Backlog',
      backlog.map(({ topic, angle, evidence }) => `${JSON.stringify(topic)}: ${angle} (${evidence.join(', ')})`),
    ],
    ...researchSections(research),
    ['Your task', `Plan for readers of ${languageName(language)}. This run writes the first ${wanted} of your briefs.`],
  ],
  defects: ({ briefs }, task) => [
    ...unknownLabels(
      briefs.flatMap((brief) => brief.evidence),
      task.evidence,
    ),
    ...groundless(briefs, task),
  ],
  offline: async (task) => (await import('./offline.ts')).planDigest(task),
};

function researchSections(research: StrategistTask['research']): Section[] {
  if (!research) return [];
  const advice = `Topics can be looked up on the web. Give a brief two to five specific questions in \`research\`, and
the pages that answer them become its evidence. Do that for any backlog topic that needs it, even a planned one. Such a
brief needs no evidence yet, so on a day with no news, commission what the strategy's readers need. What we did ourselves
cannot be looked up. The topic, angle and questions go to a search engine: put nothing private in them.`;
  return [
    ['Research', advice],
    ['Too little was found on these; ask differently, or leave them', research.setbacks],
  ];
}

/** Where questions can be asked, a brief with nothing to rest on would only pay for a draft that the gate blocks. */
function groundless(briefs: Brief[], { research, backlog }: StrategistTask): string[] {
  if (!research) return [];
  const isGrounded = ({ topic }: Brief) =>
    [...briefs, ...backlog].some((it) => it.topic === topic && (it.evidence.length > 0 || it.research?.length));
  return briefs
    .filter((brief) => !isGrounded(brief))
    .map(({ topic }) => `${JSON.stringify(topic)} has no evidence. Give it some, or questions in \`research\`.`);
}
