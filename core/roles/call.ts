import type { Agent } from '../agent/agent.ts';
import { type Payer, reserve, settle } from '../recovery/budget.ts';
import type { Workspace } from '../workspace/workspace.ts';

type Question = Omit<Parameters<Agent['ask']>[0], 'budgetUsd' | 'signal'>;

/** The one way to a model: no call is made without a reservation, and each is counted however it ends. */
export async function callModel(workspace: Workspace, payer: Payer, role: string, question: Question) {
  const model = question.model ?? workspace.settings.agent.model;
  const reservation = await reserve(workspace, payer, { role, model });
  const answer = await workspace.agent.ask({ ...question, budgetUsd: reservation.usd, signal: workspace.signal });
  await settle(workspace, payer, { ...reservation, model: answer.model }, answer.usd);
  return answer;
}
