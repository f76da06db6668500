import { renameSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../core/io/clock.ts';
import { UsageError } from '../../core/io/failure.ts';
import { postsOf } from '../../core/model/drafts.ts';
import type { NextAction } from '../../core/model/next-action.ts';
import { lastFailureOf, postState } from '../../core/model/posts.ts';
import { problemsOf } from '../../core/notices/health/health.ts';
import { approvePost, rejectPost } from '../../core/operator/actions/decide.ts';
import { cancel, retry } from '../../core/operator/actions/recover.ts';
import { resolvePost } from '../../core/operator/actions/resolve.ts';
import { dryRunOf } from '../../core/operator/actions/run.ts';
import { unpublishPost } from '../../core/operator/actions/unpublish.ts';
import { statusOf } from '../../core/operator/views/status.ts';
import { domainJournal } from '../../core/workspace/domain.ts';
import type { Workspace } from '../../core/workspace/workspace.ts';
import { openBlog } from '../support/blog.ts';
import { eventually, startDaemon } from '../support/daemon.ts';
import { inProcess } from '../support/in-process.ts';
import { randomFrom } from '../support/random.ts';
import { serve } from '../support/server.ts';
import { policy, strategy, workspace } from '../support/workspace.ts';

const SEEDS = Number(process.env.HEALTH_SEEDS ?? 6);
const EVENTS = 30;
const OPERATOR = { by: 'test' };

test.each(Array.from({ length: SEEDS }, (_, index) => index + 1))(
  'whatever cannot go on without the operator is listed, with a command that works (seed %i)',
  async (seed) => {
    const world = await randomWorld(seed);
    const { blog } = world;
    for (let event = 0; event < EVENTS; event++) {
      await world.happen();
      // A fork of the state shows whether each command would be taken, and leaves the history as it is.
      for (const command of await listed(blog.workspace)) await obey(dryRunOf(blog.workspace), command);
    }

    await world.mend();
    for (let round = 0; ; round++) {
      for (let hours = 0; hours < 3; hours++) await world.pass(2 * HOUR);
      const commands = await listed(blog.workspace);
      expect(commands.map(({ id }) => id)).toEqual(expect.arrayContaining(await stuckIn(blog)));
      if (commands.length === 0) break;
      expect(round, JSON.stringify(commands)).toBeLessThan(EVENTS);
      await obey(blog.workspace, commands.find(({ action }) => action !== 'show') ?? commands[0]);
    }
    expect(await statusOf(blog.workspace)).toMatchObject({ healthy: true, pending: [] });
  },
);

test('a run that is stopped with Ctrl-Z is an incident that names its process, until it goes on', async () => {
  const blog = await workspace({ answers: { marketer: () => void run.child.kill('SIGSTOP') } });
  const run = blog.start('run');
  await eventually(() => expect(blog.roles()).toContain('marketer'));
  const { pid } = run.child;
  expect(await blog.json('status')).toMatchObject({
    code: 1,
    incidents: [
      {
        domains: ['blog'],
        message: expect.stringContaining(`Process ${pid}`),
        next: expect.stringContaining(`kill -CONT ${pid}`),
      },
    ],
  });
  const daemon = await startDaemon(blog);
  await eventually(() => expect(daemon.output.stdout).toContain(`Process ${pid}`));
  run.child.kill('SIGCONT');
  expect(await run.ended).toMatchObject({ code: 0 });
  expect(await blog.json('status')).toMatchObject({ healthy: true });
});

/** A blog with two channels, and all that may befall it. */
async function randomWorld(seed: number) {
  const random = randomFrom(seed);
  const pick = <T>(choices: T[]) => choices[Math.floor(random() * choices.length)];
  let answer = 200;
  const hook = await serve((_, response) => (answer ? response.writeHead(answer).end() : response.destroy()));
  const both = [
    { type: 'webhook', url: hook.url },
    { type: 'folder', path: 'out', min_gap: '1h' },
  ];
  const channels = pick([both, both.toReversed()]);
  const rules = policy(
    'source-unavailable | stop | |',
    'transient | retry | 1 | 2m',
    'unknown-outcome | reconcile | 1 | 2m',
  );
  const blog = await openBlog({ settings: { channels }, files: { 'recovery-policy.md': rules } });
  const edit = (settings: object) => blog.write({ 'domains/blog/strategy.md': strategy({ channels, ...settings }) });
  const pass = async (time: number) => {
    blog.clock.pass(time);
    await blog.advance();
  };
  const withoutNotes = async () => {
    renameSync(join(blog.root, 'notes'), join(blog.root, 'away'));
    await blog.run({ offline: true });
    renameSync(join(blog.root, 'away'), join(blog.root, 'notes'));
  };
  const postAnswered = () => {
    answer = pick([200, 200, 422, 422, 401, 429, 0]);
    return blog.post();
  };
  const decide = async () => {
    const id = pick(Object.keys((await domainJournal(blog.workspace, 'blog').read()).posts)) ?? 'p-none';
    await pick<() => Promise<unknown>>([
      () => approvePost(blog.workspace, id, OPERATOR),
      () => rejectPost(blog.workspace, id, OPERATOR),
      () => retry(blog.workspace, id, OPERATOR.by),
      () => cancel(blog.workspace, id, OPERATOR.by),
      () => unpublishPost(blog.workspace, id, OPERATOR.by),
    ])().catch((error) => expect(error instanceof UsageError || 'class' in error, error.stack).toBe(true));
  };
  const events = [
    postAnswered,
    postAnswered,
    decide,
    decide,
    withoutNotes,
    () => pass(pick([MINUTE, HOUR, 8 * DAY, 70 * DAY])),
    () => pass(pick([365 * DAY, -365 * DAY, -HOUR])),
    () => edit({ approval: pick(['ask', 'auto']), channels: pick([channels, channels, channels.slice(1)]) }),
  ];
  return {
    blog,
    pass,
    happen: () => pick<() => unknown>(events)(),
    mend() {
      answer = 200;
      edit({ channels: channels.map((channel) => ({ ...channel, min_gap: undefined, max_per_day: 200 })) });
    },
  };
}

/** The commands that `status` offers. An incident that stands for several posts names each under `pending`. */
async function listed(workspace: Workspace): Promise<NextAction[]> {
  const { problems, pending } = await statusOf(workspace);
  const actions = { 'awaiting-approval': 'approve', blocked: 'reject', unknown: 'resolve', failed: 'show' } as const;
  return [
    ...problems.map(({ action, next }) => action ?? expect.unreachable(next)),
    ...pending.map(({ id, state }) => ({ id, action: actions[state as keyof typeof actions] })),
  ];
}

function obey(workspace: Workspace, { action, id = '' }: NextAction) {
  if (action === 'retry') return retry(workspace, id, OPERATOR.by);
  if (action === 'cancel') return cancel(workspace, id, OPERATOR.by);
  if (action === 'approve') return approvePost(workspace, id, OPERATOR);
  if (action === 'reject') return rejectPost(workspace, id, OPERATOR);
  if (action === 'resolve') return resolvePost(workspace, id, { found: 'drop' }, OPERATOR);
  return expect(action).toBe('show');
}

/**
 * What is not through although every service has worked for hours. It is found without the code that makes the list:
 * a run that is unfinished or was the last and failed, and a post that is neither out nor over.
 */
async function stuckIn({ workspace }: { workspace: Workspace }): Promise<string[]> {
  const state = await domainJournal(workspace, 'blog').read();
  const runs = Object.values(state.runs).filter(
    ({ end }, index, all) => !end || (index === all.length - 1 && end.ending === 'failed'),
  );
  const drafts = Object.values(state.drafts);
  const posts = drafts.flatMap((draft) => {
    const all = postsOf(state, draft);
    const rewritten = drafts
      .filter((other) => other !== draft && other.item === draft.item)
      .flatMap((other) => postsOf(state, other));
    const open = all.filter((post) => {
      const current = postState(post, draft);
      if (current === 'published') return lastFailureOf(post) !== undefined && draft.status === 'approved';
      if (rewritten.some(({ channel, delivery }) => channel === post.channel && delivery)) return false;
      return !['rejected', 'expired', 'unpublished'].includes(current);
    });
    // One decision covers a draft's posts, and a cross-post waits for the first.
    return open.filter((post, index) => index === 0 || postState(post, draft) === 'failed');
  });
  return [...runs, ...posts].map(({ id }) => id);
}

test('a run that has shown no life for five minutes is an incident that names its process', async () => {
  const blog = await workspace({ answers: { marketer: () => new Promise(() => {}) } });
  const { child } = blog.start('run');
  await eventually(() => expect(blog.roles()).toContain('marketer'));
  const { workspace: opened } = await inProcess(blog.root);
  expect(await problemsOf(opened)).toEqual([]);
  const [presence = ''] = blog.list('data/.locks/processes');
  const lastSign = new Date(Date.now() - 6 * MINUTE);
  // The process is not really hung, and may refresh the file in between.
  await eventually(async () => {
    utimesSync(join(blog.root, 'data/.locks/processes', presence), lastSign, lastSign);
    expect(await problemsOf(opened)).toMatchObject([
      {
        domains: ['blog'],
        message: expect.stringContaining('hung'),
        next: expect.stringContaining(`kill -9 ${child.pid}`),
      },
    ]);
  });
  child.kill('SIGTERM');
});
