import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { loadGroups } from '../../core/cli/commands/index.ts';
import { table } from '../../core/cli/text/table.ts';
import { inProcess, testClock } from '../support/in-process.ts';
import { policy, strategy, workspace } from '../support/workspace.ts';

const COMMANDS = (await loadGroups([])).flatMap(({ commands }) => commands);

test('a run can be followed from the list to its timeline, its prompts, its cost and the evidence for each claim', async () => {
  const blog = await workspace({ answers: { strategist: [{ status: 500 }, undefined] } });
  const { id, posts, cost_usd } = await (
    await inProcess(blog.root, testClock(new Date(Date.now() - 60_000).toISOString()))
  ).run();
  const [runs, listed, cost, timeline, prompt, claims] = await Promise.all([
    blog.json('runs'),
    blog.json('posts', 'blog', '--state', 'published'),
    blog.json('cost'),
    blog.cli('trace', String(id).toUpperCase()),
    blog.cli('trace', String(id), '--prompt', 'draft'),
    blog.json('trace', posts[0].id),
  ]);
  expect(runs.runs).toMatchObject([{ id, outcome: 'published', cost_usd }]);
  expect(listed.posts).toMatchObject([{ id: posts[0].id, run: id, title: 'A faster job queue' }]);
  expect(cost).toMatchObject({
    total_usd: cost_usd,
    by_domain: [{ name: 'blog', calls: 5 }],
    posts: [{ id: posts[0].id, usd: cost_usd }],
  });
  expect(timeline.stdout).toMatch(/plan .* 2 .*transient, so retry.*\n.*plan \(attempt 2\)[\s\S]*published at/);
  expect(timeline.stdout).not.toContain('\x1b');
  expect(prompt.stdout).toContain('You are the Marketer');
  expect(claims.claims).toContainEqual(
    expect.objectContaining({ text: expect.stringContaining('45'), evidence: 'E1', title: 'Queue migration' }),
  );
});

test('explain has the six headings, and two set-ups differ only where their settings do', async () => {
  const first = await workspace();
  const second = await workspace({
    files: {
      'recovery-policy.md': policy('timeout | stop | |'),
      'domains/blog/strategy.md': strategy({ max_pending: 5 }),
    },
  });
  const [a, b] = (await Promise.all([first.cli('explain'), second.cli('explain')])).map(({ stdout }) =>
    stdout.split('\n'),
  );
  expect(a.filter((line) => line.startsWith('## ')).join()).toBe(
    '## Stages,## Roles,## State rules,## Verification rules,## Recovery rules,## Stopping conditions',
  );
  expect(b.filter((line) => !a.includes(line))).toEqual([
    '- timeout: stop',
    '- a run is skipped: with 5 drafts waiting for the operator',
  ]);
});

test('a typo in a command, an option or a domain gets the nearest name, and exit code 2', async () => {
  const { cli, json } = await workspace();
  expect(await Promise.all([cli('stauts'), cli('run', '--ofline'), json('runs', 'blgo')])).toMatchObject([
    { code: 2, stderr: expect.stringContaining('Did you mean status') },
    { code: 2, stderr: expect.stringContaining('Did you mean --offline') },
    { code: 2, error: { message: expect.stringContaining('Did you mean "blog"') } },
  ]);
});

test("every command's help has an example of that command", () => {
  for (const { usage, example } of COMMANDS) expect(example).toContain(usage.split(/ [<[]/)[0]);
});

test('columns line up under Japanese', () => {
  const lines = table(undefined, [
    ['日本語の題', 'x'],
    ['plain', 'x'],
  ]).split('\n');
  expect(lines.map((line) => stringWidth(line))).toEqual([13, 13]);
});
