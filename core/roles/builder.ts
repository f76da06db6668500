// The roles of a domain that maintains a repository. Its Observer is that of any domain.
import * as z from 'zod';
import { unknownLabels } from '../content/evidence.ts';
import { type CheckResult, diffOf, type Patch } from '../content/patch.ts';
import { asData } from './prompt.ts';
import type { Role, Task } from './role.ts';
import { type Plan, type StrategistTask, strategist } from './strategist.ts';

type PlanningTask = Task & Pick<StrategistTask, 'observations' | 'rules' | 'recent' | 'backlog'>;

export const buildStrategist: Role<PlanningTask, Plan> = {
  name: 'strategist',
  reply: strategist.reply,
  readsProgress: true,
  sections: ({ observations, rules, recent, backlog }) => [
    ["The Observer's report", observations.map(({ text, evidence }) => `${text} (${evidence.join(', ')})`)],
    ['Binding rules', rules],
    ['Patches that are open or were merged lately', recent],
    [
      'Backlog',
      backlog.map(({ topic, angle, evidence }) => `${JSON.stringify(topic)}: ${angle} (${evidence.join(', ')})`),
    ],
    ['Your task', 'This run builds the first of your briefs.'],
  ],
  defects: ({ briefs }, { evidence }) => [
    ...(briefs.every(({ topic }) => topic.trim()) ? [] : ['Every brief needs a topic.']),
    ...unknownLabels(
      briefs.flatMap((brief) => brief.evidence),
      evidence,
    ),
  ],
};

const Edit = z.object({ path: z.string(), find: z.string().optional(), replace: z.string().nullable() });
export type Edit = z.infer<typeof Edit>;

const Edits = z.object({ summary: z.string(), edits: z.array(Edit) });

interface BuilderTask extends Task {
  requirement: string;
  limits: string[];
  /** The patch to start from, and what is to change in it: by the operator's word, or the gate's. */
  earlier?: { patch: Patch; findings: string[] };
  instruction?: string;
}

export const builder: Role<BuilderTask, z.infer<typeof Edits>> = {
  name: 'builder',
  reply: Edits,
  readsProgress: true,
  sections: ({ requirement, limits, earlier, instruction }) => [
    ['Limits, which code enforces', limits],
    ['The requirement', requirement],
    ['Your last patch, which is not in the files', earlier && asData(diffOf(earlier.patch.files))],
    ['The gate blocked it for these', earlier && asData(earlier.findings.join('\n\n'))],
    ['The operator asks', instruction],
    ['Your task', `Return ${earlier ? 'the whole corrected patch' : 'the patch'}, as edits to the files as they are.`],
  ],
  // The gate checks the edits, against the clone.
  defects: () => [],
};

const Judgement = z.object({ meets: z.boolean(), problems: z.array(z.string()) });

export const patchReviewer: Role<Task & { requirement: string; patch: Patch }, z.infer<typeof Judgement>> = {
  name: 'reviewer',
  reply: Judgement,
  sections: ({ requirement, patch: { files, results, testsAlone = [] } }) => [
    ['The requirement', requirement],
    ['The diff', asData(diffOf(files))],
    ['The checks, with the patch', asData(outputOf(results))],
    ['The checks, with its tests alone', asData(outputOf(testsAlone.filter(({ passed }) => !passed)))],
  ],
  defects: ({ meets, problems }) =>
    meets || problems.length > 0 ? [] : ['Say in `problems` why it does not meet it.'],
};

export function outputOf(results: CheckResult[]): string {
  const each = results.map(
    ({ command, passed, ending, output }) => `$ ${command}\n${output}\n(${passed ? 'passed' : `failed: it ${ending}`})`,
  );
  return each.join('\n\n');
}
