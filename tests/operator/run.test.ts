import { expect, test } from 'vitest';
import { editPost, waiveFindings } from '../../core/operator/amendments.ts';
import { resumeDomains } from '../../core/operator/pausing.ts';
import { retry } from '../../core/operator/recover.ts';
import { runDomain } from '../../core/operator/run.ts';
import { openBlog } from '../support/blog.ts';
import { briefs, DRAFT } from '../support/newsroom.ts';
import { policy } from '../support/workspace.ts';

const by = { by: 'test' };
const TWO_BRIEFS = briefs('Moving the job queue to PostgreSQL', 'How we measure latency');
const REFUSAL = { stopReason: 'refusal', text: 'No.' };
const gate = { reviewer: false };

test("a call that is cut short by the day's cap waits for the cap, and resume takes it up", async () => {
  const observer = { output: { observations: [] }, usage: { output_tokens: 150_000 } };
  const blog = await openBlog({ harness: { budget: { usd_per_day: 1 } }, answers: { observer } });
  expect(await blog.run()).toMatchObject({
    outcome: 'waiting',
    failure: { class: 'spend-limit' },
    next_at: '2026-03-03T00:00:00.000Z',
  });
  await resumeDomains(blog.workspace, [], 'test');
  expect((await blog.dueAt()).runs).toBeLessThan(blog.clock.now());
});

test('a dry run with an expired log-in makes one call', async () => {
  const blog = await openBlog({ answers: { observer: { status: 401 } } });
  expect(await blog.run({ dryRun: true })).toMatchObject({ failure: { class: 'auth' } });
  expect(blog.records('journal.jsonl', 'spend.settled')).toHaveLength(1);
});

test('a brief that fails does not take the finished one with it, and retry keeps an edit of that one', async () => {
  const blog = await openBlog({
    settings: { posts_per_run: 2, gate, publish_at: '09:00' },
    answers: { strategist: TWO_BRIEFS, marketer: [undefined, REFUSAL] },
  });
  const run = await blog.run();
  expect(run).toMatchObject({ outcome: 'failed', posts: [{ state: 'scheduled' }] });
  const edited = { name: 'draft.md', text: `# ${DRAFT.title}\n\nMedian latency fell to 17 ms.` };
  await blog.worked(editPost(blog.workspace, run.posts[0].id, edited, by));
  blog.answers.marketer = undefined;
  await retry(blog.workspace, String(run.id), 'test');
  expect(await blog.states(run)).toEqual(['blocked', 'scheduled']);
});

test("waiving one command's objection does not waive another's", async () => {
  const blog = await openBlog({
    settings: { gate: { commands: ['echo Spelling $$; false', 'echo Legal; false'] } },
    files: { 'recovery-policy.md': policy('gate-blocked | stop | |') },
  });
  const [{ id }] = (await blog.post()).posts;
  const waive = () => blog.worked(waiveFindings(blog.workspace, id, [1], 'It is fine', by));
  expect(await waive()).toMatchObject({ outcome: 'blocked', failure: { message: expect.stringContaining('Legal') } });
  expect(await waive()).toMatchObject({ outcome: 'published' });
});

test('once a signal has come, no run is started for a domain that was still queued', async () => {
  const blog = await openBlog();
  const stopped = { ...blog.workspace, signal: AbortSignal.abort() };
  expect(await runDomain(stopped, await blog.domain(), { offline: true })).toMatchObject({ outcome: 'waiting' });
  expect(blog.records()).toEqual([]);
});
