// The operator layer only records. A command goes on to do the work that follows, and says how it went.

import { advance } from '../engine/driver.ts';
import { POSTS_ONLY } from '../engine/due.ts';
import { workAndReport, workInForeground } from '../engine/foreground.ts';
import { needsAttention, outcomeOf } from '../engine/report.ts';
import type { Started } from '../operator/actions/amend.ts';
import { type Decision, describeWait, postsDecided } from '../operator/actions/decide.ts';
import type { ProposalDecision } from '../operator/actions/proposals.ts';
import { workRelayed } from '../operator/actions/relayed.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Result } from './command.ts';
import type { Session } from './session.ts';
import { describePosts, describeRun, runsResult } from './text/run.ts';

/** Works a run that a command has started, and reports it as `run` does. */
export async function finishRun(session: Session, { domain, run }: Started): Promise<Result> {
  const workspace = await session.act();
  const report = await workAndReport(workspace, domain, run);
  return runsResult([report, ...(await workRelayed(workspace, domain.name, report.posts))]);
}

/** After a decision that lets posts go out: sends them if the domain is free, and reports the outcome. */
export async function sendAndReport(session: Session, decision: Decision | ProposalDecision): Promise<Result> {
  if ('proposal' in decision) return proposalResult(decision);
  const workspace = await session.act();
  const turn = await workInForeground(workspace, decision.domain, {
    posts: [decision.post, ...(decision.others ?? [])],
  });
  const { json, lines } = await postsAfter(workspace, decision);
  const { outcome, failure } =
    turn.turn === 'broken' ? ({ outcome: 'failed', ...turn } as const) : outcomeOf(undefined, json.posts);
  const runs = await workRelayed(workspace, decision.domain.name, json.posts);
  const notes = [
    await describeWait(workspace, decision),
    turn.turn === 'busy' && 'Recorded. The process that is working on this domain will act on it.',
    failure && `${failure.class}: ${failure.message}`,
    failure?.fix,
    ...runs.map((run) => `\n${describeRun(run)}`),
  ];
  return {
    json: { ...json, outcome, failure, ...(runs.length > 0 && { runs }) },
    text: [...lines, ...notes].filter(Boolean).join('\n'),
    code: [{ outcome }, ...runs].some((it) => needsAttention(it.outcome)) && turn.turn !== 'busy' ? 1 : 0,
  };
}

/** After a decision that stops a post. Posts that were waiting for it are sent, unless the domain is paused. */
export async function reportStopped(session: Session, decision: Decision | ProposalDecision): Promise<Result> {
  if ('proposal' in decision) return proposalResult(decision);
  const workspace = await session.act();
  const turn = await advance(workspace, decision.domain, POSTS_ONLY);
  const { json, lines } = await postsAfter(workspace, decision);
  // The failure has been logged already, so the text does not repeat it.
  const failure = turn.turn === 'broken' ? turn.failure : undefined;
  return { json: { ...json, failure }, text: lines.join('\n'), code: failure ? 1 : 0 };
}

export function proposalResult({ proposal: id, message, ...rest }: ProposalDecision): Result {
  return { json: { id, ...rest }, text: message, code: rest.state === 'stale' ? 1 : 0 };
}

/** Where the post that was decided on stands, with the other posts that the decision covers. */
async function postsAfter(workspace: Workspace, decision: Decision) {
  const posts = await postsDecided(workspace, decision);
  const state = posts.find(({ id }) => id === decision.post)?.state;
  return {
    json: { id: decision.post, domain: decision.domain.name, state, posts },
    lines: [describePosts(posts), ...(decision.changed ? [] : ['That had been decided already.'])],
  };
}
