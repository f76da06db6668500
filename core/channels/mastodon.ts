import * as z from 'zod';
import { baseUrl, secret } from '../config/values.ts';
import { plainTextOf } from '../content/html/text.ts';
import { MINUTE } from '../io/clock.ts';
import { Failure } from '../io/failure.ts';
import type { Attempt, Channel, ChannelContext, Outgoing, Receipt } from './channel.ts';
import { Api, tolerate, tolerateUnreadable } from './hosted/api.ts';
import { Count, measureEach, reported, sharesOf, Time } from './hosted/counts.ts';
import { COVER_LIMITS, Cover, coverOf, readCover } from './hosted/cover.ts';
import { isSince } from './hosted/mark.ts';
import { mastodonLength } from './hosted/mastodon-length.ts';
import { multipart } from './hosted/multipart.ts';
import { pages, pickRows } from './hosted/pages.ts';
import { firstLine, shortText } from './hosted/short-text.ts';
import { requireUnedited, storedText } from './hosted/stored-text.ts';
import { channelSettings } from './settings.ts';

export const mastodonSettings = z.strictObject({
  type: z.literal('mastodon').describe('Short posts on Mastodon.'),
  ...channelSettings,
  base_url: baseUrl.describe("The address of the account's server."),
  token: secret.describe('An access token with the scopes profile, read:statuses, write:statuses and write:media.'),
  visibility: z.enum(['public', 'unlisted']).default('public').describe('Unlisted posts stay out of public timelines.'),
  max_characters: z.int().positive().default(500).describe("The server's limit, where it is not the usual one."),
});
type Settings = z.infer<typeof mastodonSettings>;

const Payload = z.object({ key: z.string(), status: z.string(), language: z.string(), cover: Cover.optional() });
type Payload = z.infer<typeof Payload>;

export function mastodonChannel(settings: Settings, { clock }: ChannelContext): Channel<Payload> {
  const { base_url, token, visibility, max_characters } = settings;
  const api = new Api({
    name: 'Mastodon',
    base: `${base_url}/api`,
    headers: { authorization: `Bearer ${token}` },
    fix: "Under Preferences > Development, make a token with profile, read:statuses, write:statuses and write:media, and set it as the channel's `token`.",
    clock,
    interpret: ({ status, headers }) =>
      status === 429 ? { retryAt: Date.parse(headers['x-ratelimit-reset'] ?? '') || undefined } : undefined,
  });

  return {
    format: 'short',
    limits: [{ field: 'body', max: max_characters, unit: 'characters', count: ({ status }) => mastodonLength(status) }],
    imageLimits: COVER_LIMITS,
    account: [base_url, token],
    metrics: ['reactions', 'comments', 'shares'],
    perRun: PER_RUN,
    payload: Payload,
    preview: ({ status, cover }) => ({ text: status, cover: Boolean(cover) }),

    render: (post) => render(post, settings),

    async publish({ key, cover, ...fields }, attempt) {
      const media_ids = await upload(api, cover, attempt);
      const options = { json: { ...fields, media_ids, visibility }, headers: { 'idempotency-key': key } };
      return receipt(await api.commit('POST', '/v1/statuses', Status, options));
    },

    // The account is read first even while the idempotency key is valid, since a server can crash between saving a post
    // and saving its key.
    async reconcile({ status }, attempt) {
      const found = await find(api, status, attempt).catch(tolerateUnreadable);
      if (found) return receipt(found);
      return clock.now() < attempt.startedAt + KEY_LIFE ? 'resend' : 'unsure';
    },

    async update({ status, language, cover }, published, attempt) {
      const path = `/v1/statuses/${published.ref}`;
      const read = async () => receipt(await api.get(path, Status));
      await requireUnedited(published, attempt, read, (sent) => storedStatus(Payload.parse(sent).status));
      const media_ids = await upload(api, cover, attempt);
      return receipt(await api.commit('PUT', path, Status, { json: { status, language, media_ids } }));
    },

    async unpublish({ ref }) {
      await api.send('DELETE', `/v1/statuses/${ref}`).catch(tolerate(404));
    },

    check: () => check(api, max_characters),

    measure: (refs) =>
      measureEach(refs, async (ref) => {
        const status = await api.get(`/v1/statuses/${ref}`, Measured).catch(tolerate(404));
        if (!status) return undefined;
        const shares = sharesOf(status.reblogs_count, status.quotes_count);
        return reported({ reactions: status.favourites_count, comments: status.replies_count, shares });
      }),

    history: (_, before) =>
      pickRows(
        list(api, before),
        ({ id, url, content, created_at, visibility }) =>
          visibility === 'private' || visibility === 'direct'
            ? undefined
            : { ref: id, url: url ?? undefined, title: firstLine(plainTextOf(content)), publishedAt: created_at },
        PER_RUN.listed,
      ),
  };
}

/** An account may make 300 calls in five minutes. These take about 120, which leaves the rest for posting. */
const PER_RUN = { listed: 800, measured: 100 };

/** The server keeps an idempotency key for an hour. The rest is room for a slow request. */
const KEY_LIFE = 55 * MINUTE;

const Status = z.object({
  id: z.string(),
  url: z.string().nullish(),
  content: z.string().nullish(),
  spoiler_text: z.string().nullish(),
  media_attachments: z.array(z.object({ id: z.string() })).nullish(),
});
type Status = z.infer<typeof Status>;

const Row = Status.extend({ created_at: Time, content: z.string(), visibility: z.string().optional() });
const Media = z.object({ id: z.string() });
const Application = z.object({ scopes: z.array(z.string()) });
const Source = z.object({ text: z.string() });
const Measured = z.object({ favourites_count: Count, replies_count: Count, reblogs_count: Count, quotes_count: Count });
const Account = z.object({ id: z.string(), username: z.string() });
const Instance = z.object({ configuration: z.object({ statuses: z.object({ max_characters: z.int() }) }) });

function render(post: Outgoing, { citations }: Settings): Payload {
  const { text } = shortText(post, { citations, mentions: true, spellLinks: true });
  // Mastodon looks for mentions inside addresses too, except after a slash or an equals sign.
  const status = text.replace(/https?:\/\/\S+/g, (url) => url.replace(/(?<![\w/=])@(?=\w)/g, '%40'));
  return { key: post.id, status, language: new Intl.Locale(post.language).language, cover: coverOf(post) };
}

/** A token without `write:media` still posts, with no cover. `check` says so. */
async function upload(api: Api, cover: Cover | undefined, attempt: Attempt): Promise<string[] | undefined> {
  if (!cover) return undefined;
  const form = multipart({ description: cover.alt }, { file: await readCover(cover, attempt) });
  const media = await api.post('/v2/media', Media, form).catch(tolerate(403, /authorized scopes/));
  return media && [media.id];
}

function receipt({ id, url, content, ...extras }: Status): Receipt {
  return { ref: id, url: url ?? undefined, live: true, ...storedStatus(plainTextOf(content ?? ''), extras) };
}

/** An update replaces the whole status, so a content warning or a picture that was added is an edit by hand too. */
function storedStatus(text: string, { spoiler_text, media_attachments }: Partial<Status> = {}) {
  return storedText(letters(text), JSON.stringify([spoiler_text ?? '', media_attachments ?? []]));
}

/** In a status's HTML, the breaks between paragraphs are not as they were sent. */
function letters(text: string): string {
  return text.replaceAll(/\s/g, '');
}

/** The account's own posts, newest first. A page can be short without being the last. */
async function* list(api: Api, olderThan = '') {
  const { id } = await api.get('/v1/accounts/verify_credentials', Account);
  const path = `/v1/accounts/${id}/statuses?limit=40&exclude_reblogs=true&exclude_replies=true`;
  yield* pages(olderThan, async (before) => {
    const rows = await api.get(before ? `${path}&max_id=${before}` : path, z.array(Row));
    return { rows, next: rows.at(-1)?.id };
  });
}

/** A status has nowhere to hide a mark, so ours is the one with the same text that is no older than the attempt. */
async function find(api: Api, text: string, attempt: Attempt): Promise<Status | undefined> {
  for await (const row of list(api)) {
    if (!isSince(row.created_at, attempt)) break;
    const source = await api.get(`/v1/statuses/${row.id}/source`, Source).catch(tolerateUnreadable);
    if (letters(source?.text ?? plainTextOf(row.content)) === letters(text)) return row;
  }
  return undefined;
}

async function check(api: Api, limit: number): Promise<string> {
  const { username } = await api.get('/v1/accounts/verify_credentials', Account);
  const instance = await api.get('/v2/instance', Instance).catch(tolerateUnreadable);
  const allowed = instance?.configuration.statuses.max_characters ?? limit;
  const app = await api.get('/v1/apps/verify_credentials', Application).catch(tolerateUnreadable);
  const mayUpload = app?.scopes.some((scope) => scope === 'write' || scope === 'write:media') ?? true;
  const lack = mayUpload ? '' : ', and no cover until the token has write:media';
  if (allowed >= limit) return `signed in as ${username}; posts may have ${allowed} characters${lack}`;
  throw new Failure('config', `The Mastodon server allows ${allowed} characters, not ${limit}.`, {
    fix: `Set the channel's \`max_characters\` to ${allowed}.`,
  });
}
