import type { Agent } from '../agent/agent.ts';
import { spend } from '../recovery/budget.ts';
import type { Payer } from '../recovery/caps.ts';
import type { Workspace } from '../workspace/workspace.ts';

type Question = Omit<Parameters<Agent['ask']>[0], 'budgetUsd' | 'signal'>;

/** The one way to a model: no call is made without a reservation, and each is counted however it ends. */
export function callModel(workspace: Workspace, payer: Payer, role: string, question: Question) {
  const model = question.model ?? workspace.settings.agent.model;
  return spend(workspace, payer, { role, model }, (budgetUsd) =>
    workspace.agent.ask({ ...question, budgetUsd, signal: workspace.graceOver ?? workspace.signal }),
  );
}
