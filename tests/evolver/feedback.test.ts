import { expect, test } from 'vitest';
import { changesBetween } from '../../core/runs/evolve/feedback.ts';
import { office, suggestion } from './office.ts';

test('an edit is told sentence by sentence, without its citations', () => {
  const before = { title: 'Old', body: 'It was amazing. It ran. [E1]\n\nIn short, wow.' };
  const after = { title: 'New', body: 'It worked. It ran.\n\nIn short, wow.\n\nTry it.' };
  expect(changesBetween(before, after)).toEqual([
    'changed the title to "New"',
    'changed "It was amazing." to "It worked."',
    'added "Try it."',
  ]);
  expect(changesBetween(after, { ...after, body: 'It worked. It ran.\n\nTry it.' })).toEqual(['cut "In short, wow."']);
});

test('where nothing is measured, a proposal promises nothing', async () => {
  const it = await office();
  await it.evolve(suggestion('alpha'));
  expect(it.prompts[0]).toContain('Nothing is measured');
  expect((await it.notices())[0].body).toContain('Expected: nothing that is measured');
});
