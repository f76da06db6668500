// Pages that could mislead: each is checked against what really happened.
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { DAY, iso } from '../../core/io/clock.ts';
import { eventually, startDaemon } from '../support/daemon.ts';
import { inProcess, testClock } from '../support/in-process.ts';
import { DRAFT } from '../support/newsroom.ts';
import { agreeableVerdicts, questionsAsked, sentencesAsked } from '../support/reviewing.ts';
import { serve } from '../support/server.ts';
import { devtoStandIn } from '../support/services/devto.ts';
import { policy, workspace } from '../support/workspace.ts';
import { expectToFit, PHONE, signIn, untilState } from './browser.ts';

const ASK = { settings: { approval: 'ask' } };

async function openEditor(page: Page, from: string, to: string): Promise<void> {
  await page.getByRole('link', { name: DRAFT.title }).click();
  await page.getByRole('link', { name: 'Edit', exact: true }).click();
  await page.getByRole('textbox').fill((await page.getByRole('textbox').inputValue()).replace(from, to));
}

test('the margin shows the working of a figure, and what was let through as common knowledge', async () => {
  const general = 'A queue keeps work in order.';
  const reviewer = (request) => {
    const { label } = sentencesAsked(request).find(({ text }) => text.includes(general));
    const quotes = [{ evidence: 'E1', quote: 'from 120 ms to 45 ms' }];
    const verdicts = agreeableVerdicts(request).map((it) =>
      it.sentence === label ? { sentence: label, verdict: 'general' } : it,
    );
    const answers = questionsAsked(request).map(({ label: question }) => {
      return { question, answer: 'worked', quotes, expression: '120 - 45' };
    });
    return { output: { verdicts, answers } };
  };
  const marketer = { output: { ...DRAFT, body: `${DRAFT.body} That saves 75 ms.\n\n${general}` } };
  const it = await workspace({ ...ASK, answers: { marketer, reviewer } });
  await it.run();
  const { page } = await signIn(it);
  await page.getByRole('link', { name: DRAFT.title }).click();
  const boxes = [];
  for (const [marked, noted] of [
    ['75 ms', '75 ms = 120 − 45'],
    [general, 'Let through as common knowledge'],
  ]) {
    const mark = await page.locator('mark', { hasText: marked }).boundingBox();
    const note = await page.locator('.note', { hasText: noted }).boundingBox();
    expect(note.x).toBeGreaterThan(mark.x + mark.width);
    expect(Math.abs(note.y - mark.y)).toBeLessThan(200);
    boxes.push(note);
  }
  expect(boxes[1].y).toBeGreaterThanOrEqual(boxes[0].y + boxes[0].height);

  await page.setViewportSize(PHONE.viewport);
  await page.getByText('Let through as common knowledge').waitFor();
  await expectToFit(page);
});

test('a chart of running totals, read on Mondays, Wednesdays and Fridays, comes to what the channel says', async () => {
  const clock = testClock(iso(Date.now() - 15 * DAY));
  const devto = await devtoStandIn(clock);
  const it = await workspace({ settings: { channels: [devto.settings] } });
  const { run } = await inProcess(it.root, clock);
  expect((await run({ offline: true })).outcome).toBe('published');
  for (const [days, views] of [
    [2, 120],
    [2, 200],
    [3, 280],
    [2, 330],
    [2, 400],
    [3, 460],
  ]) {
    clock.pass(days * DAY);
    devto.articles[0].page_views_count = views;
    await run({ offline: true });
  }
  expect(it.records('blog/metrics.jsonl', 'reading').at(-1).counts.views).toBe(460);
  const { page } = await signIn(it);
  await page.goto('/domains/blog?days=30');
  await page.getByText('The figures, by day').click();
  await page.getByRole('img', { name: '460 views on devto, measured on 6 of 30 days' }).waitFor();
  const cells = await page.locator('.figures td:nth-child(2)').allTextContents();
  expect(cells.filter((cell) => cell !== 'missing')).toEqual(['60', '70', '50', '80', '80', '120']);
});

test('an edit is refused once the draft has been rejected in another tab', async () => {
  const it = await workspace(ASK);
  const [{ id }] = (await it.run()).posts;
  const { page } = await signIn(it);
  await openEditor(page, 'A faster', 'A quicker');
  const other = await page.context().newPage();
  await other.goto(`/posts/${id}`);
  await other.getByText('Reject…').click();
  await other.getByRole('button', { name: 'Reject the draft' }).click();
  await untilState(other, 'rejected');
  await page.getByRole('button', { name: 'Save and check' }).click();
  expect(await page.getByRole('alert').textContent()).toContain('has been rejected');
  expect(await page.getByRole('textbox').inputValue()).toContain('A quicker');
});

test('an edit that is saved with a double tap, and whose review fails, is shown and taken up', async () => {
  const it = await workspace({ ...ASK, files: { 'recovery-policy.md': policy('invalid-output | stop | |') } });
  await it.run();
  it.answers.reviewer = { output: { verdicts: [] } };
  const { page } = await signIn(it);
  await openEditor(page, 'A faster job queue', 'A faster job queue #queues');
  // A browser gives up on the first answer when the second tap comes, so the server gets the form twice.
  await page.route('**/edit', (route) => route.fetch({ maxRedirects: 0 }).then(() => route.continue()), { times: 1 });
  await page.getByRole('button', { name: 'Save and check' }).click();
  await page.getByText('Your change failed').waitFor();
  expect(await page.getByRole('region', { name: 'Your edit' }).textContent()).toContain('queue #queues');
  await page.getByRole('link', { name: 'Go on editing' }).click();
  expect(await page.getByRole('textbox').inputValue()).toContain('queue #queues');
  await page.getByRole('link', { name: 'Back to the draft' }).click();

  it.answers.reviewer = undefined;
  await page.getByRole('button', { name: 'Retry your change' }).click();
  await page.getByRole('heading', { name: '#queues' }).waitFor();
  expect(await page.getByText('edited by web').count()).toBe(1);
});

test('a run that is out of budget goes on under a raised one, and a cancelled one takes its subject along', async () => {
  const it = await workspace({ harness: { budget: { usd_per_run: 0.000001 } } });
  const { id, failure } = await it.run();
  expect(failure.class).toBe('budget');
  const { page } = await signIn(it);
  await page.goto(`/runs/${id}`);
  it.answers.reviewer = { output: { verdicts: [] } };
  it.write({ 'harness.yaml': stringify({ timezone: 'UTC', agent: it.agent }) });
  await page.getByRole('button', { name: 'Retry' }).click();
  await page.locator('.timeline .bad', { hasText: 'invalid-output, so stop' }).waitFor();
  await page.getByText('Cancel…').click();
  await page.getByText('are dropped: "Moving the job queue to PostgreSQL"').waitFor();
  await page.getByRole('button', { name: 'Cancel the run' }).click();
  await untilState(page, 'cancelled');
  await page.getByText('run cancelled by web').waitFor();
  it.answers.reviewer = undefined;
  expect([(await it.run()).outcome, it.list('out')]).toEqual(['skipped', []]);
});

test('a webhook that never answers shows its sends, and sending again in a paused domain says why it waits', async () => {
  const hook = await serve((_, response) => response.destroy());
  const it = await workspace({
    settings: { channels: [{ type: 'webhook', url: hook.url }] },
    files: { 'recovery-policy.md': policy('unknown-outcome | reconcile | 2 | 10ms') },
  });
  const [{ id }] = (await it.run('--offline')).posts;
  await it.cli('pause', 'blog');
  const { page } = await signIn(it);
  await page.goto(`/posts/${id}`);
  await page.getByText('sent 3 times').waitFor();
  await page.getByRole('button', { name: 'Send again' }).click();
  await page.getByText('blog is paused, so this waits').waitFor();
  expect(hook.requests).toHaveLength(3);
});

test('a domain whose daemon is dead is not healthy, and has no next run', async () => {
  const it = await workspace({ settings: { schedule: '0 7 29 2 *' } });
  const daemon = await startDaemon(it);
  daemon.child.kill('SIGKILL');
  await daemon.ended;
  const { page } = await signIn(it);
  for (const path of ['/', '/domains/blog']) {
    await page.goto(path);
    const text = await page.getByRole('main').textContent();
    expect(text).toContain('not until a daemon runs');
    expect(text).not.toContain('healthy');
  }
});

test.each([
  ['Overwrite…', 'Overwrite my edits', 'published', 'PostgreSQL.\n'],
  ['I took it down…', 'Mark it removed', 'unpublished', 'A postscript.\n'],
])('an update that stopped at an edit by hand is settled with %s', async (opener, button, state, ending) => {
  const it = await workspace({ files: { 'new.md': '# Queue migration\n\nThe job queue moved to PostgreSQL.\n' } });
  const { id } = (await it.run('--offline')).posts[0];
  const file = `out/${it.list('out')[0]}`;
  it.write({ [file]: `${it.read(file)}\nA postscript.\n` });
  await it.cli('update', id, 'new.md');
  const { page } = await signIn(it, PHONE);
  await page.goto(`/posts/${id}`);
  await page.getByText(opener).click();
  await expectToFit(page);
  await page.getByRole('button', { name: button }).click();
  await untilState(page, state);
  await eventually(() => expect(it.read(file).slice(-ending.length)).toBe(ending));
  await eventually(async () => expect(await it.json('status')).toMatchObject({ healthy: true }));
});
