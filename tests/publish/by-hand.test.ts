import { expect, test } from 'vitest';
import { updatePost } from '../../core/operator/actions/amend.ts';
import { retry } from '../../core/operator/actions/recover.ts';
import { resolvePost } from '../../core/operator/actions/resolve.ts';
import { unpublishPost } from '../../core/operator/actions/unpublish.ts';
import { openBlog } from '../support/blog.ts';

const BY = { by: 'test' };

test('an update stops at a file that was edited by hand, until the operator lets it overwrite', async () => {
  const blog = await openBlog();
  const { id } = (await blog.post()).posts[0];
  const file = `out/${blog.list('out')[0]}`;
  const edited = `${blog.read(file)}\nA postscript.\n`;
  blog.write({ [file]: edited });
  const text = '# Queue migration\n\nThe job queue moved to PostgreSQL.\n';
  const update = await blog.worked(updatePost(blog.workspace, id, { name: 'post.md', text }, BY));
  expect(update).toMatchObject({
    outcome: 'failed',
    failure: { message: expect.stringContaining('edited by hand'), fix: expect.stringContaining('--overwrite') },
  });
  await blog.worked(retry(blog.workspace, id, 'test'));
  expect(blog.read(file)).toBe(edited);

  await resolvePost(blog.workspace, id, { found: 'overwrite' }, BY);
  await blog.advance();
  expect(blog.read(file)).toMatch(/PostgreSQL\.\n$/);
  expect((await blog.levels()).at(-1)).toBe('recovery');
});

test('a post that its channel cannot take down is recorded as removed, once the operator has done so', async () => {
  const blog = await openBlog({ settings: { channels: [{ type: 'command', command: 'cat > /dev/null' }] } });
  const run = await blog.post();
  const { id } = run.posts[0];
  await expect(unpublishPost(blog.workspace, id, 'test')).rejects.toThrow(`resolve ${id} --removed`);
  await resolvePost(blog.workspace, id, { found: 'removed' }, BY);
  expect(await blog.states(run)).toEqual(['unpublished']);
});
