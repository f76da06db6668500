import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { PROSE, suggestion } from '../evolver/office.ts';
import { temporaryFolder } from '../support/folders.ts';
import { writeHistory } from '../support/history.ts';
import { DRAFT } from '../support/newsroom.ts';
import { commandLine, workspace } from '../support/workspace.ts';
import { expectToFit, PHONE, signIn, untilState } from './browser.ts';

const INVENTED = { output: { ...DRAFT, body: DRAFT.body.replace('45 ms', '19 ms') } };

async function withDraft(answers = {}) {
  const it = await workspace({ settings: { approval: 'ask' }, answers });
  await it.run();
  return { ...it, published: () => it.list('out').map((file) => it.read(`out/${file}`)) };
}

async function pressByKeyboard(page: Page, target: Locator): Promise<void> {
  const isFocused = () => target.evaluate((element) => element === element.ownerDocument.activeElement);
  for (let tabs = 0; tabs < 40 && !(await isFocused()); tabs++) await page.keyboard.press('Tab');
  expect(await isFocused()).toBe(true);
  await page.keyboard.press('Enter');
}

test('from the link to a published post by keyboard alone, with the evidence beside the claim', async () => {
  const it = await withDraft();
  const { page, link, complaints } = await signIn(it);
  expect([page.url(), await page.evaluate('document.cookie')]).toEqual([`${link.origin}/`, '']);
  await pressByKeyboard(page, page.getByRole('link', { name: DRAFT.title }));

  const claim = await page.locator('mark', { hasText: '45 ms' }).boundingBox();
  const evidence = await page.locator('.note', { hasText: 'to 45 ms' }).first().boundingBox();
  expect(evidence.x).toBeGreaterThan(claim.x + claim.width);
  expect(Math.abs(evidence.y - claim.y)).toBeLessThan(100);

  await pressByKeyboard(page, page.getByRole('button', { name: 'Approve and publish' }));
  await untilState(page, 'published');
  expect(it.published()).toEqual([expect.stringContaining('45 ms')]);
  expect(complaints).toEqual([]);
});

test('on a phone, a blocked draft is edited, checked again and published', async () => {
  const it = await withDraft({ marketer: INVENTED });
  const { page } = await signIn(it, PHONE);
  await page.getByRole('link', { name: DRAFT.title }).tap();
  expect(await page.locator('mark.critical').textContent()).toBe('19 ms');
  expect(await page.getByRole('button', { name: /Approve/ }).count()).toBe(0);
  await page.locator('.ref.good').first().tap();
  await page.locator('.note:target').waitFor();

  await page.getByRole('link', { name: 'Edit', exact: true }).tap();
  const text = await page.getByRole('textbox').inputValue();
  const broken = text.replace('\n---\n', '\n');
  await page.getByRole('textbox').fill(broken);
  await page.getByRole('button', { name: 'Save and check' }).tap();
  await page.getByRole('alert').waitFor();
  expect(await page.getByRole('textbox').inputValue()).toBe(broken);

  await page.getByRole('textbox').fill(text.replace('19 ms', '45 ms'));
  await page.getByRole('button', { name: 'Save and check' }).tap();
  await page.getByRole('button', { name: 'Approve and publish' }).tap();
  await untilState(page, 'published');
  expect(it.published()).toEqual([expect.stringContaining('120 ms to 45 ms')]);
});

test('a finding is waived, the draft revised, and then rejected with a reason', async () => {
  const it = await withDraft({ marketer: INVENTED });
  const { page } = await signIn(it);
  await page.getByRole('link', { name: DRAFT.title }).click();
  await page.getByText('Waive…').click();
  await page.getByLabel('It is kept with the approval').fill('自分で測った');
  await page.keyboard.press('Enter');
  await untilState(page, 'awaiting approval');
  expect(it.records('blog/factcheck-approved.jsonl')[0].waived).toMatchObject([{ reason: '自分で測った', by: 'web' }]);

  it.answers.marketer = { output: { ...DRAFT, title: 'A shorter wait' } };
  await page.getByText('Revise…').click();
  await page.getByLabel('What should the Marketer change?').fill('Make the title plainer');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'A shorter wait' }).waitFor();

  await page.getByText('Reject…').click();
  await page.getByLabel('The next run reads it').fill('Too thin');
  await page.getByRole('button', { name: 'Reject the draft' }).click();
  await untilState(page, 'rejected');
  expect(it.records('blog/journal.jsonl', 'draft.rejected')).toMatchObject([{ reason: 'Too thin' }]);
  expect(it.published()).toEqual([]);
});

test('an incident leads to its run, which is retried, and whose prompts can be read', async () => {
  const it = await workspace({
    answers: { observer: { output: { observations: [{ text: 'Wrong.', evidence: ['E9'] }] } } },
  });
  expect((await it.run()).outcome).toBe('failed');
  const { page } = await signIn(it);
  await page.getByRole('link', { name: 'Open the run' }).click();
  expect(await page.locator('.timeline .bad').count()).toBe(3);
  it.answers.observer = undefined;
  await page.getByRole('button', { name: 'Retry' }).click();
  await untilState(page, 'published');
  await page.getByRole('link', { name: 'prompt and reply' }).first().click();
  expect(await page.getByRole('region', { name: 'Prompt' }).textContent()).toContain('120 ms to 45 ms');
  expect(await page.getByRole('region', { name: 'Reply' }).textContent()).toContain('"E9"');
});

test('a proposal shows its diff, and is applied', async () => {
  const it = await workspace({ prose: PROSE, answers: { evolver: { output: { proposals: [suggestion('alpha')] } } } });
  await it.cli('evolve', 'blog');
  const { page } = await signIn(it, PHONE);
  await page.getByRole('link', { name: 'alpha' }).tap();
  expect(await page.locator('.diff ins').textContent()).toBe('+Mind the alpha rule now.');
  await page.getByRole('button', { name: 'Approve and apply' }).tap();
  await untilState(page, 'applied');
  expect(it.read('domains/blog/strategy.md')).toContain('alpha rule now');
});

test('with a year of data every page fits a phone, in the dark', async () => {
  const root = temporaryFolder();
  const { blog, techo } = await writeHistory(root, { days: 365, domains: { blog: 'en', techo: 'ja' } });
  const { page, complaints } = await signIn(commandLine(root), { ...PHONE, colorScheme: 'dark' });
  expect(await page.evaluate('getComputedStyle(document.body).backgroundColor')).toBe('rgb(22, 24, 27)');
  for (const path of ['/', `/posts/${blog.awaiting}`, `/posts/${techo.blocked}/edit`, `/posts/${techo.blocked}`]) {
    await page.goto(path);
    await expectToFit(page);
  }
  expect(await page.locator('h1:lang(ja)').count()).toBe(1);
  await page.getByRole('link', { name: /^written/ }).tap();
  await page.getByRole('heading', { name: 'Timeline' }).waitFor();
  await expectToFit(page);

  await page.goto('/domains/blog');
  await page.getByRole('link', { name: 'A year' }).tap();
  await page.getByRole('img', { name: /views on site, measured on 3\d\d of 365 days/ }).waitFor();
  await page.getByText('The figures, by day').tap();
  await expectToFit(page);
  await page
    .getByRole('link', { name: /^Applied/ })
    .first()
    .tap();
  await page.getByText('no clear change', { exact: true }).waitFor();
  await expectToFit(page);
  expect(complaints).toEqual([]);
});
