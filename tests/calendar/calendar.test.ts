import { expect, test } from 'vitest';
import { problemsOf } from '../../core/notices/health/health.ts';
import { addOwnTopic, dropFromBacklog, moveTopic, type Topic } from '../../core/operator/actions/backlog.ts';
import { approvePost } from '../../core/operator/actions/decide.ts';
import { pauseDomains } from '../../core/operator/actions/pause.ts';
import { calendarOf } from '../../core/operator/views/calendar.ts';
import { temporaryFolder } from '../support/folders.ts';
import { inProcess, testClock } from '../support/in-process.ts';
import { commandLine, strategy } from '../support/workspace.ts';
import { visitor } from '../web/visitor.ts';

const BY = { by: 'cli' };

/** It is Monday 2 March, 07:00 in New York, where the clocks go forward on Sunday. */
async function planner(settings: object = {}) {
  const root = temporaryFolder({
    'harness.yaml': 'timezone: Asia/Tokyo\n',
    'domains/blog/strategy.md': strategy({ timezone: 'America/New_York', sources: [], ...settings }),
  });
  const it = await inProcess(root, testClock('2026-03-02T12:00:00Z'));
  const { workspace, clock } = it;
  const { list, write } = commandLine(root);
  return {
    workspace,
    clock,
    write,
    notices: it.notices,
    add: (topic: string, more: Partial<Topic> = {}) =>
      addOwnTopic(workspace, 'blog', { topic, angle: `${topic} is what this is about.`, ...more }, 'cli'),
    run: () => it.run({ offline: true }),
    /** How many posts are out once the daemon has looked at this time. */
    async outAt(time: string) {
      clock.set(time);
      await it.advance();
      return list('out').length;
    },
    problems: async () => (await problemsOf(workspace)).map(({ message }) => message),
    planned: async () => (await calendarOf(workspace)).entries.filter(({ kind }) => kind !== 'run'),
  };
}

test('a dated topic is written on the eve, and goes out at the hour of its runs, after a change of the clocks', async () => {
  const it = await planner({ post_ttl: '1h' });
  await it.add('Leaving Redis', { on: '2026-03-09' });
  expect((await it.run()).reason).toContain('no topic is due yet');
  it.clock.set('2026-03-08T11:00:00Z');
  expect(await it.run()).toMatchObject({ outcome: 'scheduled', next_at: '2026-03-09T11:00:00.000Z' });
  expect(await it.outAt('2026-03-09T10:59:00Z')).toBe(0);
  expect(await it.outAt('2026-03-09T11:00:00Z')).toBe(1);
  expect([await it.problems(), await it.planned()]).toEqual([[], []]);
});

test("a weekly run writes all of the week's topics, and each keeps its day whatever publish_at says", async () => {
  const it = await planner({ schedule: '0 7 * * mon', publish_at: '0 9 * * wed' });
  await it.add('Vacuuming tables', { on: 'friday' });
  await it.add('Leaving Redis', { on: 'wednesday' });
  await it.add('Sharding by tenant', { on: '2026-03-11' });
  await it.run();
  expect(await it.planned()).toMatchObject([
    { kind: 'topic', day: '2026-03-04', state: 'in-hand' },
    { kind: 'post', day: '2026-03-04', time: '09:00', state: 'scheduled' },
    { kind: 'topic', day: '2026-03-06', state: 'in-hand' },
    { kind: 'post', day: '2026-03-06', time: '09:00', state: 'scheduled' },
    { kind: 'topic', day: '2026-03-11', state: 'open' },
  ]);
});

test('a topic that will miss its day is a problem that says why, until it is moved or dropped', async () => {
  const it = await planner({ approval: 'ask', max_pending: 1 });
  it.clock.set('2026-03-02T20:00:00Z');
  const id = await it.add('Leaving Redis', { on: 'today' });
  expect(await it.problems()).toEqual([expect.stringContaining('the next run is not until 2026-03-03 07:00')]);
  await moveTopic(it.workspace, 'blog', id, 'tomorrow', 'cli');
  await it.run();
  expect(await it.problems()).toEqual([]);

  const second = await it.add('Vacuuming tables', { on: 'tomorrow' });
  expect(await it.problems()).toEqual([expect.stringContaining('max_pending')]);
  await dropFromBacklog(it.workspace, 'blog', second, 'cli');
  await it.outAt('2026-03-03T05:00:00Z');
  expect((await it.notices()).at(-1)).toMatchObject({
    title: 'blog: "Leaving Redis" is behind schedule',
    body: expect.stringContaining('2026-03-03, but its draft waits for your approval'),
  });
  await pauseDomains(it.workspace, ['blog'], 'cli');
  expect(await it.problems()).toEqual([expect.stringContaining('blog is paused')]);
  await moveTopic(it.workspace, 'blog', id, undefined, 'cli');
  await it.outAt('2026-03-03T06:00:00Z');
  expect((await it.notices()).at(-1)?.title).toBe('blog: "Leaving Redis" is no longer behind schedule');
});

test('a part waits for the one before it, and says so if that costs it its day', async () => {
  const it = await planner();
  const first = await it.add('Choosing a queue', { series: 'Queues', on: 'friday' });
  await it.add('Running a queue', { series: 'queues', on: 'tomorrow' });
  expect((await it.run()).outcome).toBe('skipped');
  expect(await it.problems()).toEqual([expect.stringContaining('"Choosing a queue", is planned for 2026-03-06')]);
  await dropFromBacklog(it.workspace, 'blog', first, 'cli');
  expect(await it.planned()).toMatchObject([{ series: 'Queues', part: 1, late: undefined }]);
  expect((await it.run()).outcome).toBe('scheduled');
});

test('an approval holds all editions for its time, past post_ttl and publish_at, and can be given another', async () => {
  const channels = [
    { type: 'folder', path: 'out' },
    { type: 'folder', name: 'pt', path: 'pt', language: 'pt' },
  ];
  const it = await planner({ approval: 'ask', post_ttl: '1d', publish_at: '18:00', channels });
  await it.add('Leaving Redis');
  const [post, other] = (await it.run()).posts;
  await approvePost(it.workspace, post.id, BY, '2026-03-05 09:00');
  await approvePost(it.workspace, post.id, BY, '2026-03-12 09:00');
  expect(await it.outAt('2026-03-12T12:59:00Z')).toBe(0);
  expect((await approvePost(it.workspace, other.id, BY)).changed).toBe(true);
  expect(await it.outAt('2026-03-12T13:00:00Z')).toBe(1);
  await expect(approvePost(it.workspace, post.id, BY, 'tomorrow')).rejects.toThrow('too late');
});

test('a post whose time was missed by more than post_ttl expires', async () => {
  const it = await planner({ approval: 'ask', post_ttl: '1d' });
  await it.add('Leaving Redis');
  await approvePost(it.workspace, (await it.run()).posts[0].id, BY, '2026-03-12 09:00');
  expect(await it.outAt('2026-03-13T13:01:00Z')).toBe(0);
  expect((await it.notices()).at(-1)?.title).toContain('has expired');
});

test("the page of all domains shows each one's own day, and stands although one is broken", async () => {
  const it = await planner({ schedule: '0 22 * * mon' });
  it.write({ 'domains/news/strategy.md': strategy({ schedule: '0 7 * * tue' }), 'domains/old/strategy.md': '---\n[' });
  const { open } = await visitor(it.workspace);
  const page = await open('/calendar');
  expect(page.texts('.day h2').slice(0, 2)).toEqual(['Today, 2 Mar', 'Tomorrow, 3 Mar']);
  expect(page.texts('.day .facts').slice(0, 2)).toEqual(['blog run at 22:00', 'news run at 07:00']);
  expect([page.texts('.notice.bad').length, (await open('/calendar/nothing')).status]).toEqual([1, 404]);
});

test('two parts on one day both go out on it, and neither is called late', async () => {
  const it = await planner();
  for (const topic of ['Choosing a queue', 'Running workers'])
    await it.add(topic, { series: 'Queues', on: 'tomorrow' });
  await it.run();
  expect([await it.outAt('2026-03-03T05:00:00Z'), await it.problems()]).toEqual([0, []]);
  expect(await it.outAt('2026-03-03T12:00:00Z')).toBe(1);
  expect((await it.run()).outcome).toBe('published');
});
