import { expect, test } from 'vitest';
import { unusedInLibraries } from '../../core/operator/libraries.ts';
import { loadDomain } from '../../core/workspace/domain.ts';
import { evidenceIn, labelOf, plan, writersDesk } from '../support/writing.ts';

const BOOK = { type: 'files', name: 'book', path: 'book/*.md', library: true };
const chapter = (n: number, opening: string) => [
  `book/${n}.md`,
  `# Chapter ${n}\n\n${opening}\n\n## Inside\n\n${'Filler. '.repeat(60)}Deep ${n}.`,
];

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
  expect(await left()).toEqual([{ name: 'book', unused: 3 }]);
  expect((await desk.run()).outcome).toBe('published');
  const [index] = desk.prompts('strategist');
  expect(evidenceIn(index).map(({ text }) => text)).toEqual(
    Array(3).fill(expect.stringMatching(/^It opens.*\nHeadings: Inside$/)),
  );
  expect(index).not.toContain('Deep');
  expect(evidenceIn(desk.prompts('marketer')[0])).toMatchObject([{ text: expect.stringContaining('Deep 2.') }]);
  expect(await left()).toEqual([{ name: 'book', unused: 2 }]);
  expect((await desk.json('status')).domains[0].libraries).toEqual(await left());

  desk.write(Object.fromEntries([chapter(4, 'It opens.')]));
  expect(await left()).toEqual([{ name: 'book', unused: 3 }]);
  expect((await desk.run({ offline: true })).outcome).toBe('published');
  expect(await left()).toEqual([{ name: 'book', unused: 0 }]);
  expect((await desk.run({ offline: true })).outcome).toBe('skipped');
});

test.each([
  ['a short entry would still fit after a long one did not', [BOOK], 6],
  ['news takes the room that the whole index would have fitted in', [{ type: 'files', path: 'notes/*.md' }, BOOK], 2],
])('turns reach every item although %s', async (_, sources, count) => {
  const chapters = Array.from({ length: count }, (_, index) => chapter(index + 1, 'It opens.'));
  const desk = await writersDesk({
    settings: { sources, evidence_kb: 1 },
    files: { ...Object.fromEntries(chapters), 'book/99.md': 'Brief.' },
    answers: { strategist: plan() },
  });
  for (let run = 0; run < 3; run++) {
    desk.write({ 'notes/queue.md': `${'News. '.repeat(45)}${run}` });
    await desk.run();
  }
  const offered = desk.prompts('strategist').flatMap((prompt) => evidenceIn(prompt).map(({ title }) => title));
  expect(offered).toEqual(expect.arrayContaining(chapters.map((_, index) => `Chapter ${index + 1}`)));
});
