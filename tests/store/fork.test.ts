import { expect, test } from 'vitest';
import { forkStore } from '../../core/store/fork.ts';
import { LeaseLost } from '../../core/store/store.ts';
import { temporaryFolder } from '../support/folders.ts';
import { note, notes } from './notes.ts';
import { all, open } from './stores.ts';

test("a fork reads a domain's state, and changes none of it", async () => {
  const store = await open({ root: temporaryFolder() });
  await store.journal(notes, 'blog').transact(note('real'));
  const evidence = await store.artifacts('blog').put('evidence');
  const fork = forkStore(store);
  await fork.journal(notes, 'blog').transact(note('dry'));
  await fork.journal(notes, 'new').transact(note('dry'));
  const draft = await fork.artifacts('blog').put('draft');
  expect(await fork.artifacts('blog').expire(Infinity, new Set([draft]))).toBe(0);

  expect(await store.journal(notes, 'blog').transact(note('later'))).toEqual({ texts: ['real', 'later'] });
  expect(await all(fork.journal(notes, 'blog').history())).toMatchObject([
    { seq: 1, text: 'real' },
    { seq: 2, text: 'dry' },
  ]);
  expect(String(await fork.artifacts('blog').get(evidence))).toBe('evidence');
  expect(String(await fork.artifacts('blog').get(draft))).toBe('draft');
  expect(await store.artifacts('blog').get(draft)).toBeUndefined();
  expect([await store.domains(), await fork.domains()]).toEqual([['blog'], ['blog', 'new']]);
});

test('spend is real, under a lease that is not', async () => {
  const store = await open({ root: temporaryFolder() });
  const fork = forkStore(store);
  const lease = await fork.lease('domain:blog');
  expect(await fork.lease('domain:blog')).toBeUndefined();
  expect(await store.holder('domain:blog')).toBeUndefined();
  await fork.journal(notes).transact(note('spent'), lease);
  await lease.release();
  await expect(fork.journal(notes).transact(note('late'), lease)).rejects.toThrow(LeaseLost);
  await fork.close();
  expect(await store.journal(notes).read()).toEqual({ texts: ['spent'] });
});
