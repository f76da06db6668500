import { expect } from 'vitest';
import { repeatedSteps, runDoomed } from './crash.ts';
import { allGone } from './processes.ts';
import { serve } from './server.ts';
import { policy, workspace } from './workspace.ts';

const BIN = String(process.env.HARNESS_OPS_TEST_BIN);
const STEPS = { observer: 'observe', strategist: 'plan', marketer: 'draft', reviewer: 'review' };

async function blog() {
  const hook = await serve((_, response) => response.end());
  const channels = [
    { type: 'folder', path: 'out' },
    { type: 'webhook', url: hook.url },
  ];
  const files = { 'recovery-policy.md': policy('unknown-outcome | reconcile | 5 | 1ms') };
  return { hook, ...(await workspace({ settings: { channels }, files })) };
}

/** The names of a whole cycle's kill points, in order. */
export async function killPoints(): Promise<string[]> {
  return (await runDoomed(BIN, (await blog()).root, ['run'])).points;
}

/** Kills a cycle at one point, runs again, and checks that nothing was lost, doubled or paid for twice. */
export async function expectToSurviveKill(atPoint: number): Promise<void> {
  const { root, hook, run, list, records, roles, json } = await blog();
  const first = await runDoomed(BIN, root, ['run'], { atPoint });
  expect(first.killed).toBe(true);
  await allGone(first.children);
  const finished = records('blog/journal.jsonl', 'step.done').map(({ step }) => step);

  expect((await run()).code).toBe(0);

  expect(list('out').filter((name) => !name.startsWith('.'))).toHaveLength(1);
  expect(new Set(hook.requests.map(({ headers, body }) => `${headers['webhook-id']} ${body}`)).size).toBe(1);
  expect(records('blog/journal.jsonl', 'post.delivered')).toHaveLength(2);
  expect(repeatedSteps(records())).toEqual([]);
  for (const [role, step] of Object.entries(STEPS)) {
    expect(roles().filter((it) => it === role).length).toBeLessThanOrEqual(finished.includes(step) ? 1 : 2);
  }
  const settled = records('journal.jsonl', 'spend.settled').map(({ id }) => id);
  expect(settled.sort()).toEqual(
    records('journal.jsonl', 'spend.reserved')
      .map(({ id }) => id)
      .sort(),
  );
  expect(await json('status')).toMatchObject({ healthy: true, pending: [] });
}
