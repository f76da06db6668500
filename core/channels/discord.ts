import * as z from 'zod';
import { secretUrl } from '../config/values.ts';
import { SECOND } from '../io/clock.ts';
import type { Reply } from '../io/http.ts';
import { clipped } from '../io/words.ts';
import type { Attempt, Channel, ChannelContext, Outgoing, Receipt } from './channel.ts';
import { Api, type Meaning, says, tolerate } from './hosted/api.ts';
import { measureEach } from './hosted/counts.ts';
import { COVER_LIMITS, Cover, coverOf, readCover } from './hosted/cover.ts';
import { multipart } from './hosted/multipart.ts';
import { firstLine, shortText } from './hosted/short-text.ts';
import { channelSettings } from './settings.ts';

export const discordSettings = z.strictObject({
  type: z.literal('discord').describe('Short posts in a Discord channel, through a webhook.'),
  ...channelSettings,
  url: secretUrl
    .refine(
      (url) => /\/webhooks\/\d+\/[^/?]+\/?(\?|$)/.test(url),
      "expected a webhook's address, such as https://discord.com/api/webhooks/123/abc",
    )
    .describe("The webhook's address. End it with ?thread_id= and a number to post in a thread."),
});
type Settings = z.infer<typeof discordSettings>;

/** `topic` names the post in a forum. */
const Payload = z.object({ content: z.string(), topic: z.string(), cover: Cover.optional() });
type Payload = z.infer<typeof Payload>;

/**
 * A webhook has no idempotency key and cannot list messages, so only the operator can settle a lost reply. Nobody else
 * can edit its messages.
 */
export function discordChannel(settings: Settings, { clock }: ChannelContext): Channel<Payload> {
  const [address = '', query] = settings.url.split('?');
  const thread = new URLSearchParams(query).get('thread_id');
  const api = new Api({
    name: 'Discord',
    base: address.replace(/\/$/, ''),
    fix: "Make a webhook under the Discord channel's Integrations, and set its address as the channel's `url`.",
    clock,
    gaps: { read: 0.5 * SECOND, write: 0.5 * SECOND },
    interpret,
  });

  return {
    format: 'short',
    limits: [{ field: 'body', max: 2000, unit: 'characters', count: ({ content }) => [...content].length }],
    imageLimits: COVER_LIMITS,
    account: [settings.url],
    metrics: ['reactions'],
    payload: Payload,
    preview: ({ content, cover }) => ({ text: content, cover: Boolean(cover) }),
    render: (post) => render(post, settings),

    async publish(payload, attempt) {
      const { guild_id } = await api.get('', Webhook);
      // Without `wait`, Discord answers before it has saved the message.
      const path = `?wait=true${thread ? `&thread_id=${thread}` : ''}`;
      const post = async (more = {}) => api.commit('POST', path, Message, await requestOf(payload, attempt, more));
      // A webhook is not told that its channel is a forum, except by this refusal.
      const plain = await post().catch(tolerate(400, NEEDS_A_THREAD));
      const { id, channel_id } = plain ?? (await post({ thread_name: payload.topic }));
      return {
        ref: plain && !thread ? id : `${id}/${channel_id}`,
        url: guild_id ? `https://discord.com/channels/${guild_id}/${channel_id}/${id}` : undefined,
        live: true,
      };
    },

    reconcile: async () => 'unsure',

    async update(payload, sent, attempt) {
      await api.commit('PATCH', pathOf(sent.ref), Message, await requestOf(payload, attempt));
      return sent;
    },

    async unpublish({ ref }) {
      await api.send('DELETE', pathOf(ref)).catch(tolerate(404, GONE));
    },

    async check() {
      const { name, channel_id } = await api.get('', Webhook);
      return `the webhook ${name ?? 'with no name'} posts in channel ${channel_id}`;
    },

    measure: (refs) =>
      measureEach(refs, async (ref) => {
        const message = await api.get(pathOf(ref), Message).catch(tolerate(404, GONE));
        return message && { reactions: message.reactions.reduce((sum, { count }) => sum + count, 0) };
      }),
  };
}

const NEEDS_A_THREAD = /"code": ?220001\b/;
/** The message, or the thread that held it. */
const GONE = /"code": ?(10008|10003)\b/;

const Webhook = z.object({ name: z.string().nullish(), guild_id: z.string().nullish(), channel_id: z.string() });
/** A message that nobody has reacted to has no `reactions`. */
const Message = z.object({
  id: z.string(),
  channel_id: z.string(),
  reactions: z.array(z.object({ count: z.number() })).default([]),
});

/** A ref is the message's id, and then its thread's if it is in one. */
function pathOf(ref: Receipt['ref']): string {
  return `/messages/${ref.replace('/', '?thread_id=')}`;
}

/** `attachments` is always sent, since an edit keeps the old cover otherwise. */
async function requestOf({ content, cover }: Payload, attempt: Attempt, more = {}) {
  const message = { ...more, content, allowed_mentions: { parse: [] } };
  if (!cover) return { json: { ...message, attachments: [] } };
  const file = await readCover(cover, attempt);
  const attachments = [{ id: 0, filename: file.name, description: cover.alt }];
  return multipart({ payload_json: { ...message, attachments } }, { 'files[0]': file });
}

function interpret(reply: Reply): Meaning | undefined {
  if (says(reply, /"code": ?10015\b/)) return { class: 'auth' };
  if (says(reply, /"code": ?10003\b/)) return { class: 'config', fix: "Check the `thread_id` in the channel's `url`." };
  return undefined;
}

function render(post: Outgoing, { citations }: Settings): Payload {
  const { text, links } = shortText(post, { citations, mentions: true });
  const cover = coverOf(post);
  const pieces = links.flatMap(({ start, end, url }, index) => {
    // Only a bare address gets a card, which would show the cover a second time.
    const hasCard = post.canonical && !cover && end === text.length;
    return [escaped(text.slice(links[index - 1]?.end ?? 0, start)), hasCard ? url : link(text.slice(start, end), url)];
  });
  const content = pieces.join('') + escaped(text.slice(links.at(-1)?.end ?? 0));
  return { content, topic: clipped(firstLine(text), 99), cover };
}

/** Discord reads its own Markdown, `<…>` as a mention or a time, and the `:thread:` of `std::thread::spawn` as an emoji. */
function escaped(text: string): string {
  return text.replaceAll(/[\\*_~`|[\]<>#]|:(?=[\w+-]+:)/g, '\\$&');
}

/** A label takes no escapes, and may not look like an address. Any that is not plain has its address written out. */
function link(label: string, url: string): string {
  const target = `<${url.replaceAll(/[\s<>]/g, encodeURIComponent)}>`;
  if (label === url) return target;
  if (/^(\[\d+\]|[\p{L}\p{M}\p{N} .,'’/、。・-]+)$/u.test(label)) return `[${label}](${target})`;
  return `${escaped(label)} (${target})`;
}
