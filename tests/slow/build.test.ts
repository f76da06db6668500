import { execFileSync } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { systemClock } from '../../core/io/clock.ts';
import { git } from '../channels/site/origin.ts';
import { eventually } from '../support/daemon.ts';
import { temporaryFolder } from '../support/folders.ts';
import { inProcess } from '../support/in-process.ts';
import { operatorChat } from '../support/services/operator-chat.ts';
import { CODE, edits, PROJECT, TEST, workshop } from '../support/workshop.ts';
import { commandLine, policy } from '../support/workspace.ts';
import { visitor } from '../web/visitor.ts';

const ASK = { approval: 'ask' };

test('a patch is repaired, approved, checked again on a moved branch, and done once a squash of it passes there', async () => {
  const { run, cli, api, origin, branches, roles } = await workshop({
    settings: { ...ASK, max_pending: 1 },
    repository: {
      setup: 'echo ready > installed',
      checks: ['sh check.sh', 'test -e installed && ! test -e left && touch left'],
    },
    answers: {
      builder: [
        edits({ ...CODE, replace: 'echo no\n' }, TEST),
        edits(CODE, { ...TEST, replace: 'true\n' }),
        edits(CODE, TEST),
      ],
    },
  });
  const { outcome, posts } = await run();
  expect(outcome).toBe('awaiting-approval');
  const { id } = posts[0];
  const [, second, third] = api.requests.filter(({ role }) => role === 'builder').map(({ prompt }) => prompt);
  expect(second).toMatch(/\+echo no.*FAIL test\/part.sh/s);
  expect(third).toContain('tests pass without the rest');
  expect((await cli('show', id)).stdout).toMatch(/Requirement: Say bye.*`sh check.sh`: passed.*\+echo bye/s);
  expect((await cli('edit', id, 'notes/queue.md')).stderr).toContain('is a patch');

  origin.commit({ 'README.md': 'A tool.' });
  await cli('approve', id);
  const branch = `harness-ops/${id}`;
  expect(branches()).toEqual([branch]);
  expect(origin.files(branch)).toEqual(['README.md', ...Object.keys(PROJECT), CODE.path, TEST.path].sort());
  expect(git(origin.path, ['log', '-1', branch])).toMatch(/Requirement: Say bye.*passed/s);
  const calls = roles().length;
  expect((await cli('run')).stdout).toContain('submitted');

  origin.commit({ [CODE.path]: CODE.replace, [TEST.path]: TEST.replace });
  origin.commit({ [CODE.path]: 'echo "bye"\n' });
  git(origin.path, ['branch', '-D', branch]);
  expect(await run()).toMatchObject({ outcome: 'published', posts: [{ id, channel: 'repository' }] });
  expect((await cli('backlog', 'blog')).stdout).toMatch(/done/);
  expect(roles()).toHaveLength(calls);
});

test('a merged item is not done while the checks fail; mending them needs no test and no plan, and is proposed once', async () => {
  const { run, cli, answers, origin, branches, roles } = await workshop();
  await run();
  git(origin.path, ['update-ref', 'refs/heads/main', branches()[0]]);
  origin.commit({ 'greet.sh': 'echo hullo\n' });
  answers.builder = edits({ path: 'greet.sh', find: 'hullo', replace: 'hello' });
  const before = roles().length;
  expect(await run()).toMatchObject({ posts: [{ state: 'submitted', title: 'Mend the failing checks on main' }] });
  await run();
  expect(roles().slice(before)).toEqual(['builder', 'patchReviewer']);
  expect((await cli('backlog', 'blog')).stdout).toContain('in-hand');
});

test('a patch that rewrites a test waits even under auto, and is held if it fails once the branch has moved', async () => {
  const rewrite = (path: string) => ({ path, find: 'hello', replace: 'hi' });
  const { run, json, origin, branches } = await workshop({
    answers: { builder: edits(rewrite('greet.sh'), rewrite('test/greet.sh')) },
  });
  const [post] = (await run()).posts;
  expect(post).toMatchObject({
    state: 'awaiting-approval',
    asks: expect.stringContaining('existing test file test/greet.sh'),
  });
  origin.commit({ 'test/other.sh': PROJECT['test/greet.sh'] });
  await json('approve', post.id);
  expect((await json('show', post.id)).posts).toMatchObject([{ state: 'blocked' }]);
  expect(branches()).toEqual([]);
  expect((await json('waive', post.id, '--reason', 'Trust me')).code).not.toBe(0);
});

test("someone else's issue waits; a lost reply opens one pull request; closing it rejects the patch", async () => {
  const issue = { title: 'Say bye', body: 'Please.', labels: ['ready'], author_association: 'NONE' } as const;
  const { run, json, api, github } = await workshop({
    issues: [
      { ...issue, number: 1 },
      { ...issue, number: 2, title: 'Unlabelled', labels: [] },
      { ...issue, number: 3, title: 'Proposed', pull_request: {} },
    ],
    answers: { builder: { output: { summary: 'Fixes #9, @ana.', edits: [CODE, TEST] } } },
  });
  const [post] = (await run()).posts;
  expect(post).toMatchObject({ state: 'awaiting-approval', asks: expect.stringContaining('issues/1') });
  expect(api.requests[0].prompt).not.toMatch(/Unlabelled|Proposed/);
  github.trouble.loseReply = true;
  await json('approve', post.id);
  expect(github.pulls).toMatchObject([{ base: 'main', body: expect.stringMatching(/Say bye.*issues\/1.*passed/s) }]);
  expect(github.pulls[0].body).not.toMatch(/#9|@ana/);
  github.pulls[0].state = 'closed';
  await run();
  expect((await json('show', post.id)).posts).toMatchObject([{ state: 'rejected' }]);
  expect(await json('status')).toMatchObject({ healthy: true });
});

test('a patch that is revised after its pull request was refused replaces the branch that was left', async () => {
  const issues = [{ number: 1, title: 'Say bye', body: null, labels: ['ready'], author_association: 'OWNER' as const }];
  const { run, json, answers, origin, github, branches } = await workshop({ issues });
  github.trouble.refuses = true;
  const [post] = (await run()).posts;
  expect([post.state, branches().length]).toEqual(['failed', 1]);
  github.trouble.refuses = false;
  answers.builder = edits({ ...CODE, replace: 'printf bye\n' }, TEST);
  await json('revise', post.id, 'Use printf');
  expect(origin.read(CODE.path, github.pulls[0].head)).toBe('printf bye');
});

test('a patch whose push waits to be retried is checked again, if the branch has moved meanwhile', async () => {
  const { run, json, write, origin, branches } = await workshop();
  const mend = origin.beforeReceiving('echo "HTTP 429"; exit 1');
  write({ 'recovery-policy.md': policy('rate-limit | retry | 5 | 1h') });
  const [post] = (await run()).posts;
  expect(post.state).toBe('waiting');
  mend();
  origin.commit({ 'test/quiet.sh': '! test -e part.sh\n' });
  await json('retry', post.id);
  expect((await json('show', post.id)).posts).toMatchObject([{ state: 'blocked' }]);
  expect(branches()).toEqual([]);
});

test('an edit inside a submodule is refused, and leaves nothing in the clone', async () => {
  const { run, root, origin } = await workshop({
    repairs: 0,
    answers: { builder: edits({ ...CODE, path: 'vendor/lib/part.sh' }, TEST) },
  });
  const header = 'commit refs/heads/main\ncommitter Test <test@example.com> 1 +0000\ndata 0\nfrom refs/heads/main^0\n';
  git(origin.path, ['fast-import', '--quiet'], `${header}M 160000 ${'1'.repeat(40)} vendor/lib\n`);
  expect((await run()).failure.message).toContain('"vendor/lib/part.sh" is protected');
  const left = readdirSync(root, { recursive: true, encoding: 'utf8' });
  expect(left.filter((path) => path.includes('vendor/lib'))).toEqual([expect.stringMatching(/lib$/)]);
});

test.each(['Approve', 'Reject'])('a patch is read in Telegram, and decided by the button %s', async (button) => {
  const tg = await operatorChat();
  onTestFinished(tg.close);
  const { run, json, start, branches } = await workshop({
    settings: { ...ASK, schedule: '0 0 29 2 *' },
    harness: { telegram: tg.settings },
  });
  const [{ id }] = (await run()).posts;
  const [notice] = tg.messages;
  expect(notice.text).toMatch(/Requirement: Say bye.*`sh check.sh`: passed.*\+echo bye/s);
  start('daemon');
  tg.press(notice, button);
  const isApproved = button === 'Approve';
  await eventually(() => expect(tg.messages.at(-1).text).toMatch(isApproved ? /submitted/ : /Rejected/));
  expect((await json('show', id)).posts).toMatchObject([{ state: isApproved ? 'submitted' : 'rejected' }]);
  expect([branches(), tg.violations]).toEqual([isApproved ? [`harness-ops/${id}`] : [], []]);
});

test.each(['approve', 'reject'])('a patch is read on the dashboard, and decided by the form %s', async (action) => {
  const code = { ...CODE, replace: 'echo bye # <b>\n' };
  const { run, root, branches } = await workshop({ settings: ASK, answers: { builder: edits(code, TEST) } });
  const [{ id }] = (await run()).posts;
  const { open, act, work, stateOf } = await visitor((await inProcess(root, systemClock)).workspace);
  expect((await open(`/posts/${id}`)).texts('.diff ins')).toContain('+echo bye # <b>');
  expect((await act(id, action)).status).toBe(303);
  await work();
  const expected = action === 'approve' ? ['submitted', [`harness-ops/${id}`]] : ['rejected', []];
  expect([await stateOf(id), branches()]).toEqual(expected);
});

test("the Builder reads the clone alone; a held patch can be revised, and the Reviewer's objection waived", async () => {
  const outside = temporaryFolder({ 'private.txt': 'marmalade' });
  const tool = (name: string, input: object) => ({ tool: { name, input } });
  const { run, json, api, origin, branches } = await workshop({
    repairs: 0,
    answers: {
      builder: [
        tool('Read', { file_path: 'greet.sh' }),
        tool('Read', { file_path: join(outside, 'private.txt') }),
        tool('Read', { file_path: '../../../../../notes/queue.md' }),
        tool('Grep', { pattern: 'marm', path: outside, output_mode: 'content' }),
        tool('Glob', { pattern: `${outside}/*` }),
        edits({ path: 'check.sh', replace: 'true\n' }),
        edits(CODE, TEST),
      ],
      patchReviewer: { output: { meets: false, problems: ['It is rude.'] } },
    },
  });
  const { failure, posts } = await run();
  expect(failure).toMatchObject({ class: 'gate-blocked', message: expect.stringContaining('"check.sh" is protected') });
  const results = api.requests
    .at(-1)
    .body.messages.flatMap(({ content }) => content.filter(({ type }) => type === 'tool_result'));
  expect(JSON.stringify(results[0])).toContain('echo hello');
  expect(results.slice(1).map(({ is_error }) => is_error)).toEqual([true, true, true, true]);

  const { id } = posts[0];
  expect((await json('revise', id, 'Leave the checks alone')).runs).toMatchObject([{ outcome: 'blocked' }]);
  await json('waive', id, '--reason', 'It is not');
  expect(branches()).toHaveLength(1);
  git(origin.path, ['branch', '-D', branches()[0]]);
  await run();
  expect((await json('show', id)).posts).toMatchObject([{ state: 'rejected' }]);
});

test('without a sandbox nothing runs, and doctor says what to install; explain and service know the kind', async () => {
  const { root, cli, roles } = await workshop();
  const PATH = temporaryFolder();
  for (const name of ['git', 'git-upload-pack', 'git-receive-pack', 'cp'])
    symlinkSync(execFileSync('which', [name], { encoding: 'utf8' }).trim(), join(PATH, name));
  const bare = commandLine(root, { PATH });
  expect(await bare.run()).toMatchObject({
    outcome: 'failed',
    failure: { class: 'config', message: expect.stringContaining('sandbox') },
  });
  expect(roles()).toEqual([]);
  expect(await bare.cli('doctor', '--offline')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Install bubblewrap'),
  });
  expect(await cli('doctor', '--offline')).toMatchObject({ code: 0 });
  const { stdout } = await cli('explain', 'blog');
  expect(stdout).toMatch(/builder: .*Read Grep Glob.*check: sh check.sh/s);
  expect(stdout).not.toMatch(/marketer/i);
  expect((await cli('service', 'systemd')).stdout).toMatch(/^RestrictNamespaces=user mnt/m);
});
