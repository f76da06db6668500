import { expect, test } from 'vitest';
import { rejectPost } from '../../core/operator/actions/decide.ts';
import { cancel } from '../../core/operator/actions/recover.ts';
import { unusedInLibraries } from '../../core/operator/views/libraries.ts';
import { statusOf } from '../../core/operator/views/status.ts';
import { loadDomain } from '../../core/workspace/domain.ts';
import { evidenceIn } from '../support/reviewing.ts';
import { BOOK, chapter, labelOf, plan, writersDesk } from '../support/writing.ts';

test('the Strategist gets an index, the Marketer the chosen chapter in full, and what is left is counted from the start', async () => {
  const desk = await writersDesk({
    settings: { sources: [BOOK] },
    files: Object.fromEntries([1, 2, 3].map((n) => chapter(n, 'It opens.'))),
    answers: {
      strategist: (request) => plan(['Depth', [labelOf(request, 'Chapter 2')]]),
      marketer: { output: { title: 'Depth', body: 'It opens.' } },
    },
  });
  const left = async () => unusedInLibraries(desk.workspace, await loadDomain(desk.workspace, 'blog'));
  expect((await desk.json('status')).domains[0].libraries).toEqual([{ name: 'book', unused: 3 }]);
  expect((await statusOf(desk.workspace)).domains[0].libraries).toBeUndefined();
  expect((await desk.run()).outcome).toBe('published');
  const [index] = desk.prompts('strategist');
  expect(evidenceIn(index).map(({ text }) => text)).toEqual(
    Array(3).fill(expect.stringMatching(/^It opens.*\nHeadings: Inside$/)),
  );
  expect(index).not.toContain('Deep');
  expect(evidenceIn(desk.prompts('marketer')[0])).toMatchObject([{ text: expect.stringContaining('Deep 2.') }]);
  expect(await left()).toEqual([{ name: 'book', unused: 2 }]);

  desk.write(Object.fromEntries([chapter(4, 'It opens.')]));
  // Once the journal knows, no chapter is read for the count.
  expect(await left()).toEqual([{ name: 'book', unused: 2 }]);
  expect((await desk.run({ offline: true })).outcome).toBe('published');
  expect(await left()).toEqual([{ name: 'book', unused: 3 }]);
  expect((await desk.run({ offline: true })).outcome).toBe('skipped');
});

test.each([
  ['rejected', (workspace, id) => rejectPost(workspace, id, { by: 'test' }), 1],
  ['cancelled', (workspace, id) => cancel(workspace, id, 'test'), 0],
])('an item that the offline agent quoted is left for a model, whose draft is then %s', async (_, decide, left) => {
  const desk = await writersDesk({
    settings: { sources: [BOOK], approval: 'ask' },
    files: Object.fromEntries([chapter(1, 'It opens.')]),
    answers: {
      strategist: (request) => plan(['Depth', [labelOf(request, 'Chapter 1')]]),
      marketer: { output: { title: 'Depth', body: 'It opens.' } },
    },
  });
  await desk.run({ offline: true });
  const { posts } = await desk.run();
  await decide(desk.workspace, posts[0].id);
  await desk.run({ offline: true });
  expect((await desk.state()).sources).toMatchObject([{ unseen: left }]);
});
