import { expect, test } from 'vitest';
import { openBlog } from '../support/blog.ts';
import { workspace } from '../support/workspace.ts';

test('a dry run that fails does not advise retrying a run that was never recorded', async () => {
  const blog = await workspace({ harness: { agent: { command: './no-such-claude' } } });
  const { code, stdout } = await blog.cli('run', '--dry-run');
  expect([code, stdout]).toEqual([1, expect.not.stringContaining('harness-ops retry')]);
});

test('a dry run with an expired log-in makes one call', async () => {
  const blog = await openBlog({ answers: { observer: { status: 401 } } });
  expect(await blog.run({ dryRun: true })).toMatchObject({ failure: { class: 'auth' } });
  expect(blog.records('journal.jsonl', 'spend.settled')).toHaveLength(1);
});
