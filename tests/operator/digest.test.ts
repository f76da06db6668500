import { expect, test } from 'vitest';
import { DAY } from '../../core/io/clock.ts';
import { queueDigest } from '../../core/notices/digest.ts';
import { pauseDomains } from '../../core/operator/actions/pause.ts';
import { workspaceJournal } from '../../core/recovery/runtime.ts';
import { domainJournal } from '../../core/workspace/domain.ts';
import { temporaryFolder } from '../support/folders.ts';
import { inProcess, testClock } from '../support/in-process.ts';
import { strategy } from '../support/workspace.ts';

async function opened(start: string, timezone = 'UTC') {
  const files = Object.fromEntries(['blog', 'weekly'].map((name) => [`domains/${name}/strategy.md`, strategy()]));
  const { workspace, clock, notices } = await inProcess(
    temporaryFolder({ 'harness.yaml': `timezone: ${timezone}`, ...files }),
    testClock(start),
  );
  let made = 0;
  async function file(name: string, blocked?: string) {
    const [draft, post, title] = [`d-${++made}`, `p-${made}`, `Post ${made}`];
    const version = { hash: 'h', evidence: 'e', report: 'r', assets: [], title, blocked };
    const filing = {
      draft,
      run: 'r-1',
      item: `b-${made}`,
      format: 'article',
      language: 'en',
      version,
      approval: 'auto',
    };
    const receipt = { ref: post, url: `https://example.com/${made}`, live: true };
    await domainJournal(workspace, name).transact(() => [
      { type: 'draft.filed', ...filing, posts: [{ id: post, channel: 'folder' }] },
      ...(blocked
        ? []
        : [{ type: 'post.delivered', post, hash: 'h', time: new Date(clock.now()).toISOString(), receipt }]),
    ]);
    return post;
  }
  async function digestsAt(time: string) {
    clock.set(time);
    await queueDigest(workspace);
    return notices();
  }
  return { workspace, clock, file, digestsAt };
}

test("the first digest follows the first whole week in the workspace's zone, and a long stop brings only one", async () => {
  const { workspace, digestsAt } = await opened('2026-12-23T10:00:00Z', 'Asia/Tokyo');
  expect(await digestsAt('2026-12-23T10:00:00Z')).toEqual([]);
  await pauseDomains(workspace, ['blog'], 'cli');
  expect(await digestsAt('2026-12-28T10:00:00Z')).toEqual([]);
  expect(await digestsAt('2027-01-03T14:59:00Z')).toEqual([]);
  await digestsAt('2027-01-03T15:00:00Z');
  await digestsAt('2027-01-05T15:00:00Z');
  const titles = (await digestsAt('2027-06-02T00:00:00Z')).map(({ title }) => title);
  expect(titles).toEqual(['The week of 2026-12-28 to 2027-01-03', 'The week of 2027-05-24 to 2027-05-30']);
});

test("it counts that week's posts, blocks, failures and spend alone, and lists dead links", async () => {
  const { workspace, clock, file, digestsAt } = await opened('2026-03-01T23:00:00Z');
  const old = await file('blog');
  clock.set('2026-03-04T07:00:00Z');
  await file('blog');
  await file('blog', 'It invents a figure.');
  const failure = { class: 'refusal', message: 'No.' };
  await domainJournal(workspace, 'blog').transact(() => [
    { type: 'run.ended', run: 'r-2', end: { ending: 'failed', step: 'draft', failure }, cost_usd: 0 },
    {
      type: 'links.checked',
      count: 1,
      turn: old,
      dead: [{ post: old, hash: 'h', url: 'https://example.com/gone', why: '404' }],
    },
  ]);
  const call = { type: 'spend.settled', domain: 'blog', run: 'r-2', role: 'marketer', model: 'm', estimate: false };
  await workspaceJournal(workspace).transact(() =>
    ['2026-03-01', '2026-03-02', '2026-03-08', '2026-03-09'].map((day) => ({ ...call, id: day, day, usd: 0.75 })),
  );
  clock.set('2026-03-09T00:30:00Z');
  await file('blog');
  expect((await digestsAt('2026-03-09T01:00:00Z'))[0].body.split('\n')).toEqual([
    'blog: 1 published, 1 blocked, 1 failed (1 refusal), $1.50',
    '- Post 2 https://example.com/2',
    'Drafts waiting for you: 1',
    'Dead link in p-1 ("Post 1"): https://example.com/gone (404)',
    '',
    'weekly: 0 published, 0 blocked, 0 failed, $0.00',
    '',
    'Spent in all: $1.50',
  ]);
});

test('a quiet week is unusual for a daily domain, and not for a weekly one', async () => {
  const { clock, file, digestsAt } = await opened('2026-02-02T07:00:00Z');
  for (let day = 0; day <= 28; day++) {
    await file('blog');
    if (day % 7 === 0) await file('weekly');
    clock.pass(DAY);
  }
  const [daily, weekly] = (await digestsAt('2026-03-09T00:00:00Z'))[0].body.split('\n\n');
  expect(daily).toContain('Nothing published for 7 days. It usually publishes every day.');
  expect(weekly).not.toContain('Nothing published');
});
