import { expect, test } from 'vitest';
import { DAY } from '../../core/io/clock.ts';
import { revisePost, updatePost } from '../../core/operator/actions/amend.ts';
import { rejectPost } from '../../core/operator/actions/decide.ts';
import { addNote } from '../../core/operator/actions/note.ts';
import { retry } from '../../core/operator/actions/recover.ts';
import { reject as rejectInTelegram } from '../../core/telegram/commands/deciding.ts';
import { evidenceIn } from '../support/reviewing.ts';
import { policy } from '../support/workspace.ts';
import { BY, writersDesk } from '../support/writing.ts';

const saying = (body: string) => ({ output: { title: 'The queue', body } });

test('a note is stored once, and wakes a domain that has nothing else', async () => {
  const desk = await writersDesk({ settings: { sources: [] } });
  expect((await desk.run({ offline: true })).outcome).toBe('skipped');
  const first = await desk.json('note', 'blog', 'I', 'restarted', 'the queue.');
  expect(await addNote(desk.workspace, 'blog', ' I restarted the queue.\r\n', 'test')).toMatchObject({
    id: first.id,
    added: false,
  });
  await expect(addNote(desk.workspace, 'blog', ' ', 'test')).rejects.toThrow('empty');
  await expect(addNote(desk.workspace, 'blog', 'あ'.repeat(9000), 'test')).rejects.toThrow('limit is 24 kB');
  await expect(addNote(desk.workspace, 'blgo', 'Hello', 'test')).rejects.toThrow('no domain');
  expect((await desk.run({ offline: true })).outcome).toBe('published');
  expect(desk.read(`out/${desk.list('out')[0]}`)).toContain('I restarted the queue.');
  expect((await desk.run({ offline: true })).outcome).toBe('skipped');
});

test('an instruction and unread notes are evidence, the instruction holds in repairs, and a blocked draft can be revised', async () => {
  const desk = await writersDesk({
    settings: { approval: 'ask' },
    files: { 'recovery-policy.md': policy('gate-blocked | repair | 1 | ') },
    answers: { marketer: saying('The move took 77 hours.') },
  });
  const [{ id }] = (await desk.run({ offline: true })).posts;
  await addNote(desk.workspace, 'blog', 'I moved 380 jobs by hand.', 'test');
  const held = await desk.work(revisePost(desk.workspace, id, 'Say that it took 12 hours.', BY));
  expect(held.outcome).toBe('blocked');
  for (const prompt of desk.prompts('marketer'))
    expect(prompt).toContain('# The operator asks\nSay that it took 12 hours.');
  expect(desk.prompts('marketer')).toHaveLength(2);

  desk.answers.marketer = saying('The move took 12 hours. I moved 380 jobs by hand.');
  expect(await desk.work(revisePost(desk.workspace, id, 'Try again.', BY))).toMatchObject({
    outcome: 'awaiting-approval',
    posts: [{ id }],
  });
  const last = desk.prompts('marketer')[2];
  expect(last).toMatch(/# The gate blocked it for these\n.*77/);
  expect(
    evidenceIn(last)
      .map(({ id, own }) => [id, own])
      .sort(),
  ).toEqual(['E1', 'E2', 'E3', 'E4'].map((id) => [id, true]));
  expect((await desk.state()).notes).toHaveLength(1);

  await desk.approve(id);
  await expect(revisePost(desk.workspace, id, 'More.', BY)).rejects.toThrow(`harness-ops update ${id}`);
});

test('a revision that was held takes effect when its run is retried', async () => {
  const desk = await writersDesk({
    settings: { approval: 'ask' },
    files: { 'recovery-policy.md': policy('gate-blocked | stop | | ') },
    answers: { marketer: [saying('It took 77 hours.'), saying('It was quick.')] },
  });
  const [{ id }] = (await desk.run({ offline: true })).posts;
  const held = await desk.work(revisePost(desk.workspace, id, 'Shorter.', BY));
  expect(held.outcome).toBe('blocked');
  expect((await desk.work(retry(desk.workspace, String(held.id), 'test'))).outcome).toBe('awaiting-approval');
  expect((await desk.open(id)).content.body).toBe('It was quick.');
});

test('an update passes the gate and the approval before any copy changes, and keeps the address', async () => {
  const desk = await writersDesk({ settings: { approval: 'ask' } });
  const [{ id }] = (await desk.run({ offline: true })).posts;
  const update = async (text: string) => desk.work(updatePost(desk.workspace, id, { name: 'new.md', text }, BY));
  await expect(update('# New\n\nText')).rejects.toThrow('nothing to update');
  await desk.approve(id);
  const [file] = desk.list('out');
  const [page, { asFile }] = [desk.read(`out/${file}`), await desk.open(id)];

  expect(await update(asFile)).toMatchObject({ reason: expect.stringContaining('nothing was changed') });
  expect(await update('# New\n\nLatency fell to 31 ms.')).toMatchObject({
    outcome: 'blocked',
    posts: [{ state: 'published' }],
  });
  await rejectPost(desk.workspace, id, BY);
  expect((await desk.open(id)).asFile).toBe(asFile);

  await addNote(desk.workspace, 'blog', 'Latency fell to 31 ms.', 'test');
  expect((await update('---\ntitle: New\nslug: new\n---\nLatency fell to 31 ms.')).outcome).toBe('awaiting-approval');
  expect(desk.read(`out/${file}`)).toBe(page);
  expect((await desk.notices()).at(-1)?.title).toBe('blog: approve the update of "New"?');
  await desk.approve(id);
  expect(desk.list('out')).toEqual([file]);
  expect(desk.read(`out/${file}`)).toContain('31 ms');
});

const WITH_LATE_COPY = [
  { type: 'folder', path: 'out' },
  { type: 'folder', name: 'late', path: 'late', publish_at: '0 9 * * wed' },
];
const NEW_TEXT = { name: 'new.md', text: '# New\n\nA plainer text.' };

test('when an update is rejected, a cross-post that waited goes out with the approved text', async () => {
  const desk = await writersDesk({ settings: { approval: 'ask', channels: WITH_LATE_COPY } });
  const [{ id }] = (await desk.run({ offline: true })).posts;
  await desk.approve(id);
  await desk.work(updatePost(desk.workspace, id, NEW_TEXT, BY));
  await desk.work(updatePost(desk.workspace, id, { ...NEW_TEXT, text: '# New\n\nIt took 31 ms.' }, BY));
  // In Telegram, a reply with the reason would be a second rejection.
  const answer = await rejectInTelegram(desk.workspace, { text: id, ...BY });
  expect([answer.title, answer.asks]).toEqual([
    `The update of ${id}, "Offline digest: Queue migration", is rejected.`,
    undefined,
  ]);
  desk.clock.pass(3 * DAY);
  await desk.advance();
  const [file] = desk.list('out');
  const [site, late] = ['out', 'late'].map((folder) => desk.read(`${folder}/${file}`).split('---\n').at(-1));
  expect(late).toBe(site);
  expect(late).toContain('PostgreSQL');
});

test.each(['rejected', 'expired'])('an update does not revive a cross-post that is %s', async (fate) => {
  const desk = await writersDesk({ settings: { channels: WITH_LATE_COPY } });
  const [site, late] = (await desk.run({ offline: true })).posts;
  if (fate === 'rejected') await rejectPost(desk.workspace, late.id, BY);
  desk.clock.pass(8 * DAY);
  await desk.advance();
  await expect(revisePost(desk.workspace, late.id, 'Shorter.', BY)).rejects.toThrow(`is ${fate}`);
  const { posts } = await desk.work(updatePost(desk.workspace, site.id, NEW_TEXT, BY));
  expect(posts.map(({ state }) => state)).toEqual(['published', fate]);
  expect(desk.read(`out/${desk.list('out')[0]}`)).toContain('A plainer text.');
});

test('a copy that cannot be changed is named, in the result and in a notice', async () => {
  const script = ['sh', '-c', 'cat > /dev/null'];
  const desk = await writersDesk({
    settings: {
      channels: [
        { type: 'folder', path: 'out' },
        { type: 'command', command: script },
      ],
    },
  });
  const { posts } = await desk.run({ offline: true });
  desk.write({ 'new.md': '# The queue\n\nThe job queue moved to PostgreSQL.' });
  const { stdout, stderr } = await desk.cli('update', posts[0].id, 'new.md');
  expect(stdout).toContain(`${posts[1].id} keeps its old text: it could not be changed on command`);
  expect(desk.records('journal.jsonl', 'notice.queued'), stderr).toMatchObject([
    { notice: { title: expect.stringContaining('keeps its old text') } },
  ]);
});
