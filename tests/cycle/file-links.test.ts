import { expect, test } from 'vitest';
import { BOOK, png, writersDesk } from '../support/writing.ts';

test("a chapter's links to its neighbours become words in the draft, and no other link does", async () => {
  const text = [
    'See [the *next* chapter](2.md#locks), [the code][src], [![a figure](f.png)](2.md) and [![it](f.png)](f.png).',
    'Read [about us](/about/), or type `[x](2.md)`.',
    '[src]: ../src/queue.ts',
  ].join('\n\n');
  const desk = await writersDesk({
    settings: { sources: [BOOK], approval: 'ask' },
    files: { 'book/1.md': `# Queues\n\n${text}`, 'book/f.png': png() },
    answers: { marketer: { output: { title: 'Queues', body: text } } },
  });
  const { outcome, posts } = await desk.run();
  expect(outcome).toBe('awaiting-approval');
  expect((await desk.open(posts[0].id)).content.body).toBe(
    'See the *next* chapter, the code, ![a figure](f.png) and [![it](f.png)](f.png).\n\n' +
      'Read [about us](/about/), or type `[x](2.md)`.',
  );
});

test('an article that links to files which would stay behind is refused, with their names', async () => {
  const desk = await writersDesk({
    files: {
      'd/bad.md': '# Queues\n\nSee [the last one](./good.md#end) and [the slides](my%20talk.pdf).',
      'd/good.md': '# Queues\n\nSee [![it](f.png)](f.png), [notes](../notes/) and [us](/about/).',
      'd/my talk.pdf': '',
      'd/f.png': png(),
    },
  });
  await expect(desk.submit('d/bad.md')).rejects.toThrow('not be published with it: good.md, my talk.pdf.');
  expect(await desk.submit('d/good.md')).toMatchObject({ outcome: 'published' });
});
