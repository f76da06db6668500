import { expect, test } from 'vitest';
import { DAY } from '../../core/io/clock.ts';
import { inProcess } from '../support/in-process.ts';
import { briefs, DRAFT, NOTE } from '../support/newsroom.ts';
import { strategy, workspace } from '../support/workspace.ts';

test("a number that only the slug holds does not reach the post's address", async () => {
  const marketer = { output: { ...DRAFT, slug: 'queue-10x-faster' } };
  const blog = await workspace({ settings: { gate: { reviewer: false } }, answers: { marketer } });
  expect(await blog.run()).toMatchObject({ outcome: 'published' });
  expect(blog.list('out')).toEqual(['a-faster-job-queue.md']);
});

test('a dry run shows the post and leaves nothing but its cost', async () => {
  const blog = await workspace({ settings: { gate: { reviewer: false } } });
  expect(await blog.run('--dry-run')).toMatchObject({ code: 0, outcome: 'previewed', posts: [], drafts: [DRAFT] });
  expect([blog.list('out'), blog.list('data/blog')]).toEqual([[], []]);
  expect(blog.records('journal.jsonl', 'spend.settled')).toHaveLength(3);
  expect(await blog.run('--offline')).toMatchObject({ outcome: 'published' });
});

test('briefs beyond posts_per_run wait in the backlog with their evidence, and a repeat is dropped', async () => {
  const blog = await workspace({
    settings: {
      gate: { reviewer: false },
      channels: [{ type: 'folder', path: 'out', url: 'https://example.com/{slug}' }],
    },
    answers: {
      strategist: [
        briefs('Why we moved our job queue to PostgreSQL', 'Measuring median latency'),
        briefs('Moving the job queue to PostgreSQL: the reasons'),
      ],
      marketer: [undefined, { output: { title: 'On median latency', body: 'We watch the median latency. [E1]' } }],
    },
  });
  const { run } = await inProcess(blog.root);
  await run();
  blog.write({ 'notes/queue.md': '' });
  expect(await run()).toMatchObject({ outcome: 'published', posts: [{ title: 'On median latency' }] });
  const [, plan, draft] = blog.api.requests.slice(3).map(({ prompt }) => prompt);
  expect(plan).toMatch(
    /Wrote "A faster job queue"[\s\S]*Recent and pending posts\n- A faster job queue[\s\S]*Backlog\n- "Measuring/,
  );
  expect(draft).toContain('Topic: Measuring median latency');
  expect(draft).toContain(NOTE.trim());
  expect(draft).toContain('A faster job queue: https://example.com/a-faster-job-queue');
  expect(await run()).toMatchObject({ outcome: 'skipped', cost_usd: 0 });
});

test("a topic is a repeat for 30 days, but not in another language's edition", async () => {
  const blog = await workspace({ settings: { gate: { reviewer: false } } });
  const { run, clock } = await inProcess(blog.root);
  const again = (n: number) => {
    blog.write({ 'notes/queue.md': NOTE + '.'.repeat(n) });
    return run();
  };
  await run();
  clock.pass(7 * DAY);
  expect(await again(1)).toMatchObject({
    outcome: 'skipped',
    reason: expect.stringContaining('repeated a recent post'),
  });

  const channels = [
    { type: 'folder', path: 'out' },
    { type: 'folder', name: 'pt', path: 'pt', language: 'pt-BR' },
  ];
  blog.write({ 'domains/blog/strategy.md': strategy({ channels, gate: { reviewer: false } }) });
  blog.answers.marketer = {
    output: { title: 'Uma fila mais rápida', body: 'A latência caiu de 120 ms para 45 ms. [E1]' },
  };
  expect((await again(2)).posts).toMatchObject([{ channel: 'pt', state: 'published' }]);

  clock.pass(24 * DAY);
  blog.answers.marketer = { output: { ...DRAFT, body: 'PostgreSQL now holds our job queue. [E1]' } };
  expect((await again(3)).posts).toMatchObject([{ channel: 'folder', state: 'published' }]);
});
