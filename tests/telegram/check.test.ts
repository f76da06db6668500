import { expect, test } from 'vitest';
import { checkNotices } from '../../core/telegram/check.ts';
import { serve } from '../support/server.ts';
import { GROUP } from '../support/services/operator-chat.ts';
import { eventually, fastClock, rig } from './rig.ts';

test('a test goes to Telegram and to Slack, and a dead webhook is named without its address', async () => {
  const slack = await serve((_, response) =>
    response.writeHead(slack.requests.length === 1 ? 200 : 404).end('no_service'),
  );
  const { tg, workspace } = await rig(fastClock(), { harness: { slack_url: `${slack.url}/services/T0/B0/s3cr3t` } });
  expect((await checkNotices(workspace)).map(({ ok }) => ok)).toEqual([true, true, true]);
  const again = await checkNotices(workspace);
  expect(again).toMatchObject([
    { ok: true },
    { ok: true },
    { name: 'slack', ok: false, fix: expect.stringContaining('slack_url') },
  ]);
  expect(JSON.stringify(again)).not.toContain('s3cr3t');
  expect(tg.messages).toHaveLength(2);
});

test('a wrong token is named as that, and not repeated', async () => {
  const checks = await checkNotices((await rig(fastClock(), { telegram: { token: '1:not-the-right-one' } })).workspace);
  expect(checks).toMatchObject([{ name: 'telegram token', ok: false, fix: expect.stringContaining('@BotFather') }]);
  expect(JSON.stringify(checks)).not.toContain('not-the-right-one');
});

test('with no chat_id it shows who has written, and leaves their messages unread', async () => {
  const { tg, workspace } = await rig(fastClock(), { telegram: { chat_id: undefined } });
  expect((await checkNotices(workspace))[1]).toMatchObject({
    ok: false,
    fix: expect.stringContaining('/start to @Ops_bot'),
  });
  tg.say('/start');
  expect((await checkNotices(workspace))[1].fix).toContain('4242 (Operator)');
  expect(tg.updates).toHaveLength(1);
});

test("with a wrong chat_id under a daemon it finds the right one without cutting off the daemon's poll", async () => {
  const { tg, first, open, records } = await rig(fastClock(), { telegram: { chat_id: 1 } });
  first.startBot();
  tg.say('/start');
  await eventually(() => expect([records('journal.jsonl', 'update.ignored').length, tg.isPolled()]).toEqual([1, true]));
  const [, chat] = await checkNotices((await open()).workspace);
  expect(chat).toMatchObject({
    ok: false,
    detail: expect.stringContaining('chat not found'),
    fix: expect.stringContaining('4242'),
  });
  expect(tg.violations).toEqual([]);
});

test('a webhook, and a group in which nobody may act, are found', async () => {
  const { tg, workspace } = await rig(fastClock(), { chat: GROUP, telegram: { users: [] } });
  tg.say('/help');
  expect((await checkNotices(workspace)).at(-1)).toMatchObject({
    name: 'telegram users',
    ok: false,
    fix: expect.stringContaining('4242'),
  });
  tg.webhook = 'https://example.com/hook';
  expect(await checkNotices(workspace)).toContainEqual(
    expect.objectContaining({ name: 'telegram commands', ok: false }),
  );
});
