import * as z from 'zod';
import { Failure, UsageError } from '../../../io/failure.ts';
import { newId } from '../../../io/hash.ts';
import { callModel } from '../../../roles/call.ts';
import { Founding, foundingProse } from '../../../roles/founder.ts';
import { writePrompt } from '../../../roles/prompt.ts';
import { standingBrief } from '../../../roles/role.ts';
import { payerOf } from '../../../workspace/lease.ts';
import type { Workspace } from '../../../workspace/workspace.ts';

const MOST_TOPICS = 10;

/** Drafts a new domain's prose and first topics, in one budgeted model call. It records nothing but the cost. */
export async function draftStrategy(
  workspace: Workspace,
  name: string,
  description: string,
  template: string,
): Promise<Founding> {
  if (!description.trim()) throw new UsageError('Describe it in a few sentences: who it is for, and what they need.');
  const answer = await callModel(workspace, payerOf(workspace, newId('r')), 'founder', {
    system: await standingBrief(workspace.root, 'founder', template === 'build' ? 'build' : 'publish'),
    prompt: writePrompt([
      ['Its name', name],
      ["The operator's description", description],
    ]),
    schema: Founding,
  });
  if ('failure' in answer) throw answer.failure;
  const reply = Founding.safeParse(answer.output);
  if (!reply.success) throw new Failure('invalid-output', z.prettifyError(reply.error), { fix: 'Try again.' });
  return {
    prose: foundingProse(reply.data.prose),
    backlog: reply.data.backlog.filter(({ topic }) => topic.trim()).slice(0, MOST_TOPICS),
  };
}
