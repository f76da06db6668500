import { expect, test } from 'vitest';
import { startWeeklyRecheck } from '../../core/engine/weekly-recheck.ts';
import { DAY } from '../../core/io/clock.ts';
import { loadDomain } from '../../core/workspace/domain.ts';
import { testClock } from '../support/in-process.ts';
import { writersDesk } from '../support/writing.ts';
import { expectToFit, PHONE, signIn } from './browser.ts';

const costs = (price: number) => `The Pro plan costs $${price} a month for each member of the team.`;

test("on a phone, a recheck's update shows the old beside the new, and is approved", async () => {
  const it = await writersDesk({}, testClock(new Date(Date.now() - 8 * DAY).toISOString()));
  const charge = (price: number) => {
    it.write({ 'notes/queue.md': costs(price) });
    it.answers.marketer = { output: { title: 'Our prices', body: `${costs(price)} [E1]` } };
  };
  charge(20);
  const { posts } = await it.run();
  charge(25);
  it.clock.pass(8 * DAY);
  await startWeeklyRecheck(it.workspace, await loadDomain(it.workspace, 'blog'));
  await it.advance();

  const { page } = await signIn(it, PHONE);
  await page.goto(`/posts/${posts[0].id}`);
  const sides = [/^Old.*\$20/, /^New.*\$25/].map((side) => expect.stringMatching(side));
  expect(await page.locator('.pair p').allTextContents()).toEqual([...sides, ...sides]);
  await expectToFit(page);
  await page.getByRole('button', { name: 'Approve and publish' }).tap();
  await expect.poll(() => it.read(`out/${it.list('out')[0]}`), { timeout: 60_000 }).toContain('$25');
});
