import TelegramServer from 'telegram-test-api';
import { expect, onTestFinished, test } from 'vitest';
import { runDomain } from '../../core/operator/run.ts';
import { deliverNotices } from '../../core/telegram/deliver.ts';
import { loadDomain } from '../../core/workspace/domain.ts';
import { listen } from '../support/server.ts';
import { BOT_TOKEN } from '../support/services/operator-chat.ts';
import { eventually, fastClock, rig } from './rig.ts';

test("a command and a button work against telegram-test-api, which is not this project's reading of the API", async () => {
  // It takes port 0 to mean 9000, so a free one is found first.
  const probe = await listen(() => {});
  await probe.close();
  const server = new TelegramServer({ host: '127.0.0.1', port: Number(new URL(probe.url).port) });
  await server.start();
  onTestFinished(async () => void (await server.stop()));
  const client = server.getClient(BOT_TOKEN, { chatId: 4242, userId: 4242 });
  const sent = () => server.storage.botMessages.map(({ message }) => message);

  const { first, workspace, records } = await rig(fastClock(), { telegram: { api_root: probe.url } });
  await runDomain(workspace, await loadDomain(workspace, 'blog'), { offline: true });
  await deliverNotices(workspace);
  first.startBot();
  await client.sendCommand(client.makeCommand('/status'));
  await eventually(() => expect(sent()[1]?.text).toContain('Waiting for you'));
  await client.sendCallback(client.makeCallbackQuery(sent()[0].reply_markup.inline_keyboard[0][0].callback_data));
  await eventually(() => expect(sent()[2]?.text).toMatch(/^Approved/));
  expect(records(undefined, 'draft.approved')).toMatchObject([{ by: 'telegram:4242' }]);
});
