import { expect, test } from 'vitest';
import { editPost } from '../../core/operator/actions/amend.ts';
import { retry } from '../../core/operator/actions/recover.ts';
import { hookAnswering, openBlog } from '../support/blog.ts';
import { briefs, DRAFT } from '../support/newsroom.ts';
import { policy, workspace } from '../support/workspace.ts';

const gate = { reviewer: false };
const by = { by: 'test' };
const TWO_BRIEFS = briefs('Moving the job queue to PostgreSQL', 'How we measure latency');
const REFUSAL = { stopReason: 'refusal', text: 'No.' };

test('each edition is gated by itself, and a blocked one holds up no other', async () => {
  const [japanese, short] = [await hookAnswering(200), await hookAnswering(200)];
  const invented = { output: { title: 'ジョブキューの移行', body: 'レイテンシの中央値は17 msに下がりました。[E1]' } };
  const channels = [
    { type: 'folder', path: 'out', url: 'https://example.com/{slug}' },
    { ...japanese.channel, language: 'ja' },
    { ...short.channel, name: 'short', format: 'short' },
  ];
  const blog = await workspace({
    settings: { gate, channels },
    files: { 'recovery-policy.md': policy('gate-blocked | repair | 1 | 100ms') },
    answers: { marketer: [{ output: DRAFT }, invented, invented, { output: DRAFT }] },
  });
  const run = await blog.run();
  expect(run).toMatchObject({ code: 1, outcome: 'blocked', failure: { class: 'gate-blocked' } });
  expect(run.posts.map(({ state }) => state)).toEqual(['published', 'blocked', 'published']);
  expect(short.sent()).toMatchObject([{ canonical: 'https://example.com/a-faster-job-queue' }]);
});

test('a brief that fails does not take the finished one with it, and retry keeps an edit of that one', async () => {
  const blog = await openBlog({
    settings: { posts_per_run: 2, gate, publish_at: '09:00' },
    answers: { strategist: TWO_BRIEFS, marketer: [undefined, REFUSAL] },
  });
  const run = await blog.run();
  expect(run).toMatchObject({ outcome: 'failed', posts: [{ state: 'scheduled' }] });
  const edited = { name: 'draft.md', text: `# ${DRAFT.title}\n\nMedian latency fell to 17 ms.` };
  await blog.worked(editPost(blog.workspace, run.posts[0].id, edited, by));
  blog.answers.marketer = undefined;
  await retry(blog.workspace, String(run.id), 'test');
  expect(await blog.states(run)).toEqual(['blocked', 'scheduled']);
});
