import { expect, test } from 'vitest';
import { waiveFindings } from '../../core/operator/actions/amend.ts';
import { approvePost } from '../../core/operator/actions/decide.ts';
import { resolvePost } from '../../core/operator/actions/resolve.ts';
import { findPost } from '../../core/operator/find.ts';
import { draftActions, postActions } from '../../core/operator/views/allowed.ts';
import { openPost } from '../../core/operator/views/post.ts';
import { openBlog } from '../support/blog.ts';
import { policy } from '../support/workspace.ts';
import { visitor } from '../web/visitor.ts';

const HOUR = 3_600_000;
const by = { by: 'test' };
const typedAt = (time: number) => ({ ...by, asOf: { time, when: 'wrote that' } }) as const;

/** A draft that two commands object to. */
async function blockedTwice() {
  const blog = await openBlog({
    settings: { approval: 'ask', gate: { commands: ['echo Spelling; false', 'echo Legal; false'] } },
    files: { 'recovery-policy.md': policy('gate-blocked | stop | |') },
  });
  const [{ id }] = (await blog.post()).posts;
  return { blog, id };
}

/** A post whose channel takes it and then fails, so that its outcome is unknown after each send. */
async function unknownPost() {
  const blog = await openBlog({
    settings: { channels: [{ type: 'command', command: 'cat >/dev/null; echo sent >> sends; exit 1' }] },
    files: { 'recovery-policy.md': policy('unknown-outcome | reconcile | 1 | 10ms') },
  });
  const run = await blog.post();
  const settle = async () => {
    for (const _ of [1, 2, 3]) await blog.states(run).then(() => blog.clock.pass(HOUR));
  };
  await settle();
  return { blog, id: run.posts[0].id, settle };
}

test('the waive command that "show" prints cannot fall on the finding that has since taken its number', async () => {
  const { blog, id } = await blockedTwice();
  const { report } = await blog.json('show', id);
  expect((await blog.cli('show', id)).stdout).toContain(`harness-ops waive ${id} <number> --report ${report}`);
  const waive = () => blog.json('waive', id, '1', '--report', report, '--reason', 'It is fine');
  expect(await waive()).toMatchObject({ runs: [{ outcome: 'blocked' }] });
  expect(await waive()).toMatchObject({
    error: { class: 'refused', message: expect.stringContaining('have changed') },
  });
  expect((await blog.json('show', id)).posts).toMatchObject([{ state: 'blocked' }]);
});

test('a waiver or an approval that was given before the gate ran again is refused', async () => {
  const { blog, id } = await blockedTwice();
  const early = typedAt(blog.clock.now());
  await blog.worked(waiveFindings(blog.workspace, id, [1], 'It is fine', early));
  await expect(waiveFindings(blog.workspace, id, [1], 'It is fine', early)).rejects.toThrow('has changed since');
  await blog.worked(waiveFindings(blog.workspace, id, [1], 'It is fine', typedAt(blog.clock.now())));
  await expect(approvePost(blog.workspace, id, early)).rejects.toThrow('has changed since');
  expect(await approvePost(blog.workspace, id, typedAt(blog.clock.now()))).toMatchObject({ changed: true });
});

test('a draft offers no approval while it is blocked or being changed', async () => {
  const { blog, id } = await blockedTwice();
  const allowed = async () => {
    const { state, draft, report } = await openPost(blog.workspace, id);
    return draftActions(state, draft, report.findings);
  };
  expect(await allowed()).toEqual(['edit', 'waive', 'revise', 'reject']);
  await waiveFindings(blog.workspace, id, 'all', 'It is fine', by);
  expect(await allowed()).toEqual(['reject']);
  await blog.advance();
  expect(await allowed()).toEqual(['approve', 'edit', 'revise', 'reject']);
  await approvePost(blog.workspace, id, by);
  await blog.advance();
  expect(await allowed()).toEqual([]);
});

test('one look at the channel allows one send, though the command is given twice', async () => {
  const { blog, id, settle } = await unknownPost();
  const { post, draft } = await findPost(blog.workspace, id);
  expect(postActions(post, draft)).toEqual(['retry', 'published', 'absent', 'drop']);
  const look = typedAt(blog.clock.now());
  await resolvePost(blog.workspace, id, { found: 'absent' }, look);
  await settle();
  await expect(resolvePost(blog.workspace, id, { found: 'absent' }, look)).rejects.toThrow('go out again since');
  await settle();
  expect(blog.read('sends')).toBe('sent\nsent\n');
});

test('"Send it again" on an old page is refused, and on a fresh page it is not', async () => {
  const { blog, id, settle } = await unknownPost();
  const { open, post } = await visitor(blog.workspace);
  const form = async () => ({ ...(await open(`/posts/${id}`)).fieldsOf('resolve'), found: 'absent' });
  const send = async (fields: Record<string, string>) => (await post(`/posts/${id}/resolve`, fields)).status;
  const old = await form();
  expect(await send(old)).toBe(303);
  await settle();
  expect([await send(old), await send(await form())]).toEqual([409, 303]);
  await settle();
  expect(blog.read('sends')).toBe('sent\nsent\nsent\n');
});
