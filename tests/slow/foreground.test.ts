import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { bareOrigin } from '../channels/site/origin.ts';
import { hookAnswering } from '../support/blog.ts';
import { eventually } from '../support/daemon.ts';
import { NOTE } from '../support/newsroom.ts';
import { serve } from '../support/server.ts';
import { policy, strategy, workspace } from '../support/workspace.ts';

const gate = { reviewer: false };

test.each(['SIGINT', 'SIGTERM'] as const)(
  '%s during a model call leaves the run to go on from there',
  async (signal) => {
    const blog = await workspace({ settings: { gate }, answers: { strategist: [{ fault: 'hang' }, undefined] } });
    const running = blog.start('run', '--json');
    await eventually(() => expect(blog.api.requests).toHaveLength(2));
    running.child.kill(signal);
    const { code, stdout } = await running.ended;
    const [run] = JSON.parse(stdout).runs;
    expect([code, run.outcome, run.failure.class]).toEqual([1, 'waiting', 'interrupted']);
    expect(await blog.run()).toMatchObject({ id: run.id, outcome: 'published' });
    expect(blog.roles()).toEqual(['observer', 'strategist', 'strategist', 'marketer']);
  },
);

test('one Ctrl-C that arrives twice, as it does under npm, still lets the post in flight finish', async () => {
  const hook = await serve(async (_, response) => {
    running.child.kill('SIGINT');
    await eventually(() => expect(running.output.stderr).toContain('Stopping'));
    running.child.kill('SIGINT');
    await sleep(300);
    response.end();
  });
  const blog = await workspace({ settings: { channels: [{ type: 'webhook', url: hook.url }] } });
  const running = blog.start('run', '--offline', '--json');
  expect(await running.ended).toMatchObject({ code: 0, stdout: expect.stringContaining('"outcome": "published"') });
});

test('a reader of the progress that goes away does not end the run', async () => {
  const blog = await workspace();
  const running = blog.start('run', '--offline');
  running.child.stderr.destroy();
  expect(await running.ended).toMatchObject({ code: 0 });
  expect(blog.list('out')).toHaveLength(1);
});

test.each([1, 2, 3, 4, 5, 6])('files that can grow no larger than %i blocks stop a run cleanly', async (blocks) => {
  const hook = await hookAnswering(200);
  const files = { 'recovery-policy.md': policy('unknown-outcome | reconcile | 2 |') };
  const blog = await workspace({ settings: { channels: [hook.channel] }, files });
  const program = [process.execPath, String(process.env.HARNESS_OPS_TEST_BIN), 'run', '--offline', '--json'];
  const limited = ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', ...program];
  const stdout = await new Promise<string>((resolve) => {
    execFile('sh', limited, { cwd: blog.root, env: { PATH: process.env.PATH } }, (_, output) => resolve(output));
  });
  expect(JSON.parse(stdout).runs).toMatchObject([{ outcome: 'failed', failure: { class: 'storage' } }]);
  expect(await blog.run('--offline')).toMatchObject({ outcome: 'published' });
  expect(new Set(hook.requests.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
  expect(await blog.json('status')).toMatchObject({ incidents: [] });
});

test('a pushed post is submitted until its page holds it: its cross-post waits, and its deadline notifies', async () => {
  let page = 'Welcome';
  const [site, cross] = [await serve((_, response) => response.end(page)), await hookAnswering(200)];
  const git = { type: 'git', repo: bareOrigin().path, path: 'posts', url: `${site.url}/{slug}`, live_within: '100ms' };
  const blog = await workspace({ settings: { channels: [git, cross.channel] } });
  const run = await blog.run('--offline');
  expect(run).toMatchObject({ code: 0, outcome: 'scheduled', posts: [{ state: 'submitted' }, { state: 'scheduled' }] });
  await blog.run('--offline');
  expect(await blog.json('status')).toMatchObject({ code: 1, incidents: [{}] });
  page = `This digest was put together offline, without a model. ${NOTE}`;
  expect(await blog.run('--offline')).toMatchObject({ id: run.id, outcome: 'published' });
  expect(cross.sent()).toMatchObject([{ canonical: `${site.url}/offline-digest-queue-migration` }]);
  expect(await blog.json('status')).toMatchObject({ incidents: [] });
});

test('two processes with four domains pass the daily cap by no more than one response', async () => {
  const dear = { output: { observations: [] }, usage: { output_tokens: 90_000 } };
  const files = Object.fromEntries(['a', 'b', 'c'].map((name) => [`domains/${name}/strategy.md`, strategy()]));
  const blog = await workspace({ harness: { budget: { usd_per_day: 2 } }, answers: { observer: dear }, files });
  const results = await Promise.all([blog.json('run', 'a', 'b'), blog.json('run', 'c', 'blog')]);
  const runs = results.flatMap((result) => result.runs);
  expect(runs.reduce((sum, run) => sum + run.cost_usd, 0)).toBeLessThan(2 + 0.91);
  expect(runs.filter(({ outcome }) => outcome !== 'published').map(({ failure }) => failure.class)).toSatisfy(
    (classes) => classes.length >= 2 && classes.every((name) => name === 'spend-limit'),
  );
});
