import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withHistory } from './visitor.ts';

test('approving only records and wakes the domain, and twice publishes once', async () => {
  const { open, post, awaiting, woken, work, root, read, stateOf } = await withHistory(2);
  const fields = (await open(`/posts/${awaiting}`)).fieldsOf('approve');
  const replies = await Promise.all([1, 2].map(() => post(`/posts/${awaiting}/approve`, fields)));
  expect(replies.map(({ headers }) => headers.get('location'))).toEqual([`/posts/${awaiting}`, `/posts/${awaiting}`]);
  expect([await stateOf(awaiting), woken[0]]).toEqual(['scheduled', 'blog']);
  await work();
  expect([await stateOf(awaiting), readdirSync(join(root, 'out/blog')).length]).toEqual(['published', 1]);
  expect(read('data/blog/journal.jsonl').match(/"by":"web"/g)).toHaveLength(1);
});

test('a page left open cannot approve a text that it did not show', async () => {
  const { open, post, act, awaiting, work, stateOf } = await withHistory(1);
  const stale = (await open(`/posts/${awaiting}`)).fieldsOf('approve');
  await act(awaiting, 'edit', { text: '# Another title\r\n\r\nOther words.' });
  await work();
  const refused = await post(`/posts/${awaiting}/approve`, stale);
  expect([refused.status, refused.texts('[role=alert]')[0]]).toEqual([409, expect.stringContaining('has changed')]);
  expect((await post(`/posts/${awaiting}/approve`)).status).toBe(400);
  expect((await post(`/proposals/${awaiting}/approve`)).status).toBe(404);
  expect(await stateOf(awaiting)).toBe('awaiting approval');
});

test("whatever refuses an edit, the operator's text comes back", async () => {
  const { act, post, awaiting, configure } = await withHistory(1);
  const keeps = (page, text) => expect(page.source).toContain(`required>\n${text}</textarea>`);
  const unparsed = await act(awaiting, 'edit', { text: '---\ntitle: Unclosed\n</textarea>一時間かけた' });
  expect(unparsed.status).toBe(400);
  keeps(unparsed, '---\ntitle: Unclosed\n&lt;/textarea&gt;一時間かけた');
  keeps(await act(awaiting, 'edit', { text: 'Too late.', version: 'older' }), 'Too late.');
  keeps(await post('/posts/p-gone/edit', { text: 'Forgotten.', version: 'v' }), 'Forgotten.');
  configure('schedule:', 'schedul:');
  keeps(await act(awaiting, 'edit', { text: 'Bad settings.' }), 'Bad settings.');
});

test('a waiver from an old page does not fall on the finding that has since taken its number', async () => {
  const { open, post, act, blocked, work, stateOf } = await withHistory(2);
  await act(blocked, 'edit', { text: '# Figures\n\nIt took 777 ms. [E1]\n\nThen it took 888 ms. [E1]' });
  await work();
  const fields = { ...(await open(`/posts/${blocked}`)).fieldsOf('waive'), reason: 'I measured it' };
  expect((await post(`/posts/${blocked}/waive`, fields)).status).toBe(400);
  expect((await post(`/posts/${blocked}/waive`, { ...fields, finding: '1' })).status).toBe(303);
  await work();
  expect((await post(`/posts/${blocked}/waive`, { ...fields, finding: '1' })).status).toBe(409);
  const page = await open(`/posts/${blocked}`);
  expect([page.texts('mark.warning'), page.texts('mark.critical')]).toEqual([['777 ms'], ['888 ms']]);
  expect(await stateOf(blocked)).toBe('blocked');
});

test('a page waits for work that is under way, and not for work that nobody has taken up', async () => {
  const { open, act, awaiting, clock } = await withHistory(1);
  await act(awaiting, 'edit', { text: 'Other words.' });
  expect((await open(`/posts/${awaiting}`)).all('meta[http-equiv=refresh]')).toHaveLength(1);
  clock.pass(60_000);
  const page = await open(`/posts/${awaiting}`);
  expect(page.all('meta[http-equiv=refresh]')).toEqual([]);
  expect((await open(page.all('.notice a')[0].getAttribute('href'))).texts('button')).toContain('Retry');
});

test('a draft whose artifacts are gone says so, and can still be rejected', async () => {
  const { open, act, root, awaiting, stateOf } = await withHistory(1);
  rmSync(join(root, 'data/blog/artifacts'), { recursive: true });
  expect((await open(`/posts/${awaiting}`)).texts('.notice')[0]).toContain('has expired or was deleted');
  await act(awaiting, 'reject');
  expect(await stateOf(awaiting)).toBe('rejected');
});
