import { expect, test } from 'vitest';
import { advance } from '../../core/engine/driver.ts';
import { workInForeground } from '../../core/engine/foreground.ts';
import { deliverNotices } from '../../core/notices/deliver.ts';
import { editPost } from '../../core/operator/actions/amend.ts';
import { approvePost } from '../../core/operator/actions/decide.ts';
import { followUp } from '../../core/operator/actions/follow-up.ts';
import { runDomain, startCycle } from '../../core/operator/actions/run.ts';
import { openPost } from '../../core/operator/views/post.ts';
import { workspaceJournal } from '../../core/recovery/runtime.ts';
import { domainJournal, loadDomain } from '../../core/workspace/domain.ts';
import { policy, strategy } from '../support/workspace.ts';
import { eventually, fastClock, rig } from './rig.ts';

/** A draft that awaits approval, as the chat shows it. */
async function withDraft(setup = {}) {
  const clock = fastClock();
  const all = await rig(clock, setup);
  const domain = await loadDomain(all.workspace, 'blog');
  const run = await runDomain(all.workspace, domain, { offline: true });
  await deliverNotices(all.workspace);
  return { ...all, clock, id: run.posts[0].id, draft: all.tg.messages[0], work: () => advance(all.workspace, domain) };
}

test('Approve records once however often it is pressed, wakes the domain, and tells how it ended', async () => {
  const { tg, first, draft, id, answerTo, records, list, work } = await withDraft();
  const asSent = structuredClone(draft);
  first.startBot();
  expect(draft.text).toContain('Median latency fell from 120 ms to 45 ms.');
  expect((await answerTo(() => tg.press(asSent, 'Approve'))).text).toContain(`Approved ${id}, "`);
  expect((await answerTo(() => tg.press(asSent, 'Approve'))).text).toBe(`${id} was approved already.`);
  expect([records(undefined, 'draft.approved'), first.woken, list('out')]).toMatchObject([
    [{ by: 'telegram:4242' }],
    ['blog'],
    [],
  ]);
  await eventually(() =>
    expect([tg.toasts[0], draft.buttons]).toEqual([expect.stringContaining(`Approved ${id}, "`), []]),
  );
  expect((await answerTo(work)).text).toMatch(new RegExp(`^blog: ".+", published\n.*${id} on folder: published`, 's'));
  expect(tg.violations).toEqual([]);
});

test.each(['--at 2031-05-06 09:00', '—at “2031-05-06 09:00”', '2031-05-06T09:00'])('/approve <id> %s', async (time) => {
  const { first, id, answerTo, records, list, work } = await withDraft();
  first.startBot();
  expect((await answerTo(`/approve ${id} at 09:00 but fix the title`)).text).toContain('Expected a time');
  expect((await answerTo(`/approve ${id} ${time}`)).text).toContain('It goes out at 2031-05-06 09:00 (UTC)');
  await work();
  expect([records(undefined, 'draft.approved'), list('out')]).toMatchObject([
    [{ time: '2031-05-06T09:00:00.000Z' }],
    [],
  ]);
});

test('neither an old button nor a command typed before an edit approves the new text', async () => {
  const { tg, first, workspace, clock, draft, id, answerTo, records, work } = await withDraft();
  tg.say(`/approve ${id}`);
  clock.pass(5000);
  const text = `${(await openPost(workspace, id)).asFile}\nIt is simpler now.\n`;
  await editPost(workspace, id, { name: 'draft.md', text }, { by: 'cli' });
  await work();
  await deliverNotices(workspace);
  expect((await answerTo(first.startBot)).text).toContain('has changed since you wrote that');
  expect((await answerTo(() => tg.press(draft, 'Approve'))).text).toContain('has changed since that version');
  expect((await answerTo(`/approve ${id} but fix the title`)).text).toContain('nothing was done');
  expect(records(undefined, 'draft.approved')).toEqual([]);
  const shown = await answerTo(`/show ${id.toUpperCase()}`);
  expect(shown.text).toContain('It is simpler now.');
  expect((await answerTo(() => tg.press(shown, 'Approve'))).text).toContain('Approved');
});

test('Reject takes effect at once, and a reply gives the reason', async () => {
  const { tg, first, draft, answerTo, records } = await withDraft();
  first.startBot();
  const question = await answerTo(() => tg.press(draft, 'Reject'));
  expect([question.sent.reply_markup, records(undefined, 'draft.rejected').length]).toMatchObject([
    { force_reply: true },
    1,
  ]);
  await answerTo(() => tg.say('Too dry.\n<b>Say why</b> 😀', { reply_to_message: { text: question.text } }));
  expect(records(undefined, 'draft.rejected').at(-1).reason).toBe('Too dry.\n<b>Say why</b> 😀');
});

test('/status, /note, /revise, /pause and /resume reach the operations of the command line', async () => {
  const { first, id, answerTo, records } = await withDraft();
  first.startBot();
  expect((await answerTo('/status')).text).toMatch(
    new RegExp(`Waiting for you:\n/show ${id} \\(blog, awaiting-approval\\).*Spent`, 's'),
  );
  await answerTo('/note Blog We moved it\non Friday.');
  expect(records(undefined, 'note.added')).toMatchObject([{ text: 'We moved it\non Friday.' }]);
  expect((await answerTo('/pause blog')).text).toMatch(/^Paused blog/);
  expect((await answerTo(`/revise ${id} Make it shorter`)).text).toMatch(/^Revising.*blog is paused/s);
  await answerTo('/resume');
  expect(
    records()
      .slice(-3)
      .map(({ type }) => type),
  ).toEqual(['domain.paused', 'run.started', 'domain.resumed']);
});

test('a run that the operator started and that fails is told of, and can be retried without its id', async () => {
  const { tg, first, workspace, answerTo, records } = await rig(fastClock(), {
    harness: { agent: { command: '/nowhere/claude' } },
    files: { 'domains/broken/strategy.md': strategy({ schedule: 'never ever' }) },
  });
  first.startBot();
  expect((await answerTo('/run')).text).toMatch(/^Running blog: r-\w+\.\n\nNot broken: .*strategy.md/s);
  const [{ run }] = records(undefined, 'run.started');
  await advance(workspace, await loadDomain(workspace, 'blog'));
  await eventually(() => expect(tg.messages).toHaveLength(3));
  expect(tg.texts()).toContainEqual(expect.stringContaining(`blog: run ${run}, failed`));
  expect(tg.messages.slice(1).map(({ buttons }) => buttons[0].callback_data)).toEqual(Array(2).fill(`retry:${run}`));
  expect((await answerTo(`/show ${run}`)).text).toContain('/nowhere/claude');
  expect((await answerTo('/retry')).text).toBe(`Retrying blog: ${run}.`);
  expect(records(undefined, 'run.retried')).toHaveLength(1);
});

test('a run that ends in a draft to decide on is told of by that draft alone', async () => {
  const { tg, first, workspace, answerTo, outbox } = await rig(fastClock());
  const domain = await loadDomain(workspace, 'blog');
  await startCycle(workspace, domain, { offline: true });
  first.startBot();
  await answerTo('/run');
  await advance(workspace, domain);
  await eventually(async () => {
    await deliverNotices(workspace);
    expect([(await workspaceJournal(workspace).read()).awaited, await outbox()]).toEqual([[], []]);
  });
  expect(tg.texts()).toEqual([expect.stringMatching(/^Running blog/), expect.stringMatching(/^blog: approve/)]);
});

test('a run whose draft is approved before its end is looked at adds no message of its own', async () => {
  const { first, open, answerTo, workspace: before } = await rig(fastClock());
  await startCycle(before, await loadDomain(before, 'blog'), { offline: true });
  first.startBot();
  await answerTo('/run');
  await first.close();
  const { workspace } = await open();
  const domain = await loadDomain(workspace, 'blog');
  await advance(workspace, domain);
  const [id] = Object.keys((await domainJournal(workspace, 'blog').read()).posts);
  await approvePost(workspace, id, { by: 'cli' });
  await advance(workspace, domain);
  const awaited = async () => (await workspaceJournal(workspace).read()).awaited.length;
  expect([await awaited(), await followUp(workspace), await awaited()]).toEqual([1, false, 0]);
});

test('/resolve settles a post of unknown outcome, and one look at the channel allows one send', async () => {
  const { tg, first, workspace, clock, id, answerTo, records, read } = await withDraft({
    settings: { channels: [{ type: 'command', command: 'echo sent >> sends; exit 1' }] },
    files: { 'recovery-policy.md': policy('unknown-outcome | reconcile | 1 | 10ms') },
  });
  const { domain } = await approvePost(workspace, id, { by: 'cli' });
  await workInForeground(workspace, domain, {});
  expect((await answerTo(() => deliverNotices(workspace))).text).toMatch(new RegExp(`Next: /resolve ${id}$`));
  first.startBot();
  expect((await answerTo('/help')).text).toContain('/resolve <post> [published|absent|drop|removed|overwrite]');
  for (const unclear of ['', 'absent I think', 'published javascript:alert(1)'])
    expect((await answerTo(`/resolve ${id} ${unclear}`)).text).toContain(`/resolve ${id} drop: give up`);

  const date = Math.floor(clock.now() / 1000);
  expect((await answerTo(`/resolve ${id} —absent`)).text).toContain(`Sending again: ${id}, "`);
  await workInForeground(workspace, domain, {});
  tg.say(`/resolve ${id} absent`, { date });
  await eventually(() => expect(tg.texts().join()).toContain('again since you wrote that'));
  tg.say(`/resolve ${id} Published https://example.com/a`);
  await eventually(() => expect(tg.texts().join()).toContain(`Recorded as published: ${id}, "`));
  expect(records(undefined, 'post.delivered')).toMatchObject([{ receipt: { url: 'https://example.com/a' } }]);
  expect([read('sends'), records(undefined, 'post.absent').length]).toEqual(['sent\nsent\n', 1]);
});

test('what makes no sense gets an answer that says why, and changes nothing', async () => {
  const { tg, first, answerTo, records } = await rig(fastClock());
  first.startBot();
  const answers = {
    '/aprove p-1': /There is no \/aprove.*approve/,
    '/approve': /Usage: \/approve <id>/,
    '/note blog': /Usage: \/note <domain> <text>/,
    '/reject p-00000000': /There is no post/,
    '/revert e-00000000': /There is no proposal/,
    '/pause blog ../blgo': /There is no domain/,
    '/retry': /nothing|No incident/,
    '/constructor': /There is no/,
    hello: /^Commands.*\/revise <post> <instruction>/s,
    [`/show ${'😀'.repeat(2000)}`]: /There is no post/,
  };
  for (const [command, answer] of Object.entries(answers)) expect((await answerTo(command)).text).toMatch(answer);
  expect([records(), tg.violations]).toEqual([[], []]);
});
