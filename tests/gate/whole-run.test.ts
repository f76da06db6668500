// The gate within a whole run. Its longer journeys are in tests/slow/gate.test.ts.
import { expect, test } from 'vitest';
import { versionOf } from '../../core/model/drafts.ts';
import { editPost } from '../../core/operator/actions/amend.ts';
import { approvePost } from '../../core/operator/actions/decide.ts';
import { findPost } from '../../core/operator/find.ts';
import { DRAFT } from '../support/newsroom.ts';
import { sentencesAsked } from '../support/reviewing.ts';
import { blogWith, INVENTED, verdicts } from './gated-blog.ts';

const by = { by: 'test' };

test('an invented figure is put to the Reviewer, and then to the Marketer with its sentence and kind', async () => {
  const blog = await blogWith({ answers: { marketer: [INVENTED, undefined] } });
  expect(await blog.run()).toMatchObject({ outcome: 'published' });
  expect(blog.roles().slice(2)).toEqual(['marketer', 'reviewer', 'marketer', 'reviewer']);
  expect(blog.api.requests[3].prompt).toContain('\nQ1: "17 ms" in S2');
  expect(blog.api.requests[4].prompt).toContain('- "17 ms" (number) in the sentence "Median latency fell from 120 ms');
  expect(sentencesAsked(blog.api.requests[5]).map(({ label }) => label)).toEqual(['S2', 'S3']);
  expect(blog.records('blog/factcheck-approved.jsonl')).toMatchObject([{ title: DRAFT.title, reviewed: true }]);
});

test("an edit is checked again, and voids the gate's approval and the operator's", async () => {
  const blog = await blogWith({ settings: { approval: 'ask', publish_at: '23:00' } });
  const [{ id }] = (await blog.run({ offline: true })).posts;
  const version = versionOf((await findPost(blog.workspace, id)).draft);
  await approvePost(blog.workspace, id, { ...by, version });
  const edit = (text: string) => blog.worked(editPost(blog.workspace, id, { name: 'draft.md', text }, by));
  expect(await edit('# Faster\n\nLatency fell to 17 ms.')).toMatchObject({ outcome: 'blocked' });
  expect(await edit('# Faster\n\nLatency fell to 45 ms.')).toMatchObject({ outcome: 'awaiting-approval' });
  await expect(approvePost(blog.workspace, id, { ...by, version })).rejects.toThrow('has changed since');
  blog.clock.pass(20 * 3_600_000);
  await blog.advance();
  expect(blog.list('out')).toEqual([]);
});

test('a Reviewer that skips a sentence or makes up its quote approves nothing', async () => {
  const madeUp = verdicts({ verdict: 'supported', evidence: 'E1', quote: 'Everything is true' });
  const blog = await blogWith({
    answers: {
      reviewer: (request) =>
        request.prompt.includes('could not be used') ? madeUp(request) : { output: { verdicts: [] } },
    },
  });
  expect(await blog.run()).toMatchObject({ outcome: 'failed', failure: { class: 'invalid-output' } });
  expect(blog.records('blog/factcheck-approved.jsonl')).toEqual([]);
});
