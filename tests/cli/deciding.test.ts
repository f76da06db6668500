import { expect, test } from 'vitest';
import { approvePost } from '../../core/operator/actions/decide.ts';
import { pauseDomains } from '../../core/operator/actions/pause.ts';
import { testClock } from '../support/in-process.ts';
import { BY, writersDesk } from '../support/writing.ts';

test('stopping one post in a paused domain sends no other, and says what the post now is', async () => {
  const files = Object.fromEntries(['Apples', 'Bridges', 'Cellos'].map((it) => [it, `# ${it}\n\nThey are useful.\n`]));
  const desk = await writersDesk({ settings: { approval: 'ask' }, files }, testClock(new Date().toISOString()));
  const ids = [];
  for (const name of Object.keys(files)) ids.push((await desk.submit(name)).posts[0].id);
  const [published, held, unwanted] = ids;
  await desk.approve(published);
  await pauseDomains(desk.workspace, ['blog'], 'test');
  await approvePost(desk.workspace, held, BY);

  const answers = [await desk.json('reject', unwanted), await desk.json('unpublish', published)];
  expect(answers.map(({ id, state, outcome, code }) => [id, state, outcome, code])).toEqual([
    [unwanted, 'rejected', undefined, 0],
    [published, 'unpublished', undefined, 0],
  ]);
  expect(desk.list('out')).toEqual([]);
  expect(await desk.json('approve', held)).toMatchObject({ state: 'published', outcome: 'published', code: 0 });
});
