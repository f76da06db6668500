import { expect, test } from 'vitest';
import { HOUR } from '../../core/io/clock.ts';
import { retry } from '../../core/operator/actions/recover.ts';
import { inProcess } from '../support/in-process.ts';
import { policy, strategy, workspace } from '../support/workspace.ts';

const NOTHING = { output: { reasoning: 'Nothing is worth it.', briefs: [] } };

test('an expired log-in with five domains due is one call, one notice, and then all five go on', async () => {
  const names = ['blog', 'b', 'c', 'd', 'e'];
  const files = Object.fromEntries(names.map((name) => [`domains/${name}/strategy.md`, strategy()]));
  const blog = await workspace({ files, answers: { observer: { status: 401 }, strategist: NOTHING } });
  const { run, notices, workspace: opened } = await inProcess(blog.root);
  const runs = [];
  for (const name of names) runs.push(await run({}, name));
  expect(runs.map(({ outcome, failure }) => `${outcome} ${failure?.class}`)).toEqual(Array(5).fill('waiting auth'));
  expect(blog.api.requests).toHaveLength(1);
  expect(await notices()).toMatchObject([{ title: 'blog: observe failed (auth)', next: [{ action: 'retry' }] }]);

  blog.answers.observer = undefined;
  await retry(opened, String(runs[0].id), 'test');
  const resumed = await Promise.all(names.map((name) => run({}, name)));
  expect(resumed).toMatchObject(runs.map(({ id }) => ({ id, outcome: 'skipped' })));
  expect((await notices()).map(({ level }) => level)).toEqual(['failure', 'recovery']);
});

test('a usage limit holds every domain until its reset, and then work goes on by itself', async () => {
  const reset = Math.floor(Date.now() / 1000) + 7200;
  const headers = {
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-reset': String(reset),
    'anthropic-ratelimit-unified-representative-claim': 'five_hour',
  };
  const blog = await workspace({
    files: { 'domains/other/strategy.md': strategy() },
    answers: { observer: [{ status: 429, headers }, undefined], strategist: NOTHING },
  });
  const { ANTHROPIC_API_KEY: _, ...env } = blog.agent.env;
  blog.write({
    'harness.yaml': JSON.stringify({
      agent: { ...blog.agent, env: { ...env, CLAUDE_CODE_OAUTH_TOKEN: 'sk-ant-oat01-dummy' } },
    }),
  });
  const { run, clock, advance } = await inProcess(blog.root);
  const next_at = new Date(reset * 1000).toISOString();
  for (const name of ['blog', 'other'])
    expect(await run({}, name)).toMatchObject({ failure: { class: 'usage-limit' }, next_at });
  expect(blog.api.requests).toHaveLength(1);
  clock.set(next_at);
  await advance('other');
  expect(blog.roles()).toEqual(['observer', 'observer', 'strategist']);
});

test("one model's usage limit holds only the work that uses that model, until its role is given another", async () => {
  const reset = Math.floor(Date.now() / 1000) + 5 * 86_400;
  const headers = {
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-reset': String(reset),
    'anthropic-ratelimit-unified-representative-claim': 'seven_day_opus',
  };
  const using = (model: string) => strategy({ roles: { observer: { model } } });
  const blog = await workspace({
    files: { 'domains/a/strategy.md': using('opus'), 'domains/b/strategy.md': using('claude-opus-4-1') },
    answers: { observer: [{ status: 429, headers }, undefined], strategist: NOTHING },
  });
  const { ANTHROPIC_API_KEY: _, ...env } = blog.agent.env;
  const agent = { ...blog.agent, env: { ...env, CLAUDE_CODE_OAUTH_TOKEN: 'sk-ant-oat01-dummy' } };
  blog.write({ 'harness.yaml': JSON.stringify({ agent }) });
  const { run, advance } = await inProcess(blog.root);
  const next_at = new Date(reset * 1000).toISOString();
  for (const name of ['a', 'b'])
    expect(await run({}, name)).toMatchObject({ failure: { class: 'usage-limit' }, next_at });
  expect(blog.api.requests).toHaveLength(1);
  expect(await run()).toMatchObject({ outcome: 'skipped' });
  blog.write({ 'domains/a/strategy.md': using('sonnet') });
  await advance('a');
  await advance('b');
  expect(blog.roles().filter((role) => role === 'strategist')).toHaveLength(2);
});

test('a run that only finds its account still paused uses up none of its tries', async () => {
  const blog = await workspace({
    answers: { observer: { status: 401 } },
    files: { 'recovery-policy.md': policy('auth | pause | 2 | 2h') },
  });
  const { run, clock } = await inProcess(blog.root);
  for (let times = 0; times < 4; times++) await run();
  clock.pass(2 * HOUR);
  expect(await run()).toMatchObject({ outcome: 'waiting', failure: { class: 'auth' } });
  expect(blog.roles()).toEqual(['observer', 'observer']);
});
