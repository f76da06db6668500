import { mkdirSync, renameSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../core/io/clock.ts';
import { deliverNotices, sendDirectly } from '../../core/notices/deliver.ts';
import { causeOf, reportTroubles } from '../../core/notices/incidents.ts';
import { runDomain } from '../../core/operator/actions/run.ts';
import { statusOf } from '../../core/operator/views/status.ts';
import { loadDomain } from '../../core/workspace/domain.ts';
import { testClock } from '../support/in-process.ts';
import { serve } from '../support/server.ts';
import { BOT_TOKEN, GROUP } from '../support/services/operator-chat.ts';
import { policy } from '../support/workspace.ts';
import { eventually, queue, rig } from '../telegram/rig.ts';

const LONG = Array.from({ length: 340 }, (_, index) => `Paragraph ${index} says 😀 _ * [ < and more.`).join('\n\n');
const PNG = Buffer.from('89504e470d0a1a0a00ff', 'hex');

function trouble(message: string, run = 'r-3n8w5c1d') {
  const failure = { class: 'unknown', message } as const;
  const next = `harness-ops retry ${run}`;
  return { cause: causeOf(failure), domain: 'blog', step: 'draft', failure, did: 'Stopped it.', next, retry: run };
}

test('200 equal failures, across a restart, are one notice, and one more when it recovers', async () => {
  const { tg, first, open } = await rig(testClock());
  let { workspace } = first;
  for (let run = 0; run < 200; run++) {
    if (run === 100) ({ workspace } = await first.close().then(open));
    await reportTroubles(workspace, 'blog', [trouble(`It broke after ${run} ms.`, `r-${run}`)]);
    await deliverNotices(workspace);
  }
  await reportTroubles(workspace, 'blog', []);
  await deliverNotices(workspace);
  expect(tg.texts()).toEqual([expect.stringMatching(/^blog: draft failed/), expect.stringMatching(/^Recovered/)]);
});

test('a step that fails once and then succeeds sends nothing', async () => {
  const hook = await serve((_, response) => response.writeHead(hook.requests.length === 1 ? 429 : 200).end());
  const { tg, workspace } = await rig(testClock(), {
    settings: { approval: 'auto', channels: [{ type: 'webhook', url: hook.url, secret: 'a-secret-for-the-hook' }] },
    files: { 'recovery-policy.md': policy('rate-limit | retry | 2 | 10ms') },
  });
  const run = await runDomain(workspace, await loadDomain(workspace, 'blog'), { offline: true });
  await deliverNotices(workspace);
  expect([run.outcome, hook.requests.length, tg.calls]).toEqual(['published', 2, []]);
});

test('a 20,000-character error with emoji and unbalanced markup arrives in one message, with its button', async () => {
  const { tg, workspace } = await rig(testClock());
  await reportTroubles(workspace, 'blog', [trouble('😀_*[<'.repeat(3334))]);
  await deliverNotices(workspace);
  expect(tg.violations).toEqual([]);
  expect(tg.messages).toMatchObject([{ buttons: [{ text: 'Retry', callback_data: 'retry:r-3n8w5c1d' }] }]);
  expect(tg.texts()[0]).toMatch(/^blog: draft failed \(unknown\)\n\n😀_\*\[<.*Stopped it.\nNext: \/retry r-3n8w5c1d$/s);
});

test('a long draft cut off by an outage goes on from the part that it reached, and Slack gets nothing twice', async () => {
  const slack = await serve((_, response) => response.end('ok'));
  const { tg, workspace, open, outbox } = await rig(testClock(), { harness: { slack_url: slack.url } });
  await queue(workspace, {
    level: 'decision',
    title: 'Approve?',
    body: LONG,
    buttons: [{ action: 'approve', id: 'p-1' }],
  });
  tg.fault = () => (tg.messages.length === 2 ? 'drop' : undefined);
  await deliverNotices(workspace);
  expect([tg.messages.length, slack.requests.length]).toEqual([2, 4]);
  tg.fault = () => undefined;
  await deliverNotices((await open()).workspace);
  expect(
    tg
      .texts()
      .map((text) => text.replace(/^Approve\? \(\d\/\d\)\n\n/, ''))
      .join('\n\n'),
  ).toBe(LONG);
  expect(tg.messages.map(({ buttons }) => buttons.length)).toEqual([0, 0, 0, 1]);
  expect([slack.requests.length, tg.violations, await outbox()]).toEqual([4, [], []]);
});

test('images arrive above the draft, and one that Telegram cannot show does not hold it up', async () => {
  const { tg, workspace } = await rig(testClock());
  const put = (content: string | Buffer) => workspace.store.artifacts('blog').put(content);
  const images = [
    { name: '表紙 "1".png', hash: await put(PNG) },
    { name: 'chart.svg', hash: await put('<svg/>') },
    { name: 'broken.jpg', hash: await put('not a picture') },
    { name: 'gone.png', hash: '0'.repeat(64) },
  ];
  await queue(workspace, { level: 'decision', domain: 'blog', title: 'Approve?', images });
  await deliverNotices(workspace);
  expect(tg.messages.map(({ file }) => file?.as)).toEqual(['photo', 'document', 'document', undefined, undefined]);
  expect(tg.messages[0].file.bytes).toEqual(PNG);
  expect(tg.texts().slice(3)).toEqual([expect.stringContaining('gone.png cannot be shown'), 'Approve?']);
});

test('in a short outage it backs off, logs once and without the token, and loses nothing', async () => {
  const clock = testClock();
  const { tg, workspace, logged, read } = await rig(clock);
  tg.fault = () => 'proxy';
  await queue(workspace, { title: 'one' }, { title: 'two' });
  for (let waited = 0; waited < 20 * MINUTE; waited += 10 * SECOND) {
    await deliverNotices(workspace);
    clock.pass(10 * SECOND);
  }
  expect(tg.calls.length).toBeLessThan(30);
  expect(logged).toMatchObject([{ level: 'warn', msg: expect.stringContaining('502') }]);
  expect((await statusOf(workspace)).incidents).toEqual([]);
  tg.fault = () => undefined;
  clock.pass(MINUTE);
  await deliverNotices(workspace);
  expect(tg.texts()).toEqual(['one', 'two']);
  expect(JSON.stringify(logged) + read('data/journal.jsonl')).not.toContain(BOT_TOKEN.slice(8));
});

test("a group's limits are kept over a backlog, and across processes", async () => {
  const { tg, workspace, open } = await rig(testClock(), { chat: GROUP });
  const titles = Array.from({ length: 25 }, (_, index) => `notice ${index}`);
  await queue(workspace, ...titles.slice(0, 19).map((title) => ({ title })));
  await deliverNotices(workspace);
  await queue(workspace, ...titles.slice(19).map((title) => ({ title })));
  await deliverNotices((await open()).workspace);
  expect([tg.texts(), tg.violations]).toEqual([titles, []]);
});

test('a short retry_after is waited out, and a long one binds the next process too', async () => {
  const clock = testClock();
  const { tg, workspace, open } = await rig(clock);
  const waits = [2, 0, 90];
  tg.fault = () => {
    const retry_after = waits.shift();
    return retry_after ? { error_code: 429, description: 'Too Many Requests', parameters: { retry_after } } : undefined;
  };
  await queue(workspace, { title: 'one' }, { title: 'two' });
  await deliverNotices(workspace);
  clock.pass(MINUTE);
  await deliverNotices((await open()).workspace);
  expect([tg.texts(), tg.calls.length]).toEqual([['one'], 3]);
  clock.pass(30 * SECOND);
  await deliverNotices(workspace);
  expect(tg.texts()).toEqual(['one', 'two']);
});

test('a notice that is refused for good blocks nothing, leaves no button under half a draft, and is told of', async () => {
  const { tg, workspace, outbox } = await rig(testClock());
  tg.fault = (_, { text }) =>
    text.includes('(2/4)') ? { error_code: 400, description: 'Bad Request: no' } : undefined;
  await queue(
    workspace,
    { level: 'decision', title: 'Approve?', body: LONG, buttons: [{ action: 'approve', id: 'p-1' }] },
    { title: 'next' },
  );
  await deliverNotices(workspace);
  expect(tg.texts().slice(1)).toEqual([
    'next',
    expect.stringMatching(/could not be delivered.*Approve\?.*Bad Request: no/s),
  ]);
  expect([tg.messages.flatMap(({ buttons }) => buttons), await outbox()]).toEqual([[], []]);
});

test.each([
  ['chat', { chat_id: 1 }, /chat not found/],
  ['token', { token: '1:a-token-that-was-revoked' }, /401/],
])('a wrong %s loses no notice, and is an incident until it is mended', async (_, telegram, message) => {
  const { tg, workspace, outbox } = await rig(testClock(), { telegram });
  await queue(workspace, { title: 'one' });
  await deliverNotices(workspace);
  expect((await statusOf(workspace)).incidents).toMatchObject([
    { step: 'telegram', message: expect.stringMatching(message) },
  ]);
  await deliverNotices({ ...workspace, settings: { ...workspace.settings, telegram: { users: [], ...tg.settings } } });
  expect([tg.texts()[0], (await statusOf(workspace)).incidents, await outbox()]).toEqual(['one', [], []]);
});

test('what a command queues while another process delivers is sent by that one, once', async () => {
  const { tg, workspace, open, outbox } = await rig(testClock());
  const other = (await open()).workspace;
  const gate = await serve(async ({ body }, response) => {
    if (JSON.parse(body).text === 'one') await eventually(() => expect(tg.messages.length).toBe(2));
    response.end('ok');
  });
  const withSlack = (it: typeof other) => ({ ...it, settings: { ...it.settings, slack_url: gate.url } });
  await queue(workspace, { title: 'one' });
  const delivering = deliverNotices(withSlack(workspace));
  await eventually(() => expect([gate.requests.length, tg.messages.length]).toEqual([1, 1]));
  await queue(other, { title: 'two' });
  await deliverNotices(withSlack(other));
  await delivering;
  expect(gate.requests.map(({ body }) => JSON.parse(body).text)).toEqual(['one', 'two']);
  expect([tg.texts(), await outbox()]).toEqual([['one', 'two'], []]);
});

test('a notice pings nobody in Slack, and an answer does not go there', async () => {
  const slack = await serve((_, response) => response.end('ok'));
  const { workspace } = await rig(testClock(), { harness: { slack_url: slack.url } });
  const body = '<!channel> <@U123> & @here /@all @ana *b* a@example.com https://example.com/@ana';
  await queue(workspace, { title: 'T', body }, { level: 'answer', title: 'Healthy.' });
  await deliverNotices(workspace);
  const text =
    'T\n\n&lt;!channel&gt; &lt;@\u200bU123&gt; &amp; @\u200bhere /@\u200ball @\u200bana *b* a@example.com https://example.com/@ana';
  expect(slack.requests.map(({ body }) => JSON.parse(body))).toMatchObject([{ text, mrkdwn: false }]);
});

test.each([
  ['user_not_found', true],
  ['invalid_payload', false],
])("after Slack's 400 %s, whether the notice is kept is %s", async (error, isKept) => {
  const slack = await serve((_, response) => response.writeHead(400).end(error));
  const { workspace, outbox } = await rig(testClock(), { harness: { slack_url: slack.url, telegram: undefined } });
  await queue(workspace, { title: 'Keep me' });
  await deliverNotices(workspace);
  expect(JSON.stringify(await outbox()).includes('"title":"Keep me"')).toBe(isKept);
});

test('with nowhere to send them, notices go to the log and do not pile up', async () => {
  const { workspace, logged, outbox } = await rig(testClock(), { telegram: { chat_id: undefined } });
  await reportTroubles(workspace, 'blog', [trouble('It broke.')]);
  await deliverNotices(workspace);
  expect(logged).toMatchObject([
    { level: 'warn', domain: 'blog', detail: expect.stringContaining('Next: harness-ops retry') },
  ]);
  expect(await outbox()).toEqual([]);
});

test('a direct notice needs no store, and says whether it arrived', async () => {
  const clock = testClock();
  const { tg, workspace, list } = await rig(clock);
  const notice = { level: 'info', title: 'The database is down', body: LONG } as const;
  expect(await sendDirectly(workspace.settings, notice, clock)).toBe(true);
  expect([tg.messages.length, tg.violations, list('data')]).toEqual([4, [], []]);
  tg.fault = () => 'drop';
  expect(await sendDirectly(workspace.settings, notice, clock)).toBe(false);
});

test('a message that arrives while the journal cannot be written is not sent over and over', async () => {
  const { tg, workspace, root, outbox } = await rig(testClock());
  const [journal, aside] = ['journal.jsonl', 'aside'].map((name) => join(root, 'data', name));
  await queue(workspace, { title: 'one' });
  tg.fault = () => {
    renameSync(journal, aside);
    mkdirSync(journal);
    tg.fault = () => undefined;
  };
  await expect(deliverNotices(workspace)).rejects.toMatchObject({ class: 'storage' });
  rmdirSync(journal);
  renameSync(aside, journal);
  await deliverNotices(workspace);
  expect([tg.texts(), await outbox()]).toEqual([['one'], []]);
});
