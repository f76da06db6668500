import { expect, test, vi } from 'vitest';
import { spend } from '../../core/recovery/budget.ts';
import { inProcess, testClock } from '../support/in-process.ts';
import { workspace } from '../support/workspace.ts';

const CALL = { role: 'observer', model: 'sonnet' };
const caps = { usd_per_call: 2, usd_per_run: 6, usd_per_day: 5, usd_per_month: 8 };
const payer = (run: string, rest = {}) => ({ caps, timezone: 'Asia/Tokyo', run, ...rest });

async function opened(start?: string) {
  const blog = await workspace();
  const desk = await inProcess(blog.root, testClock(start));
  /** Makes a call that costs `usd`, and returns what was reserved for it. */
  const call = async (run: string, usd?: number | Promise<number>, rest = {}) => {
    const make = async (reserved: number) => ({ usd: await usd, model: 'sonnet', reserved });
    return (await spend(desk.workspace, payer(run, rest), CALL, make)).reserved;
  };
  return { ...blog, ...desk, call };
}

test('a call reserves what remains, warns once at 80%, and then waits for the day and the month of the zone', async () => {
  const { call, notices, clock } = await opened('2026-12-30T07:00:00Z');
  expect([await call('a', 2), await call('b', 2), await call('c', 1)]).toEqual([2, 2, 1]);
  expect((await notices()).map(({ title }) => title)).toEqual(['Spend has passed 80% of the budget for 2026-12-30']);
  await expect(call('d')).rejects.toMatchObject({ class: 'spend-limit', retryAt: Date.parse('2026-12-30T15:00:00Z') });
  clock.set('2026-12-30T15:00:00Z');
  expect([await call('d'), await call('e')]).toEqual([2, 1]);
  await expect(call('f')).rejects.toMatchObject({
    message: expect.stringContaining('usd_per_month'),
    retryAt: Date.parse('2026-12-31T15:00:00Z'),
  });
});

test("a domain's cap holds that domain alone", async () => {
  const { call } = await opened();
  const domain = { name: 'blog', caps: { usd_per_day: 0.5 } };
  expect(await call('a', 0.5, { domain })).toBe(0.5);
  await expect(call('b', 0, { domain })).rejects.toMatchObject({ class: 'spend-limit' });
  expect(await call('c', 0, { domain: { name: 'other', caps: {} } })).toBe(2);
});

test('a call waits, rather than fails, while only calls in flight stand in its way', async () => {
  const { call, records } = await opened();
  let answer = (_usd: number) => {};
  const cost = new Promise<number>((resolve) => (answer = resolve));
  const calls = [call('a', cost), call('b', cost), call('c', cost)];
  await vi.waitFor(() => expect(records('journal.jsonl')).toHaveLength(2));
  await new Promise((resolve) => setTimeout(resolve, 100));
  expect(records('journal.jsonl')).toHaveLength(2);
  answer(0.1);
  expect(await Promise.all(calls)).toEqual([2, 2, 2]);
});

test('a reservation that this process could not settle is counted, and blocks no later call', async () => {
  const { call, records } = await opened();
  const fault = Promise.reject(new Error('The disk is full'));
  fault.catch(() => {});
  await expect(call('a', fault)).rejects.toThrow();
  await call('b', 0);
  expect(records('journal.jsonl', 'spend.settled')).toMatchObject([{ run: 'a', usd: 2, estimate: true }, { run: 'b' }]);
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
