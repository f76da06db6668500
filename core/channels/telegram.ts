import * as z from 'zod';
import { baseUrl, secret } from '../config/values.ts';
import { SECOND } from '../io/clock.ts';
import { Failure } from '../io/failure.ts';
import type { Reply } from '../io/http.ts';
import { parseJson } from '../io/json.ts';
import { threadOf } from '../io/telegram.ts';
import type { Attempt, Channel, ChannelContext, Outgoing, Receipt } from './channel.ts';
import { EditedByHand } from './edited.ts';
import { Api, type Meaning, says, tolerate } from './hosted/api.ts';
import { COVER_LIMITS, Cover, coverOf, readCover } from './hosted/cover.ts';
import { multipart } from './hosted/multipart.ts';
import { shortText } from './hosted/short-text.ts';
import { channelSettings } from './settings.ts';

export const telegramSettings = z.strictObject({
  type: z.literal('telegram').describe('Short posts in a Telegram channel or group.'),
  ...channelSettings,
  token: secret.describe("The bot's token, from @BotFather."),
  chat_id: z
    .union([z.int(), z.string().regex(/^(@\w+|-?\d+)$/)], { error: 'expected a chat\'s number, or "@name" in quotes' })
    .describe("The chat's number, or a public channel's @name."),
  message_thread_id: z.int().positive().optional().describe('In a group with topics, the topic to post in.'),
  base_url: baseUrl.default('https://api.telegram.org').describe('The root of the Bot API.'),
});
type Settings = z.infer<typeof telegramSettings>;

/** With no `parse_mode`, nothing in the text is markup. */
const Payload = z.object({
  text: z.string(),
  entities: z.array(z.object({ type: z.literal('text_link'), offset: z.int(), length: z.int(), url: z.string() })),
  link_preview_options: z.object({ url: z.string() }).optional(),
  cover: Cover.optional(),
});
type Payload = z.infer<typeof Payload>;

/** The Bot API has no idempotency key and cannot read a chat back, so only the operator can settle a lost reply. */
export function telegramChannel(settings: Settings, { clock }: ChannelContext): Channel<Payload> {
  const { base_url, token, chat_id } = settings;
  const message_thread_id = threadOf(settings);
  const api = new Api({
    name: 'Telegram',
    base: `${base_url}/bot${token}/`,
    fix: "Get the bot's token from @BotFather and set it as the channel's `token`.",
    clock,
    gaps: { write: SECOND },
    interpret: (reply) => interpret(reply, clock.now()),
  });

  return {
    format: 'short',
    limits: [{ field: 'body', max: 4096, unit: 'characters', count: ({ text }) => text.length }],
    imageLimits: COVER_LIMITS,
    account: [base_url, token, String(chat_id)],
    metrics: [],
    payload: Payload,
    preview: ({ text, entities, cover }) => ({
      text,
      cover: cover && text.length <= LONGEST_CAPTION,
      fields: { Links: entities.map(({ url }) => url).join('\n') },
    }),
    render: (post) => render(post, settings),

    async publish({ cover, ...message }, attempt) {
      const where = { chat_id, message_thread_id };
      if (!cover || message.text.length > LONGEST_CAPTION)
        return receipt(await api.commit('POST', 'sendMessage', Message, { json: { ...where, ...message } }));
      const form = multipart({ ...where, ...captionOf(message) }, { photo: await readCover(cover, attempt) });
      return { ...receipt(await api.commit('POST', 'sendPhoto', Message, form)), detail: PHOTO };
    },

    reconcile: async () => 'unsure',

    async update(payload, sent, attempt) {
      // Only in a channel can anyone else edit a bot's message.
      if (!attempt.overwrite && (await api.get(`getChat?chat_id=${locate(sent).chat_id}`, Chat)).type === 'channel')
        throw new EditedByHand(sent.url ?? 'The post', 'a bot cannot read it back');
      const [method, options] = await editOf(payload, sent, attempt);
      await api.commit('POST', method, Message, options).catch(tolerate(400, /message is not modified/));
      return sent;
    },

    async unpublish(sent) {
      await api
        .send('POST', 'deleteMessage', { json: locate(sent) })
        .catch(tolerate(400, /message to delete not found/));
    },

    check: () => check(api, String(chat_id)),
  };
}

/** A longer post goes without its cover, and the link's preview stands in for it. */
const LONGEST_CAPTION = 1024;
/** The `detail` of a receipt for a photo, which has a caption in place of a text. */
const PHOTO = 'photo';

const ADD_THE_BOT = 'Add the bot to the chat (to a channel, as an administrator who may post), and check `chat_id`.';

function answer<T>(result: z.ZodType<T>) {
  return z.object({ ok: z.literal(true), result }).transform((body) => body.result);
}

const Message = answer(
  z.object({
    message_id: z.int(),
    chat: z.object({ id: z.int(), type: z.string().optional(), username: z.string().optional() }),
  }),
);
const Bot = answer(z.object({ id: z.int(), username: z.string() }));
const Member = answer(z.object({ status: z.string(), can_post_messages: z.boolean().optional() }));
const Chat = answer(z.object({ type: z.string(), title: z.string().optional() }));
const Hints = z.object({
  parameters: z.object({ retry_after: z.number().optional(), migrate_to_chat_id: z.int().optional() }),
});

function render(post: Outgoing, { citations }: Settings): Payload {
  const { text, links } = shortText(post, { citations, mentions: true });
  return {
    text,
    // Telegram finds bare addresses itself.
    entities: links
      .filter(({ start, end, url }) => text.slice(start, end) !== url)
      .map(({ start, end, url }) => ({ type: 'text_link', offset: start, length: end - start, url })),
    link_preview_options: post.canonical ? { url: post.canonical } : undefined,
    cover: coverOf(post),
  };
}

function captionOf({ text, entities }: Payload) {
  return { caption: text, caption_entities: entities };
}

/** A text stays a text, and a photo a photo. */
async function editOf({ cover, ...message }: Payload, sent: Receipt, attempt: Attempt) {
  const where = locate(sent);
  if (sent.detail !== PHOTO) return ['editMessageText', { json: { ...where, ...message } }] as const;
  if (!cover) return ['editMessageCaption', { json: { ...where, ...captionOf(message) } }] as const;
  const media = { type: 'photo', media: 'attach://cover', ...captionOf(message) };
  return ['editMessageMedia', multipart({ ...where, media }, { cover: await readCover(cover, attempt) })] as const;
}

/** Only a public channel or group gives its messages an address. */
function receipt({ message_id, chat }: z.infer<typeof Message>): Receipt {
  const url = chat.username && chat.type !== 'private' ? `https://t.me/${chat.username}/${message_id}` : undefined;
  return { ref: `${chat.id}/${message_id}`, url, live: true };
}

function locate({ ref }: Receipt) {
  const [chat_id, message_id] = ref.split('/').map(Number);
  return { chat_id, message_id };
}

function interpret(reply: Reply, now: number): Meaning | undefined {
  const { retry_after, migrate_to_chat_id } = Hints.safeParse(parseJson(reply.body.toString())).data?.parameters ?? {};
  if (retry_after !== undefined) return { retryAt: now + retry_after * SECOND };
  if (migrate_to_chat_id)
    return { class: 'config', fix: `The group has moved. Set \`chat_id\` to ${migrate_to_chat_id}.` };
  // A token of the wrong shape makes a path that does not exist.
  if (reply.status === 404) return { class: 'auth' };
  if (reply.status === 403 || says(reply, /not enough rights|need administrator rights/))
    return { class: 'auth', fix: ADD_THE_BOT };
  if (says(reply, /chat not found/)) return { class: 'config', fix: ADD_THE_BOT };
  if (says(reply, /message thread not found|TOPIC_(CLOSED|DELETED)/))
    return { class: 'config', fix: 'Set `message_thread_id` to a topic that is open.' };
  if (says(reply, /caption.(is.)?too.long/i))
    return { fix: `The post is a photo, so its text may have ${LONGEST_CAPTION} characters. Shorten it.` };
  if (says(reply, /message can't be deleted/))
    return { fix: 'A bot can delete a message only for 48 hours. Delete it in Telegram.' };
  return undefined;
}

async function check(api: Api, chat_id: string): Promise<string> {
  const bot = await api.get('getMe', Bot);
  const chat = await api.get(`getChat?${new URLSearchParams({ chat_id })}`, Chat);
  const where = chat.title ?? chat_id;
  if (chat.type !== 'private') {
    const member = await api.get(`getChatMember?${new URLSearchParams({ chat_id, user_id: String(bot.id) })}`, Member);
    const mayPost = chat.type === 'channel' ? member.can_post_messages : !['left', 'kicked'].includes(member.status);
    if (!mayPost) throw new Failure('auth', `@${bot.username} may not post in ${where}.`, { fix: ADD_THE_BOT });
  }
  return `@${bot.username} may post in ${where}`;
}
