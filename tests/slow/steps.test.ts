import { expect, test, vi } from 'vitest';
import { HOUR } from '../../core/io/clock.ts';
import { cancel, retry } from '../../core/operator/actions/recover.ts';
import { inProcess } from '../support/in-process.ts';
import { NOTE } from '../support/newsroom.ts';
import { policy, strategy, workspace } from '../support/workspace.ts';

const NOTHING = { output: { reasoning: 'Nothing is worth it.', briefs: [] } };
const noReviewer = { gate: { reviewer: false } };

test('a step that fails once is retried, journaled with its decision, and never mentioned', async () => {
  const blog = await workspace({ answers: { observer: [{ status: 500 }, undefined], strategist: NOTHING } });
  const { run, notices } = await inProcess(blog.root);
  expect(await run()).toMatchObject({ outcome: 'skipped', reason: expect.stringContaining('Nothing is worth it.') });
  expect(blog.records('blog/journal.jsonl', 'step.failed')).toMatchObject([
    { step: 'observe', attempt: 1, action: 'retry', failure: { class: 'transient' }, next_at: expect.any(String) },
  ]);
  expect(await notices()).toEqual([]);
});

test('tries and waits survive a restart, and retry goes on from the failed step', async () => {
  const blog = await workspace({
    settings: noReviewer,
    answers: { marketer: { status: 529 } },
    files: { 'recovery-policy.md': policy('transient | retry | 1 | 2h') },
  });
  const { run, clock } = await inProcess(blog.root);
  const waiting = await run();
  expect(waiting).toMatchObject({ outcome: 'waiting', failure: { class: 'transient' } });

  const restarted = await inProcess(blog.root, clock);
  expect(await restarted.run()).toMatchObject({ id: waiting.id, outcome: 'waiting' });
  expect(await restarted.run({ offline: true })).toMatchObject({
    id: waiting.id,
    failure: { message: expect.stringContaining('--offline') },
  });
  clock.pass(2 * HOUR);
  expect(await restarted.run()).toMatchObject({ id: waiting.id, outcome: 'failed' });

  blog.answers.marketer = undefined;
  expect(await blog.json('retry', String(waiting.id))).toMatchObject({
    code: 0,
    runs: [{ id: waiting.id, outcome: 'published' }],
  });
  expect(blog.roles()).toEqual(['observer', 'strategist', 'marketer', 'marketer', 'marketer']);
  expect(await blog.json('status')).toMatchObject({ code: 0, incidents: [] });
});

test('a reply that cites evidence that does not exist is repaired with what was wrong, and prose never becomes a draft', async () => {
  const invented = { output: { observations: [{ text: 'x', evidence: ['E7'] }] } };
  const blog = await workspace({
    answers: { observer: [invented, undefined], marketer: { text: 'Sure! Here is the post.' } },
  });
  const { run } = await inProcess(blog.root);
  expect(await run()).toMatchObject({ outcome: 'failed', failure: { class: 'invalid-output' }, posts: [] });
  expect(blog.api.requests[1].prompt).toContain('There is no evidence "E7". The labels are: E1.');
  expect(blog.records('blog/journal.jsonl', 'step.failed').map(({ action }) => action)).toEqual([
    'repair',
    'repair',
    'repair',
    'stop',
  ]);
});

test('a prompt that is too long loses whole items, which stay unseen', async () => {
  const tooLong = { status: 400, message: 'prompt is too long: 250000 tokens > 200000 maximum' };
  const blog = await workspace({
    files: { 'notes/zebra.md': 'Zebras.' },
    answers: { observer: [tooLong, undefined], strategist: NOTHING },
  });
  const { run } = await inProcess(blog.root);
  await run();
  await run();
  expect(blog.api.requests.map(({ prompt }) => [prompt.includes(NOTE.trim()), prompt.includes('Zebras.')])).toEqual([
    [true, true],
    [true, false],
    [true, false],
    // The note that the first run passed over comes again, beside the one that it never saw.
    [true, true],
    // The Observer cited only the new one, so the Strategist has just the other's title.
    [false, true],
  ]);
  expect(blog.api.requests[4].prompt).toContain('Queue migration');
});

test('a missing CLI is one incident however many runs it fails, and one more notice when it is back', async () => {
  const blog = await workspace({ harness: { agent: { command: './no-such-claude' } } });
  const first = await inProcess(blog.root);
  const second = await inProcess(blog.root, first.clock);
  for (let count = 0; count < 60; count++) {
    expect(await (count < 30 ? first : second).run()).toMatchObject({
      outcome: 'failed',
      failure: { class: 'config' },
    });
  }
  await second.run({ offline: true });
  expect((await second.notices()).map(({ title }) => title)).toEqual([
    'blog: preflight failed (config)',
    'Recovered: blog: preflight no longer fails (config)',
  ]);
});

test('a failed run cannot be retried once a later one has published its subject', async () => {
  const blog = await workspace({
    settings: noReviewer,
    answers: { marketer: [{ status: 404 }, { status: 404 }, undefined] },
  });
  const { run, workspace: opened } = await inProcess(blog.root);
  const failed = await run();
  expect(failed).toMatchObject({ outcome: 'failed', failure: { class: 'config' } });
  expect(await run()).toMatchObject({ outcome: 'published' });
  await expect(retry(opened, String(failed.id), 'test')).rejects.toThrow('A later run has taken up');
});

test('while a run is in progress, commands work, a second run waits, and cancel ends it before the next step', async () => {
  const blog = await workspace({ answers: { observer: () => ({ output: { observations: [] }, delayMs: 1500 }) } });
  const running = blog.start('run', '--json');
  await vi.waitFor(() => expect(blog.api.requests).toHaveLength(1), { timeout: 30_000 });
  running.child.kill('SIGSTOP');
  const { run, workspace: opened } = await inProcess(blog.root);
  const second = await run();
  expect(second).toMatchObject({ outcome: 'waiting' });
  await cancel(opened, String(second.id), 'test');
  running.child.kill('SIGCONT');
  expect(JSON.parse((await running.ended).stdout).runs).toMatchObject([{ id: second.id, outcome: 'skipped' }]);
  expect(blog.roles()).toEqual(['observer']);
});

test('damage in one journal stops that domain alone, and names the line', async () => {
  const blog = await workspace({
    files: { 'domains/other/strategy.md': strategy({ channels: [{ type: 'folder', path: 'other' }] }) },
  });
  await (await inProcess(blog.root)).run({ offline: true });
  const damaged = blog.read('data/blog/journal.jsonl').replace('"seq":3,', '"seq":3;');
  blog.write({ 'data/blog/journal.jsonl': damaged });
  const { code, runs } = await blog.json('run', '--offline');
  expect(code).toBe(1);
  expect(runs).toMatchObject([
    { outcome: 'failed', failure: { class: 'storage', message: expect.stringMatching(/journal.jsonl.*3/) } },
    { outcome: 'published' },
  ]);
  expect(blog.read('data/blog/journal.jsonl')).toBe(damaged);
});

test('evidence that the model refuses can be discarded with its run, so that it does not fail every run after it', async () => {
  const blog = await workspace({ answers: { observer: { text: '', stopReason: 'refusal' } } });
  const { run } = await inProcess(blog.root);
  const failed = await run();
  expect(failed).toMatchObject({ outcome: 'failed', failure: { class: 'refusal' } });
  expect(await blog.json('cancel', String(failed.id), '--discard-evidence')).toMatchObject({ code: 0 });
  expect(await run()).toMatchObject({ outcome: 'skipped', cost_usd: 0 });
});

test.each([
  ['transient | stop | |', { status: 500 }, 'failed', 1],
  ['transient | pause | 1 | 100ms', { status: 500 }, 'failed', 2],
  ['rate-limit | retry | 2 | 10ms..50ms', { status: 429 }, 'failed', 3],
  ['auth | retry | 1 |', { status: 401 }, 'failed', 2],
  ['auth | pause | | 100ms', { status: 401 }, 'waiting', 3],
  ['refusal | repair | 1 |', { stopReason: 'refusal', text: 'No.' }, 'failed', 2],
  ['invalid-output | retry | 0 |', { text: 'Prose.' }, 'failed', 1],
])('the row "%s" decides what follows a failed call', async (row, observer, outcome, calls) => {
  const blog = await workspace({ files: { 'recovery-policy.md': policy(row) }, answers: { observer } });
  expect(await blog.run()).toMatchObject({ code: 1, outcome, failure: { class: row.split(' ')[0] } });
  expect(blog.records('journal.jsonl', 'spend.settled')).toHaveLength(calls);
});
