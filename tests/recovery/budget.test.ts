import { expect, test, vi } from 'vitest';
import { reserve, settle } from '../../core/recovery/budget.ts';
import { inProcess, testClock } from '../support/desk.ts';
import { workspace } from '../support/workspace.ts';

const CALL = { role: 'observer', model: 'sonnet' };
const caps = { usd_per_call: 2, usd_per_run: 6, usd_per_day: 5, usd_per_month: 8 };
const payer = (run: string, rest = {}) => ({ caps, timezone: 'Asia/Tokyo', run, ...rest });

async function opened(start?: string) {
  const blog = await workspace();
  const desk = await inProcess(blog.root, testClock(start));
  const spend = async (run: string, usd?: number, rest = {}) => {
    const call = await reserve(desk.workspace, payer(run, rest), CALL);
    await settle(desk.workspace, payer(run, rest), call, usd);
    return call.usd;
  };
  return { ...blog, ...desk, spend };
}

test('a call reserves what remains, warns once at 80%, and then waits for the day and the month of the zone', async () => {
  const { spend, notices, clock } = await opened('2026-12-30T07:00:00Z');
  expect([await spend('a', 2), await spend('b', 2), await spend('c', 1)]).toEqual([2, 2, 1]);
  expect((await notices()).map(({ title }) => title)).toEqual(['Spend has passed 80% of the budget for 2026-12-30']);
  await expect(spend('d')).rejects.toMatchObject({ class: 'spend-limit', retryAt: Date.parse('2026-12-30T15:00:00Z') });
  clock.set('2026-12-30T15:00:00Z');
  expect([await spend('d'), await spend('e')]).toEqual([2, 1]);
  await expect(spend('f')).rejects.toMatchObject({
    message: expect.stringContaining('usd_per_month'),
    retryAt: Date.parse('2026-12-31T15:00:00Z'),
  });
});

test("a domain's cap holds that domain alone", async () => {
  const { spend } = await opened();
  const domain = { name: 'blog', caps: { usd_per_day: 0.5 } };
  expect(await spend('a', 0.5, { domain })).toBe(0.5);
  await expect(spend('b', 0, { domain })).rejects.toMatchObject({ class: 'spend-limit' });
  expect(await spend('c', 0, { domain: { name: 'other', caps: {} } })).toBe(2);
});

test('a call waits, rather than fails, while only calls in flight stand in its way', async () => {
  const { workspace: runtime } = await opened();
  const [first] = [await reserve(runtime, payer('a'), CALL), await reserve(runtime, payer('b'), CALL)];
  const reserved = vi.fn();
  const third = reserve(runtime, payer('c'), CALL).then(reserved);
  await new Promise((resolve) => setTimeout(resolve, 100));
  expect(reserved).not.toHaveBeenCalled();
  await settle(runtime, payer('a'), first, 0.1);
  await third;
  expect(reserved).toHaveBeenCalledWith(expect.objectContaining({ usd: 2 }));
});

test('with default settings, dear calls that fail are counted, and the cap stops the next', async () => {
  const dear = { output: { observations: [{ text: 'x', evidence: ['E9'] }] }, usage: { output_tokens: 190_000 } };
  const blog = await workspace({
    answers: { observer: dear },
    files: {
      'recovery-policy.md': '| Class | Action | Tries | Wait |\n|-|-|-|-|\n| invalid-output | repair | 50 | |\n',
    },
  });
  const run = await (await inProcess(blog.root)).run();
  expect(run).toMatchObject({ outcome: 'failed', failure: { class: 'budget' } });
  expect(blog.api.requests).toHaveLength(4);
  expect(run.cost_usd).toBeCloseTo(4 * 1.9, 1);
});

test('a call that was killed before it reported counts at its reservation, as an estimate', async () => {
  const blog = await workspace({ harness: { budget: { usd_per_day: 2 } }, answers: { observer: { fault: 'hang' } } });
  const running = blog.start('run');
  await vi.waitFor(() => expect(blog.api.requests).toHaveLength(1), { timeout: 30_000 });
  running.child.kill('SIGKILL');
  await running.ended;
  expect(await blog.run()).toMatchObject({
    code: 1,
    outcome: 'waiting',
    cost_usd: 2,
    failure: { class: 'spend-limit' },
  });
  expect(blog.records('journal.jsonl', 'spend.settled')).toMatchObject([{ usd: 2, estimate: true }]);
  expect(blog.api.requests).toHaveLength(1);
});
