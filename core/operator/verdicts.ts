import type { Workspace } from '../workspace/workspace.ts';
import { approvePost, type Decider, type Decision, rejectPost } from './decisions.ts';

/** `approve` and `reject` take the id of a post or of a proposal, from every way in. */
export function approve(workspace: Workspace, id: string, decider: Decider): Promise<Decision | ProposalDecision> {
  return approvePost(workspace, id, decider);
}

export function reject(
  workspace: Workspace,
  id: string,
  decider: Decider,
  reason?: string,
): Promise<Decision | ProposalDecision> {
  return rejectPost(workspace, id, decider, reason);
}

/** What became of a proposal, with a sentence that says so. */
export interface ProposalDecision {
  proposal: string;
  domain: string;
  state: 'pending' | 'held' | 'applied' | 'rejected' | 'stale' | 'reverted';
  message: string;
}
