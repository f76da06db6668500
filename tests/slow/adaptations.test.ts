import { expect, test } from 'vitest';
import { dueAt } from '../../core/engine/due.ts';
import { updatePost } from '../../core/operator/actions/amend.ts';
import { rejectPost } from '../../core/operator/actions/decide.ts';
import { unpublishPost } from '../../core/operator/actions/unpublish.ts';
import { surveySources } from '../../core/operator/views/collect.ts';
import { loadDomain } from '../../core/workspace/domain.ts';
import { testClock } from '../support/in-process.ts';
import { evidenceIn } from '../support/reviewing.ts';
import { BY, labelOf, plan, reader, writersDesk } from '../support/writing.ts';

test('a domain chooses on Sunday, and posts on Monday, Wednesday and Friday', async () => {
  const titles = ['Apples', 'Bridges', 'Clocks', 'Doors'];
  const settings = {
    posts_per_run: 3,
    publish_at: '0 9 * * mon,wed,fri',
    channels: [{ type: 'folder', path: 'again', max_per_day: 1 }],
  };
  const desk = await writersDesk(
    {
      files: {
        ...reader(settings, { library: true }),
        ...Object.fromEntries(titles.map((it) => [`${it}.md`, `# ${it}\n\nOn ${it}.`])),
      },
      answers: {
        // The second post that a brief names stays on offer.
        strategist: (request) =>
          plan(
            ...titles
              .slice(0, 3)
              .map((it): [string, (string | undefined)[]] => [it, [labelOf(request, it), labelOf(request, 'Doors')]]),
          ),
        marketer: ({ prompt }) => {
          const [{ title }] = evidenceIn(prompt);
          return { output: { title, body: `Once more on ${title}.` } };
        },
      },
    },
    testClock('2026-03-01T07:00:00Z'),
  );
  for (const title of titles) await desk.submit(`${title}.md`);
  expect(await desk.run({}, 'again')).toMatchObject({ outcome: 'scheduled', next_at: '2026-03-02T09:00:00.000Z' });
  const counts = [];
  for (let day = 2; day <= 7; day++) {
    desk.clock.set(`2026-03-0${day}T09:00:05Z`);
    await desk.advance('again');
    counts.push(desk.list('again').length);
  }
  expect(counts).toEqual([1, 1, 2, 2, 3, 3]);
  expect((await desk.state('again')).sources).toMatchObject([{ unseen: 1 }]);
});

test('an update is not offered as new, spreads only once approved, even past a broken strategy, and a post taken down is not adapted', async () => {
  const desk = await writersDesk({
    settings: { approval: 'ask' },
    files: { ...reader(), 'a.md': '# Apples\n\nThey are red.', 'b.md': '# Bridges\n\nThey are long.' },
    answers: {
      strategist: [plan(['Apples', ['E2']], ['Bridges', ['E1']]), plan(['Bridges', ['E1']])],
      marketer: [{ output: { title: 'Apples', body: 'Red.' } }, { output: { title: 'Apples', body: 'Green.' } }],
    },
  });
  const [[apples], [bridges]] = [(await desk.submit('a.md')).posts, (await desk.submit('b.md')).posts];
  for (const { id } of [apples, bridges]) await desk.approve(id);
  await desk.run({}, 'again');
  await unpublishPost(desk.workspace, bridges.id, 'test');
  expect((await desk.run({}, 'again')).outcome).toBe('skipped');

  const update = (text: string) => desk.work(updatePost(desk.workspace, apples.id, { name: 'a.md', text }, BY));
  await update('# Apples\n\nThey are blue.');
  const survey = await surveySources(desk.workspace, await loadDomain(desk.workspace, 'again'));
  expect(survey.evidence).toMatchObject([{ text: 'They are red.' }]);
  await rejectPost(desk.workspace, apples.id, BY);
  await desk.advance();
  await desk.advance('again');
  expect(desk.prompts('marketer')).toHaveLength(1);

  await update('# Apples\n\nThey are green.');
  const sound = desk.read('domains/again/strategy.md');
  desk.write({ 'domains/again/strategy.md': 'Broken for now' });
  await desk.approve(apples.id);
  desk.write({ 'domains/again/strategy.md': sound });
  expect((await dueAt(desk.workspace, await loadDomain(desk.workspace, 'blog'), 0)).posts).toBeLessThan(
    desk.clock.now(),
  );
  await desk.advance();
  await desk.advance('again');
  expect(desk.prompts('marketer')[1]).toContain('-They are red.\\n+They are green.');
  expect(desk.read('again/apples.md')).toContain('Green.');
  expect(await desk.run({}, 'again')).toMatchObject({
    outcome: 'skipped',
    reason: expect.stringContaining('no new evidence'),
  });
});

test("an adaptation may not repeat what is private in the run's other items", async () => {
  const sources = [
    { type: 'posts', domain: 'blog' },
    { type: 'files', path: 'theirs' },
  ];
  const desk = await writersDesk({
    files: {
      ...reader({ sources }),
      'a.md': '# Apples\n\nThey are red.',
      'theirs/note.md': '# Orders\n\nThe orchard is at orders@acme-orchard.io now.',
    },
    answers: {
      strategist: (request) => plan(['Apples', [labelOf(request, 'Apples')]]),
      marketer: { output: { title: 'Apples', body: 'They are red. Write to orders@acme-orchard.io for some.' } },
    },
  });
  await desk.submit('a.md');
  expect(await desk.run({}, 'again')).toMatchObject({ outcome: 'blocked' });
  expect(desk.prompts('marketer').at(-1)).toContain('"orders@acme-orchard.io" (private)');
});
