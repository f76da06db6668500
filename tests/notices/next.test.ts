import { expect, test } from 'vitest';
import type { NextAction } from '../../core/model/next-action.ts';
import { deliverNotices } from '../../core/notices/deliver.ts';
import { inChat } from '../../core/notices/telegram/commands.ts';
import { inTerminal } from '../../core/notices/wording/next.ts';
import { testClock } from '../support/in-process.ts';
import { serve } from '../support/server.ts';
import { queue, rig } from '../telegram/rig.ts';

const on = (id: string | undefined, ...actions: NextAction['action'][]) => actions.map((action) => ({ action, id }));

test.each([
  ['harness-ops retry r-1', '/retry r-1', on('r-1', 'retry')],
  ['harness-ops resolve p-1 --help', '/resolve p-1', on('p-1', 'resolve')],
  ['harness-ops status', '/status', on(undefined, 'status')],
  ['harness-ops approve p-1 (or reject)', '/approve p-1 or /reject p-1', on('p-1', 'approve', 'reject')],
  [
    'harness-ops edit p-1 (or waive, or reject)',
    '/revise p-1 <instruction> or /reject p-1 (in a terminal: harness-ops edit p-1 or harness-ops waive p-1)',
    on('p-1', 'edit', 'waive', 'reject'),
  ],
  ['harness-ops doctor blog', 'harness-ops doctor blog', on('blog', 'doctor')],
])('what a terminal shows as "%s" reads "%s" in the chat', (advice, typed, next) => {
  expect([inTerminal(next), inChat(next)]).toEqual([advice, typed]);
});

test('a notice that 0.1.0 queued, with its advice in its text, arrives whole and with its buttons', async () => {
  const { tg, workspace } = await rig(testClock());
  const body = 'harness-ops stopped before its turn.\n\nNext: harness-ops approve p-1 (or reject)';
  await queue(workspace, {
    level: 'decision',
    title: 'Approve?',
    body,
    buttons: [{ action: 'approve', id: 'p-1', version: 'abc' }],
  });
  await deliverNotices(workspace);
  expect(tg.messages).toMatchObject([{ text: `Approve?\n\n${body}`, buttons: [{ callback_data: 'approve:p-1:abc' }] }]);
});

test("Telegram gets a command that a tap copies with its id, while the draft and Slack's copy are untouched", async () => {
  const slack = await serve((_, response) => response.end('ok'));
  const { tg, workspace } = await rig(testClock(), { harness: { slack_url: slack.url } });
  const draft = 'A notice 😀 ends so:\nNext: harness-ops retry r-1\n\n';
  await queue(workspace, {
    level: 'decision',
    title: 'Approve?',
    body: draft.slice(0, -1),
    next: on('p-1', 'approve'),
  });
  await deliverNotices(workspace);
  const [{ text, sent }] = tg.messages;
  expect(text).toBe(`Approve?\n\n${draft}Next: /approve p-1`);
  expect(sent.entities).toMatchObject([{ type: 'bold' }, { type: 'code', offset: text.indexOf('/'), length: 12 }]);
  expect(slack.requests[0].body).toContain('Next: harness-ops approve p-1');
});
