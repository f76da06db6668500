import { expect, test } from 'vitest';
import { advance } from '../../core/engine/driver.ts';
import { WEEK } from '../../core/io/clock.ts';
import { deliverNotices } from '../../core/notices/deliver.ts';
import { describeWeek } from '../../core/notices/wording/week.ts';
import { editPost } from '../../core/operator/actions/amend.ts';
import { approvePost, describeWait, rejectPost } from '../../core/operator/actions/decide.ts';
import { runDomain } from '../../core/operator/actions/run.ts';
import { openOtherEditions, openPost } from '../../core/operator/views/post.ts';
import { loadDomain } from '../../core/workspace/domain.ts';
import { testClock } from '../support/in-process.ts';
import { BY } from '../support/writing.ts';
import { eventually, fastClock, rig } from '../telegram/rig.ts';
import { visitor } from '../web/visitor.ts';

const channels = [
  { type: 'folder', name: 'site', path: 'out' },
  { type: 'folder', name: 'british', path: 'british', language: 'en-GB' },
  { type: 'command', name: 'social', format: 'short', command: 'mkdir -p social && cat > social/post.json' },
];

/** An article whose three editions await approval. */
async function withEditions(clock = testClock()) {
  const all = await rig(clock, { settings: { channels, gate: { reviewer: false } } });
  const { workspace } = all;
  const domain = await loadDomain(workspace, 'blog');
  const { posts } = await runDomain(workspace, domain, { offline: true });
  const ids = posts.map(({ id }) => id);
  expect(posts.map(({ state }) => state)).toEqual(Array(3).fill('awaiting-approval'));
  return {
    ...all,
    ids,
    shown: async () => (await openOtherEditions(workspace, await openPost(workspace, ids[0]))).id,
    edit: async (id: string, more: string) =>
      editPost(workspace, id, { name: 'draft.md', text: `${(await openPost(workspace, id)).asFile}\n${more}\n` }, BY),
    work: () => advance(workspace, domain),
    approvals: () => all.records(undefined, 'draft.approved').length,
    published: () => ['out', 'british', 'social'].map((folder) => all.list(folder).length),
  };
}

test('the last edition in the chat has a button that approves all, once, and the digest counts one article', async () => {
  const clock = fastClock();
  const { tg, first, ids, workspace, answerTo, approvals, work, published } = await withEditions(clock);
  await deliverNotices(workspace);
  expect(tg.messages.map(({ buttons }) => buttons.length)).toEqual([2, 2, 3]);
  const last = structuredClone(tg.messages[2]);
  expect(last.text).toMatch(/^blog: approve the short post "/);
  first.startBot();
  const [title, ...lines] = (await answerTo(() => tg.press(last, 'Approve all editions'))).text.split('\n');
  expect(title).toBe(`Approved all editions: ${ids[2]}, ${ids[0]}, ${ids[1]}.`);
  expect(lines.filter((line) => line.startsWith('- p-'))).toHaveLength(3);
  expect((await answerTo(() => tg.press(last, 'Approve all editions'))).text).toContain('approved already');
  await work();
  expect([approvals(), published()]).toEqual([3, [1, 1, 1]]);
  await eventually(() => expect(tg.texts().filter((text) => /^blog: .*", published\n/.test(text))).toHaveLength(3));
  const { body } = await describeWeek(workspace, { monday: '2026-03-02', from: 0, to: clock.now() + WEEK });
  expect([body, tg.violations]).toEqual([expect.stringMatching(/^blog: 1 published.*\n- .* \(3 editions\)/), []]);
});

test('a change to any edition refuses the whole approval, and a blocked or a rejected edition stays so', async () => {
  const { workspace, ids, shown, edit, work, approvals, published } = await withEditions();
  const approveAll = (editions?: string) => approvePost(workspace, ids[0], { ...BY, editions });
  const before = await shown();
  await edit(ids[1], 'It saved 987 hours.');
  await expect(approveAll(before)).rejects.toThrow('none was approved');
  await work();
  for (const stale of [before, '']) await expect(approveAll(stale)).rejects.toThrow('none was approved');
  expect([approvals(), (await openPost(workspace, ids[1])).draft.status]).toEqual([0, 'blocked']);

  const after = await shown();
  await rejectPost(workspace, ids[2], BY);
  await approveAll(after);
  await work();
  expect(published()).toEqual([1, 0, 0]);
});

test('whoever approves a translation before its original is told what it waits for', async () => {
  const { workspace, ids, work, published } = await withEditions();
  const decision = await approvePost(workspace, ids[1], BY);
  await work();
  expect(published()).toEqual([0, 0, 0]);
  expect(await describeWait(workspace, decision)).toMatch(
    new RegExp(`after ${ids[0]}, ".*", which is awaiting-approval`),
  );
  await approvePost(workspace, ids[0], BY);
  await work();
  expect([published(), await describeWait(workspace, decision)]).toEqual([[1, 1, 0], undefined]);
});

test("a post's page shows the other editions above the button that approves them, for a time too", async () => {
  const { workspace, ids, records, work } = await withEditions();
  const { open, post, act } = await visitor(workspace);
  const page = await open(`/posts/${ids[0]}`);
  const anchors = page.all('[id]').map((it) => it.getAttribute('id'));
  expect([page.all('article').length, anchors]).toEqual([3, [...new Set(anchors)]]);

  const { editions, ...alone } = page.fieldsOf('approve');
  await post(`/posts/${ids[0]}/approve`, alone);
  expect(records(undefined, 'draft.approved')).toHaveLength(1);
  await work();
  await act(ids[0], 'approve', { editions, at: '2031-05-06T09:00' });
  const time = '2031-05-06T09:00:00.000Z';
  expect(records(undefined, 'draft.approved').map((it) => it.time)).toEqual([undefined, time, time]);
  expect((await open(`/posts/${ids[0]}`)).all('article')).toHaveLength(1);
});
