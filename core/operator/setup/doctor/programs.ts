import * as z from 'zod';
import { INSTALL_FIX } from '../../../agent/locate.ts';
import { newId } from '../../../io/hash.ts';
import { dollars } from '../../../io/money.ts';
import { readShipped } from '../../../io/shipped.ts';
import { pauseOf, probeNow } from '../../../recovery/pauses.ts';
import { callModel } from '../../../roles/call.ts';
import { payerOf } from '../../../workspace/lease.ts';
import type { Workspace } from '../../../workspace/workspace.ts';
import { attempt, type Check } from './check.ts';

const Manifest = z.object({ engines: z.object({ node: z.string() }) });

/** A call this small costs a fraction of a cent, so one that is killed must not count as a whole `usd_per_call`. */
const MOST_USD = 0.25;

export function checkNode(): Check {
  const least = Manifest.parse(JSON.parse(readShipped('package.json'))).engines.node.replace('>=', '');
  const { node } = process.versions;
  if (node.localeCompare(least, 'en', { numeric: true }) >= 0) return { name: 'Node', status: 'ok', message: node };
  return { name: 'Node', status: 'failed', message: `${node} is too old.`, fix: `Install Node ${least} or later.` };
}

/** With `--offline`, a missing Claude Code is only a warning. */
export async function checkClaudeCode({ agent }: Workspace, offline: boolean): Promise<Check> {
  const found = async () => `${await agent.version()} at ${await agent.locate()}`;
  const check = await attempt('Claude Code', INSTALL_FIX, found);
  return offline && check.status === 'failed' ? { ...check, status: 'warning' } : check;
}

/** Only a real call shows that a credential works. If it does, work that was paused for it may try again at once. */
export function checkLogIn(workspace: Workspace): Promise<Check> {
  return attempt('log-in', 'Check the network and the agent settings in harness.yaml, and try again.', async () => {
    const payer = payerOf(workspace, newId('r'));
    const caps = { ...payer.caps, usd_per_call: Math.min(payer.caps.usd_per_call, MOST_USD) };
    const answer = await callModel(workspace, { ...payer, caps }, 'doctor', {
      system: 'This is a test of the connection. Answer by calling the StructuredOutput tool.',
      prompt: 'Set ok to true.',
      schema: z.object({ ok: z.boolean() }),
      effort: 'low',
    });
    if ('failure' in answer) throw answer.failure;
    await probeNow(workspace, [pauseOf(workspace.agent.account)]);
    return `${answer.model} answered${answer.usd === undefined ? '' : `, for ${dollars(answer.usd)}`}.`;
  });
}
