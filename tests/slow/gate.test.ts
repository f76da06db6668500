import { expect, test } from 'vitest';
import { rememberSecret } from '../../core/io/secrets.ts';
import { editPost, waiveFindings } from '../../core/operator/actions/amend.ts';
import { approvePost } from '../../core/operator/actions/decide.ts';
import { retry } from '../../core/operator/actions/recover.ts';
import { findPost } from '../../core/operator/find.ts';
import { blogWith, INVENTED, verdicts } from '../gate/gated-blog.ts';
import { DRAFT, NOTE } from '../support/newsroom.ts';
import { agreeableVerdicts, questionsAsked } from '../support/reviewing.ts';
import { serve } from '../support/server.ts';
import { policy, workspace } from '../support/workspace.ts';

const by = { by: 'test' };
const NO_REPAIRS = { 'recovery-policy.md': policy('gate-blocked | stop | |') };
const noReviewer = { gate: { reviewer: false } };

const WORKED = { ...DRAFT, body: `${DRAFT.body} That saves 75 ms.\n\nA queue keeps work in order.` };
const proving = (expression: string) => (request) => ({
  output: {
    verdicts: agreeableVerdicts(request).map((it) =>
      it.sentence === 'S5' ? { sentence: 'S5', verdict: 'general' } : it,
    ),
    answers: questionsAsked(request).map(({ label: question }) => ({
      question,
      answer: 'worked',
      quotes: [{ evidence: 'E1', quote: 'from 120 ms to 45 ms' }],
      expression,
    })),
  },
});

test('a proof closes an open finding, and trace shows the working and what was let through', async () => {
  const blog = await workspace({ answers: { marketer: { output: WORKED }, reviewer: proving('120 - 45') } });
  const run = await blog.run();
  expect([run.outcome, ...blog.roles().slice(2)]).toEqual(['published', 'marketer', 'reviewer']);
  const { stdout } = await blog.cli('trace', run.posts[0].id);
  expect(stdout).toContain('number, worked 75 ms = 120 − 45');
  expect(stdout).toContain('Let through as common knowledge: A queue keeps work in order.');
});

test('a proof that fails is sent back once, and is then a finding and not a failed run', async () => {
  const blog = await blogWith({
    files: NO_REPAIRS,
    answers: { marketer: { output: WORKED }, reviewer: proving('120 + 45') },
  });
  expect(await blog.run()).toMatchObject({
    outcome: 'blocked',
    failure: { class: 'gate-blocked', message: expect.stringContaining('120 + 45 comes to 165') },
  });
  expect(blog.roles().slice(2)).toEqual(['marketer', 'reviewer', 'reviewer']);
});

test('with a final finding the Reviewer is not called, and the Marketer is not told to cut an open one', async () => {
  const unfinished = { output: { ...WORKED, body: `${WORKED.body} See [insert link].` } };
  const blog = await blogWith({
    answers: { marketer: [unfinished, { output: WORKED }], reviewer: proving('120 - 45') },
  });
  expect(await blog.run()).toMatchObject({ outcome: 'published' });
  expect(blog.roles().slice(2)).toEqual(['marketer', 'marketer', 'reviewer']);
  expect(blog.api.requests[3].prompt.split('The gate blocked it for these')[1]).not.toContain('"75 ms"');
});

test('an objection outlasts a redraft and an edit that leave its paragraph alone', async () => {
  const objecting = (request) => ({
    output: {
      verdicts: agreeableVerdicts(request).map((it) =>
        it.sentence === 'S2' ? { ...it, verdict: 'contradicted' } : it,
      ),
    },
  });
  const answers = { reviewer: objecting };
  const blog = await blogWith({ answers });
  const [{ id, state }] = (await blog.run()).posts;
  expect([state, ...blog.roles().slice(2)]).toEqual(['blocked', 'marketer', 'reviewer', 'marketer', 'marketer']);
  answers.reviewer = undefined;
  const edit = (body: string) =>
    blog.worked(editPost(blog.workspace, id, { name: 'a.md', text: `# Faster\n\n${body}` }, by));
  expect(await edit(`${DRAFT.body}\n\nIt is worth a try.`)).toMatchObject({ outcome: 'blocked' });
  expect(await edit('Median latency fell to 45 ms. [E1]')).toMatchObject({ outcome: 'published' });
});

test('a draft that stays wrong is held: approve cannot release it, and a waiver is recorded with its reason', async () => {
  const blog = await workspace({ answers: { marketer: INVENTED } });
  const run = await blog.run();
  const [{ id }] = run.posts;
  expect(run).toMatchObject({
    code: 1,
    outcome: 'blocked',
    failure: { class: 'gate-blocked' },
    posts: [{ state: 'blocked' }],
  });
  expect(blog.roles().filter((role) => role === 'marketer')).toHaveLength(3);
  expect(await blog.json('approve', id)).toMatchObject({ code: 1 });
  expect(await blog.json('waive', id)).toMatchObject({ code: 2 });
  expect([blog.list('out'), blog.records('blog/factcheck-approved.jsonl')]).toEqual([[], []]);

  expect(await blog.json('waive', id, '--reason', 'I measured it')).toMatchObject({
    code: 0,
    runs: [{ outcome: 'published' }],
  });
  expect(blog.records('blog/factcheck-approved.jsonl')).toMatchObject([
    { waived: [{ kind: 'number', reason: 'I measured it', by: 'cli' }] },
  ]);
});

test('retry gives a held draft new rounds, under the same post id', async () => {
  const blog = await blogWith({
    settings: noReviewer,
    files: NO_REPAIRS,
    answers: { marketer: [INVENTED, undefined] },
  });
  const held = await blog.run();
  expect(await blog.worked(retry(blog.workspace, String(held.id), 'test'))).toMatchObject({
    id: held.id,
    posts: [{ id: held.posts[0].id, state: 'published' }],
  });
});

test("the Reviewer's refusal blocks, and waiving it does not ask the Reviewer again", async () => {
  const blog = await blogWith({ files: NO_REPAIRS, answers: { reviewer: verdicts({ verdict: 'unsupported' }) } });
  const [{ id, state }] = (await blog.run()).posts;
  expect(state).toBe('blocked');
  await expect(waiveFindings(blog.workspace, id, [], 'ok', by)).rejects.toThrow('has 3 findings');
  expect(await blog.worked(waiveFindings(blog.workspace, id, [1], 'ok', by))).toMatchObject({ outcome: 'blocked' });
  expect(await blog.worked(waiveFindings(blog.workspace, id, 'all', 'ok', by))).toMatchObject({ outcome: 'published' });
  expect(blog.api.requests).toHaveLength(4);
});

test('a shortfall against the Quality bar blocks', async () => {
  const reviewer = (request) => ({
    output: { verdicts: agreeableVerdicts(request), shortfalls: ['It has no example.'] },
  });
  const blog = await blogWith({ prose: '## Quality bar\nShow an example.', files: NO_REPAIRS, answers: { reviewer } });
  expect(await blog.run()).toMatchObject({ outcome: 'blocked', failure: { message: 'quality: It has no example.' } });
  expect(blog.api.requests[3].prompt).toContain('Show an example.');
});

test('a gate command that objects blocks; one that cannot run blocks too, with no rewriting and no waiver', async () => {
  const picky = await blogWith({ settings: { gate: { commands: ['! grep latency'] } }, files: NO_REPAIRS });
  expect(await picky.run({ offline: true })).toMatchObject({
    outcome: 'blocked',
    failure: { message: expect.stringContaining('Median latency') },
  });

  const broken = await blogWith({ settings: { gate: { commands: ['./no-such-check'] } } });
  const [{ id, state }] = (await broken.run()).posts;
  expect([state, ...broken.roles().slice(2)]).toEqual(['blocked', 'marketer']);
  await expect(waiveFindings(broken.workspace, id, [], 'ok', by)).rejects.toThrow('cannot be waived');
});

test("a channel's limit is told to the Marketer, and enforced", async () => {
  const channels = [{ type: 'command', command: 'true', max_length: 30 }];
  const blog = await blogWith({ settings: { channels }, files: NO_REPAIRS });
  expect(await blog.run()).toMatchObject({
    outcome: 'blocked',
    failure: { message: expect.stringContaining('the limit is 30') },
  });
  expect(blog.api.requests[2].prompt).toContain('The body: at most 30 characters (command).');
});

test('a link that dies while the draft waits blocks it again, and one that refuses robots only warns', async () => {
  let status = 403;
  const site = await serve((_, response) => response.writeHead(status).end());
  const blog = await blogWith({
    settings: { ...noReviewer, approval: 'ask' },
    files: { 'notes/queue.md': `${NOTE}See ${site.url}/report` },
    answers: { marketer: { output: { ...DRAFT, body: `${DRAFT.body}\n\nSee [the report](${site.url}/report).` } } },
  });
  const [{ id }] = (await blog.run()).posts;
  expect((await blog.notices())[0].body).toMatch(/warnings:\n- dead-link.*403/);
  status = 404;
  await approvePost(blog.workspace, id, by);
  await blog.advance();
  expect((await findPost(blog.workspace, id)).draft.version.blocked).toMatch(/dead-link.*404/);
  expect(blog.list('out')).toEqual([]);
});

test('a page on loopback that a model cites is never fetched, and so is no evidence', async () => {
  const site = await serve((_, response) => response.end('Latency fell.'));
  const blog = await blogWith({
    settings: { roles: { marketer: { tools: ['WebSearch'] } } },
    files: NO_REPAIRS,
    answers: { marketer: { output: { ...DRAFT, body: `See [this](${site.url}/admin).` } } },
  });
  expect(await blog.run()).toMatchObject({ outcome: 'blocked', failure: { message: expect.stringMatching(/^link/) } });
  expect(site.requests).toEqual([]);
});

test('what a model passes off as front matter is checked like any other text', async () => {
  const marketer = { output: { ...DRAFT, body: '---\nnote: Latency fell to 17 ms\n---\nIt is faster.' } };
  expect(await (await blogWith({ files: NO_REPAIRS, answers: { marketer } })).run()).toMatchObject({
    outcome: 'blocked',
  });
});

test('a resumed run that rebuilds another text does not pass it on the check of the first', async () => {
  const phrase = 'rollout went quietly';
  const blog = await blogWith({
    files: { 'recovery-policy.md': policy('transient | retry | 1 | 2h', 'gate-blocked | stop | |') },
    answers: { marketer: { output: { ...DRAFT, body: `The ${phrase}.` } }, reviewer: [{ status: 500 }, undefined] },
  });
  expect(await blog.run()).toMatchObject({ outcome: 'waiting' });
  rememberSecret(phrase);
  blog.clock.pass(3 * 3_600_000);
  expect(await blog.run()).toMatchObject({
    outcome: 'blocked',
    failure: { message: expect.stringMatching(/^secret/) },
  });
});
