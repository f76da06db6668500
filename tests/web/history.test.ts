import { expect, test } from 'vitest';
import { editPost, revisePost } from '../../core/operator/actions/amend.ts';
import { cancel } from '../../core/operator/actions/recover.ts';
import { openPost } from '../../core/operator/views/post.ts';
import { workspaceJournal } from '../../core/recovery/runtime.ts';
import { progressNote } from '../../core/roles/progress.ts';
import { domainJournal } from '../../core/workspace/domain.ts';
import { temporaryFolder } from '../support/folders.ts';
import { inProcess } from '../support/in-process.ts';
import { NOTE } from '../support/newsroom.ts';
import { serve } from '../support/server.ts';
import { policy, strategy } from '../support/workspace.ts';
import { visitor, withHistory } from './visitor.ts';

/** An offline run whose post goes to a webhook that answers with `status`. */
async function sentTo(status: number) {
  const hook = await serve((_, response) => response.writeHead(status).end());
  const root = temporaryFolder({
    'domains/blog/strategy.md': strategy({ channels: [{ type: 'webhook', url: hook.url }] }),
    'recovery-policy.md': policy('unknown-outcome | reconcile | 2 | 1s'),
    'notes/queue.md': NOTE,
  });
  const desk = await inProcess(root);
  const { id, posts } = await desk.run({ offline: true, by: 'cli' });
  return { ...desk, ...(await visitor(desk.workspace)), hook, runId: String(id), id: posts[0].id };
}

test('a rejected draft cannot be brought back by a form or an editor that was open', async () => {
  const { open, post, act, awaiting, workspace, work, stateOf } = await withHistory(1);
  const fields = (await open(`/posts/${awaiting}/edit`)).fieldsOf('edit');
  await act(awaiting, 'reject');
  const refused = await post(`/posts/${awaiting}/edit`, { ...fields, text: 'Other words.' });
  expect([refused.status, refused.texts('textarea')]).toEqual([409, ['Other words.']]);
  const file = { name: 'draft.md', text: 'Other words.' };
  await expect(editPost(workspace, awaiting, file, { by: 'cli' })).rejects.toThrow('has been rejected');
  await expect(revisePost(workspace, awaiting, 'Shorter', { by: 'telegram:1' })).rejects.toThrow('has been rejected');
  await work();
  expect(await stateOf(awaiting)).toBe('rejected');
});

test('a form that is sent twice is done once, and both answers say so', async () => {
  const { open, post, awaiting, work, read, clock } = await withHistory(1);
  const fields = { ...(await open(`/posts/${awaiting}/edit`)).fieldsOf('edit'), text: 'Other words.' };
  const save = async (text = fields.text) => (await post(`/posts/${awaiting}/edit`, { ...fields, text })).status;
  expect(await Promise.all([save(), save(), save('Yet others.')])).toEqual([303, 303, 409]);
  await work();
  expect(await save()).toBe(303);
  expect(read('data/blog/journal.jsonl').match(/"purpose":"edit"/g)).toHaveLength(1);
  clock.pass(60_000);
  expect(await save()).toBe(409);
});

test("history says who did what in their words, and the next run's note says how it stands now", async () => {
  const { open, act, blocked, work, workspace, clock } = await withHistory(2);
  const state = await domainJournal(workspace, 'blog').read();
  const { run } = (await openPost(workspace, blocked)).draft;
  const stored = `The run of 2026-03-01:\nThe gate held "A" for number: 1\nnumber: 2\nThe Strategist's reasons: New.`;
  const note = () => progressNote({ ...state, progress: { run, note: stored } }, clock.now());
  await act(blocked, 'edit', { text: '# Figures\n\nIt took 777 ms. [E1]' });
  await work();
  expect(note()).toMatch(/^The run of 2026-03-01:\nThe gate held "Figures" for .*777/);
  await act(blocked, 'waive', { finding: '1', reason: 'I measured it' });
  await work();
  await act(blocked, 'approve');
  await work();
  expect(note()).toBe(`The run of 2026-03-01:\nWrote "Figures". It is published.\nThe Strategist's reasons: New.`);
  expect((await open(`/posts/${blocked}`)).texts('.timeline .event .lines')).toEqual(
    expect.arrayContaining(['edited by web', 'findings waived by web: I measured it', 'approved by web']),
  );
});

test('a revision that is cancelled reads as that', async () => {
  const { open, awaiting, workspace } = await withHistory(1);
  const { run } = await revisePost(workspace, awaiting, 'Cut the ending', { by: 'telegram:7' });
  await cancel(workspace, run, 'cli');
  expect((await open(`/posts/${awaiting}`)).texts('.timeline .lines').slice(-2)).toEqual([
    'revision asked for by telegram:7: Cut the ending',
    'run cancelled by cli',
  ]);
  expect((await open(`/runs/${run}`)).texts('.lead .badge')).toEqual(['cancelled']);
});

test('a webhook with no clear answer says how often it was sent, and so does the button that sends', async () => {
  const { open, act, post, id, hook, notices, work } = await sentTo(503);
  expect(hook.requests).toHaveLength(3);
  expect((await notices()).at(-1)?.body).toContain('It was sent 3 times');
  const page = await open(`/posts/${id}`);
  expect(page.texts('form[action$=retry] button')).toEqual(['Send again, if that is safe']);
  await act(id, 'retry');
  await work();
  expect(hook.requests).toHaveLength(4);
  expect((await open(`/posts/${id}`)).texts('[aria-label=Channels] .facts')).toEqual(['sent 4 times']);
  await post(`/posts/${id}/resolve`, { found: 'published', url: 'https://example.com/a' });
  expect((await open(`/posts/${id}`)).texts('.timeline .lines').at(-1)).toBe(
    'marked published by web at https://example.com/a',
  );
});

test.each(['id', 'runId'] as const)('a failed post that is cancelled by its %s takes its subject along', async (by) => {
  const it = await sentTo(422);
  expect((await it.open(`/runs/${it.runId}`)).texts('button')).toEqual(['Retry']);
  await cancel(it.workspace, it[by], 'cli');
  expect([await it.stateOf(it.id), (await it.open(`/runs/${it.runId}`)).texts('.lead .badge')]).toEqual([
    'dropped',
    ['dropped'],
  ]);
  expect(await it.run({ offline: true })).toMatchObject({ outcome: 'skipped', posts: [] });
});

test('a retry in a paused domain says what it waits for', async () => {
  const { open, act, post, id, runId } = await sentTo(422);
  await post('/domains/blog/pause');
  await act(id, 'retry');
  for (const page of [await open(`/posts/${id}`), await open(`/runs/${runId}`)]) {
    expect(page.texts('[role=status]')).toEqual(['blog is paused, so this waits until you resume it. Resume']);
    expect(page.all('meta[http-equiv=refresh]')).toEqual([]);
  }
});

test('a call that never reported is shown as an estimate', async () => {
  const { open, runId: run, workspace } = await sentTo(200);
  const call = { type: 'spend.settled', domain: 'blog', run, role: 'marketer', model: 'm', day: '2026-03-02' } as const;
  await workspaceJournal(workspace).transact(() => [
    { ...call, id: 'c-1', usd: 0.5, estimate: false },
    { ...call, id: 'c-2', usd: 2, estimate: true },
  ]);
  for (const path of [`/runs/${run}`, '/domains/blog', '/'])
    expect((await open(path)).texts('main')[0]).toContain('$2.00 of it estimated');
});
