import { expect, test } from 'vitest';
import { DRAFT, NOTE } from '../support/newsroom.ts';
import { workspace } from '../support/workspace.ts';

const RANDOM = 'a1B2c3D4e5F6';

test('nothing private reaches a prompt, the state or the post, and a refused figure stays refused', async () => {
  const blog = await workspace({
    settings: { gate: { reviewer: false }, sources: [{ type: 'files', path: 'notes' }] },
    files: {
      'notes/queue.md': `${NOTE}\nThe key is ghp_${RANDOM.repeat(3)}. %% ${RANDOM} %%\n`,
      'notes/salaries.md': `---\nprivate: true\n---\n${RANDOM}\n`,
    },
    answers: { marketer: { output: { ...DRAFT, body: 'Latency fell by 73%.' } } },
  });
  expect((await blog.json('collect', 'blog')).passed_over).toEqual([expect.stringContaining('salaries.md')]);
  expect(await blog.cli('submit', 'blog', 'notes/salaries.md')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is marked "private: true"'),
  });
  const { posts } = await blog.run();
  const revised = await blog.json('revise', posts[0].id, 'Remove the claim that it fell by 73%, it is false');
  expect(revised.runs).toMatchObject([{ posts: [{ state: 'blocked' }] }]);
  expect(blog.list('out')).toEqual([]);
  const state = blog.list('data/blog/artifacts').map((hash) => blog.read(`data/blog/artifacts/${hash}`));
  expect(JSON.stringify([blog.api.requests, state, blog.records()])).not.toContain(RANDOM);
});

test("a note's password reaches no prompt and no state, and it and the note's host block a draft on another note", async () => {
  const blog = await workspace({
    answers: { marketer: { output: { title: 'Queues', body: 'Log in to db1.prod.corp with Hunt3rX9.' } } },
  });
  await blog.cli('note', 'blog', 'On db1.prod.corp the password is Hunt3rX9.');
  const { findings } = await blog.json('show', (await blog.run()).posts[0].id);
  expect(findings.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['private', 'secret']));
  const firstCalls = blog.api.requests.slice(0, 3).map(({ prompt }) => prompt);
  expect(JSON.stringify([firstCalls, blog.records(), blog.records('journal.jsonl')])).not.toContain('Hunt3rX9');
});
