import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { approvePost } from '../../core/operator/actions/decide.ts';
import { listPosts } from '../../core/operator/views/lists.ts';
import { statusOf } from '../../core/operator/views/status.ts';
import { inProcess, testClock } from '../support/in-process.ts';
import { workspace } from '../support/workspace.ts';

// The fixture is state that the first release wrote. It must never be made again: a release that cannot read it is wrong.
test('state in format 1 opens whole, remembers what it has seen, and publishes the draft that was waiting', async () => {
  const blog = await workspace({ settings: { approval: 'ask' } });
  expect(await blog.json('state', 'import', resolve('tests/store/fixtures/format-1.jsonl'))).toMatchObject({ code: 0 });
  expect(await blog.json('state', 'verify')).toMatchObject({ code: 0, problems: [] });

  const { workspace: opened, run } = await inProcess(blog.root, testClock('2026-03-03T07:00:00Z'));
  const states = async () => (await listPosts(opened, { last: 9 })).map(({ state }) => state);
  expect(await states()).toEqual(['awaiting-approval', 'rejected', 'published']);
  expect(await run()).toMatchObject({ outcome: 'skipped', cost_usd: 0 });

  const { pending, spend } = await statusOf(opened);
  expect(spend.month.usd).toBe(0.0016);
  await approvePost(opened, pending[0].id, { by: 'test' });
  expect(await run()).toMatchObject({ outcome: 'published' });
  expect(blog.read(`out/${blog.list('out')[0]}`)).toContain('The pool has 20 connections.');
});
