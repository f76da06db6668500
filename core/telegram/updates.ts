import * as z from 'zod';
import { addressesIn } from '../content/addresses.ts';
import { iso, SECOND } from '../io/clock.ts';
import { redact } from '../io/secrets.ts';
import type { Asked, Stranger } from '../model/updates.ts';
import { withoutMiddle } from '../notices/parts.ts';
import type { TelegramSettings } from '../notices/telegram/api.ts';
import { readButton } from '../notices/telegram/buttons.ts';

export const UPDATE_KINDS = ['message', 'callback_query'] as const;

const User = z.object({ id: z.int(), first_name: z.string().optional(), username: z.string().optional() });
const Chat = z.object({ id: z.int(), type: z.string().optional(), title: z.string().optional() });

const Message = z.object({
  chat: Chat,
  from: User.optional(),
  /** Set when a person writes as the group or as a channel. `from` is then a bot that all such people share. */
  sender_chat: Chat.optional(),
  message_thread_id: z.int().optional(),
  is_topic_message: z.boolean().optional(),
  date: z.int().min(0).max(1e10).optional().catch(undefined),
  text: z.string().optional(),
  /** One with a `url` is a link behind some of the words. */
  entities: z.array(z.object({ url: z.string().optional() })).optional(),
  forward_origin: z.unknown().optional(),
  reply_to_message: z.object({ text: z.string().optional() }).optional(),
});

const Press = z.object({
  id: z.coerce.string(),
  from: User,
  data: z.string().default(''),
  message: z.object({ message_id: z.int().optional(), chat: Chat }),
});

/** An update of an unknown shape still has its number, so that it can be acknowledged and never blocks the next. */
export const Update = z.object({
  update_id: z.int(),
  message: Message.optional().catch(undefined),
  callback_query: Press.optional().catch(undefined),
});
export type Update = z.infer<typeof Update>;

interface Sender extends Stranger {
  inGroup: boolean;
}

export function senderOf({ message, callback_query: press }: Update): Sender | undefined {
  const chat = message?.chat ?? press?.message.chat;
  const from = message?.sender_chat ? undefined : (message?.from ?? press?.from);
  if (!chat) return undefined;
  // Anyone can write to a bot under any name, and `doctor` prints it on a terminal.
  const name = [from?.first_name ?? from?.username, chat.title].filter(Boolean).join(' in ').replace(/\p{C}/gu, '');
  const inGroup = chat.id < 0 || (chat.type ?? 'private') !== 'private';
  return { chat: chat.id, user: from?.id, name: withoutMiddle(name, 80), inGroup };
}

export function mayAct({ chat_id, users }: TelegramSettings, { chat, user, inGroup }: Sender): boolean {
  return chat === chat_id && user !== undefined && (!inGroup || users.includes(user));
}

/** The first line of the answer to a rejection. A reply to a message that begins so is taken as the reason. */
export function rejectedLine(id: string, name?: string): string {
  return name ? `Rejected ${id}, ${name}.` : `Rejected ${id}.`;
}

const REJECTED_LINE = /^Rejected ([a-z]-\w+)[.,]/;

/**
 * What an update asks for, if anything, and the bot that it names. In a private chat, a message with a link is taken as
 * /topic, and any other as /help.
 */
export function requestOf(
  { message, callback_query }: Update,
  { inGroup }: Sender,
): (Omit<Asked, 'update' | 'by'> & { bot?: string }) | undefined {
  const button = callback_query && readButton(callback_query.data);
  if (button) return { command: button.action, text: button.id, version: button.version, editions: button.editions };
  if (!message) return undefined;
  // What is forwarded is someone else's words.
  const said = message.forward_origin ? '' : (message.text ?? '').trim();
  const written_at = message.date ? iso(message.date * SECOND) : undefined;
  const [, command, bot, text = ''] = /^\/(\w+)(?:@(\w+))?(?:\s+(.*))?$/s.exec(said) ?? [];
  // A request is stored, so a link's secret goes first.
  const withLinks = (words: string) =>
    redact([words, ...(message.entities ?? []).flatMap(({ url }) => url ?? [])].join(' '));
  if (command?.toLowerCase() === 'topic') return { command: 'topic', text: withLinks(text), bot, written_at };
  if (command) return { command: command.toLowerCase(), text, bot, written_at };
  const rejected = REJECTED_LINE.exec(message.reply_to_message?.text ?? '')?.[1];
  if (rejected && said) return { command: 'reject', text: `${rejected} ${said}`, written_at };
  if (inGroup) return undefined;
  const hasLink = said && addressesIn(withLinks(said)).length > 0;
  return hasLink ? { command: 'topic', text: withLinks(said), written_at } : { command: 'help', text: '' };
}
