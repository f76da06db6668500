import { expect, test } from 'vitest';
import { eventually } from '../support/daemon.ts';
import { workspace } from '../support/workspace.ts';
import { expectToFit, PHONE, signIn } from './browser.ts';

test('an article and its short post are read and approved on one page of a phone', async () => {
  const channels = [
    { type: 'folder', name: 'site', path: 'out' },
    { type: 'command', name: 'social', format: 'short', command: 'mkdir -p social && cat > social/post.json' },
  ];
  const blog = await workspace({ settings: { approval: 'ask', channels } });
  const [{ id }] = (await blog.run('--offline')).posts;
  const { page, complaints } = await signIn(blog, PHONE);
  await page.goto(`/posts/${id}`);
  await expectToFit(page);
  expect(await page.locator('article').count()).toBe(2);
  await page.getByRole('button', { name: 'Approve all editions' }).click();
  await eventually(() => expect([blog.list('out').length, blog.list('social').length]).toEqual([1, 1]));
  expect(complaints).toEqual([]);
});
