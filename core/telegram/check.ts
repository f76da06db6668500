import * as z from 'zod';
import { SECOND } from '../io/clock.ts';
import { classify } from '../io/failure.ts';
import type { Stranger } from '../model/updates.ts';
import { sendWhole } from '../notices/deliver.ts';
import type { Destination } from '../notices/destinations/destination.ts';
import { destinationsOf } from '../notices/destinations/registry.ts';
import { callTelegram, type TelegramSettings } from '../notices/telegram/api.ts';
import { asReader, knownStrangers } from '../operator/actions/inbox.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { senderOf, Update } from './updates.ts';

interface NoticeCheck {
  name: string;
  ok: boolean;
  detail: string;
  fix?: string;
}

/** Sends a test to each destination. For Telegram it also checks the token, and helps to find the chat's id. */
export async function checkNotices(workspace: Workspace): Promise<NoticeCheck[]> {
  const { telegram } = workspace.settings;
  const destinations = destinationsOf(workspace.settings);
  const chat = destinations.find(({ name }) => name === 'telegram');
  const checks = telegram ? await checkTelegram(workspace, telegram, chat) : [];
  for (const other of destinations.filter((it) => it !== chat))
    checks.push(await sendTest(workspace, other.name, other));
  const detail = 'Neither telegram nor slack_url is set, so incidents show only in status and the log.';
  return checks.length > 0 ? checks : [{ name: 'notices', ok: true, detail }];
}

async function checkTelegram(
  workspace: Workspace,
  settings: TelegramSettings,
  chat?: Destination,
): Promise<NoticeCheck[]> {
  const terms = { clock: workspace.clock, timeout: 10 * SECOND, signal: workspace.signal };
  let bot: string;
  try {
    bot = `@${(await callTelegram(settings, terms, (api) => api.getMe())).username}`;
  } catch (error) {
    return [failed('telegram token', error)];
  }
  const checks: NoticeCheck[] = [{ name: 'telegram token', ok: true, detail: `It is the token of ${bot}.` }];
  const webhook = await callTelegram(settings, terms, (api) => api.getWebhookInfo()).catch(() => undefined);
  if (webhook?.url) {
    const fix = "Give harness-ops a bot of its own, or remove the webhook with the Bot API's deleteWebhook.";
    checks.push({ name: 'telegram commands', ok: false, detail: `${bot} has a webhook, so it cannot be polled.`, fix });
  }
  // With no offset, a poll acknowledges nothing.
  const peek = () => callTelegram(settings, terms, (api) => api.getUpdates({ timeout: 0 }));
  const name = 'telegram chat';
  const test = chat
    ? await sendTest(workspace, name, chat)
    : { name, ok: false, detail: 'telegram.chat_id is not set.' };
  if (!test.ok) return [...checks, { ...test, fix: chatFix(await whoWrote(workspace, peek), settings, bot, test.fix) }];
  if ((settings.chat_id ?? 0) > 0 || settings.users.length > 0) return [...checks, test];
  const members = (await whoWrote(workspace, peek)).filter(({ chat, user }) => user && chat === settings.chat_id);
  const seen = members.map(({ user, name }) => `${user} (${name})`).join(', ');
  const fix = seen
    ? `List those who may act in telegram.users. These have written there: ${seen}.`
    : `Send /help${bot} in the group and run doctor again, to see the ids for telegram.users.`;
  return [...checks, test, { name: 'telegram users', ok: false, detail: 'Nobody in the group may act.', fix }];
}

async function sendTest({ clock }: Workspace, name: string, destination: Destination): Promise<NoticeCheck> {
  const test = { level: 'info', title: 'A test from harness-ops doctor', body: 'Notices will arrive here.' } as const;
  const send = () => sendWhole(destination, test, clock);
  try {
    await send().catch(async (error: unknown) => {
      // The daemon may have sent a notice in this very second.
      const wait = (classify(error).retryAt ?? Infinity) - clock.now();
      if (wait > 5 * SECOND) throw error;
      await clock.sleep(wait);
      await send();
    });
    return { name, ok: true, detail: 'A test was sent.' };
  } catch (error) {
    return failed(name, error);
  }
}

/** Senders that a daemon has ignored, and those of unread messages. It polls only if no daemon does, which it would cut off. */
async function whoWrote(workspace: Workspace, peek: () => Promise<unknown>): Promise<Stranger[]> {
  const strangers = await knownStrangers(workspace);
  const waiting = await asReader(workspace, () => peek().catch(() => []));
  const senders = (z.array(Update).safeParse(waiting).data ?? []).flatMap((update) => senderOf(update) ?? []);
  return [...new Map([...strangers, ...senders].map((it) => [`${it.chat} ${it.user}`, it])).values()].slice(-10);
}

function chatFix(writers: Stranger[], { chat_id }: TelegramSettings, bot: string, known?: string): string {
  const others = writers.filter(({ chat }) => chat !== chat_id);
  const list = others
    .map(({ chat, user, name }) => `${chat} (${name}${chat < 0 && user ? `, user ${user}` : ''})`)
    .join(', ');
  const help = list
    ? `These chats have written to ${bot}: ${list}. Set telegram.chat_id to yours.`
    : `To find the chat's id, send /start to ${bot} (in a group, /start${bot}) and run doctor again.`;
  return known ? `${known} ${help}` : help;
}

function failed(name: string, error: unknown): NoticeCheck {
  const { message, fix } = classify(error);
  return { name, ok: false, detail: message, fix };
}
