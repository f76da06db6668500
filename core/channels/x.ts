import * as z from 'zod';
import { baseUrl } from '../config/values.ts';
import { iso, MINUTE } from '../io/clock.ts';
import { Failure } from '../io/failure.ts';
import type { Reply } from '../io/http.ts';
import type { Attempt, Channel, Receipt } from './channel.ts';
import { Api, epochHeader, type Meaning, says, tolerate, tolerateUnreadable } from './hosted/api.ts';
import { Count, measureInBatches, reported, sharesOf } from './hosted/counts.ts';
import { COVER_LIMITS, Cover, coverOf, readCover } from './hosted/cover.ts';
import { multipart } from './hosted/multipart.ts';
import { shortText } from './hosted/short-text.ts';
import { countCashtags, withAddressesAs, xLength } from './hosted/x-length.ts';
import { appSettings, type ConnectedContext, oauth, type Signed } from './oauth/oauth.ts';
import { channelSettings } from './settings.ts';

const API = 'https://api.x.com';

export const xSettings = z.strictObject({
  type: z.literal('x').describe('Short posts on X, which charges for each post and each reading.'),
  ...channelSettings,
  ...appSettings,
  client_secret: appSettings.client_secret.optional().describe("The app's client secret. A native app has none."),
  counts: z.boolean().default(true).describe("Read each post's counts, seven times at most."),
  base_url: baseUrl.default(API).describe('The root of the API. Any other serves the log-in too.'),
});
type Settings = z.infer<typeof xSettings>;

const Payload = z.object({ text: z.string(), cover: Cover.optional() });
type Payload = z.infer<typeof Payload>;

/**
 * X has no idempotency key, so a lost reply is settled only by finding the post. There is no `update`, since an edit
 * needs Premium, must come within 30 minutes and makes a new address. There is no `history`, since each row is paid for.
 */
export function xChannel(settings: Settings, context: ConnectedContext): Channel<Payload> {
  const { base_url, client_id, citations, counts } = settings;
  const { clock, login } = context;
  const fix = `Check that the app may read and write, and log in with: ${login.command}`;
  const api = new Api({ name: 'X', base: `${base_url}/2`, fix, clock, interpret });
  const { use, connection } = oauth(
    {
      name: 'X',
      app: settings,
      authorizeUrl: `${base_url === API ? 'https://x.com' : base_url}/i/oauth2/authorize`,
      tokenUrl: `${base_url}/2/oauth2/token`,
      scopes: ['tweet.read', 'tweet.write', 'users.read', 'media.write', 'offline.access'],
      style: 'pkce',
      identify: (headers) => api.get('/users/me', Me, { headers }),
    },
    context,
  );

  return {
    format: 'short',
    limits: [
      { field: 'body', max: 280, unit: 'characters (CJK and emoji count 2)', count: ({ text }) => xLength(text) },
      { field: 'body', max: 1, unit: 'words like $NAME', count: ({ text }) => countCashtags(text) },
    ],
    imageLimits: COVER_LIMITS,
    account: [base_url, client_id, login.command],
    connection,
    metrics: counts ? ['impressions', 'reactions', 'comments', 'shares', 'bookmarks'] : [],
    measuredAtAges: [1, 3, 7, 14, 21, 28],
    payload: Payload,
    preview: ({ text, cover }) => ({ text, cover: Boolean(cover) }),

    render: (post) => ({
      text: shortText(post, { citations, mentions: true, spellLinks: true }).text,
      cover: coverOf(post),
    }),

    publish: ({ text, cover }, attempt) =>
      use(async (signed) => {
        const media = cover && { media_ids: [await upload(api, signed, cover, attempt)] };
        const { data } = await api.commit('POST', '/tweets', Made, { json: { text, media }, headers: signed.headers });
        return receipt(data.id);
      }),

    reconcile: ({ text }, attempt) =>
      use(async (signed) => {
        const found = await find(api, signed, text, attempt).catch(tolerateUnreadable);
        return found ? receipt(found.id) : 'unsure';
      }),

    unpublish: ({ ref }) => use(({ headers }) => remove(api, headers, ref)),

    check: () => use(async ({ headers }) => `signed in as ${(await api.get('/users/me', Me, { headers })).name}`),

    measure: counts ? (refs) => use(({ headers }) => measure(api, headers, refs)) : undefined,
  };
}

const Me = z
  .object({ data: z.object({ id: z.string(), username: z.string() }) })
  .transform(({ data }) => ({ id: data.id, name: `@${data.username}` }));
const Made = z.object({ data: z.object({ id: z.string() }) });
const Deleted = z.object({ data: z.object({ deleted: z.boolean() }).optional() });
const Listing = z.object({ data: z.array(z.object({ id: z.string(), text: z.string() })).default([]) });

/** X's guides say `retweet_count`, and its schema says `repost_count`. */
const Metrics = z.object({
  impression_count: Count,
  like_count: Count,
  reply_count: Count,
  retweet_count: Count,
  repost_count: Count,
  quote_count: Count,
  bookmark_count: Count,
});
const Measured = z.object({ data: z.array(z.object({ id: z.string(), public_metrics: Metrics })).default([]) });

/** Without the handle, which can change. */
function receipt(id: string): Receipt {
  return { ref: id, url: `https://x.com/i/status/${id}`, live: true };
}

function interpret(reply: Reply): Meaning | undefined {
  if (reply.status === 402 || says(reply, /usage-capped/))
    return { class: 'billing', fix: "Buy credits, or raise the spending limit, in X's Developer Console." };
  if (reply.status === 429) return { retryAt: epochHeader(reply, 'x-rate-limit-reset') };
  // X refuses a post's text with the status that it also gives to an app without the right to post.
  if (reply.status === 403 && says(reply, /duplicate|cashtag|too long|not permitted to perform/i))
    return { class: 'rejected' };
  return undefined;
}

async function upload(api: Api, { headers }: Signed, cover: Cover, attempt: Attempt): Promise<string> {
  const form = multipart({ media_category: 'tweet_image' }, { media: await readCover(cover, attempt) });
  const { data } = await api.post('/media/upload', Made, { ...form, headers: { ...form.headers, ...headers } });
  const json = { id: data.id, metadata: { alt_text: { text: cover.alt } } };
  await api.send('POST', '/media/metadata', { json, headers });
  return data.id;
}

/**
 * Ours is the post with the same words that was made around the attempt. X shortens each address, adds one for an
 * image, and escapes three characters.
 */
async function find(api: Api, { headers, account }: Signed, text: string, { startedAt }: Attempt) {
  const words = (written: string) => withAddressesAs('', written.normalize('NFC')).replace(/&\w+;|[&<>\s\p{Cf}]/gu, '');
  const start_time = iso(startedAt - MINUTE).replace(/\.\d+/, '');
  const query = new URLSearchParams({ start_time, max_results: '100', exclude: 'replies,retweets' });
  const { data } = await api.get(`/users/${account.id}/tweets?${query}`, Listing, { headers });
  return data.find((post) => words(post.text) === words(text));
}

/** A post that is gone already is answered with 404, or with errors in place of `data`. */
async function remove(api: Api, headers: Signed['headers'], ref: string): Promise<void> {
  const reply = await api.commit('DELETE', `/tweets/${ref}`, Deleted, { headers }).catch(tolerate(404));
  if (reply?.data?.deleted === false) throw new Failure('transient', `X did not delete the post ${ref}.`);
}

function measure(api: Api, headers: Signed['headers'], refs: string[]) {
  return measureInBatches(refs, 100, async (ids) => {
    const { data } = await api.get(`/tweets?ids=${ids}&tweet.fields=public_metrics`, Measured, { headers });
    return data.map(({ id, public_metrics: counts }) => {
      const { impression_count: impressions, like_count: reactions, reply_count: comments } = counts;
      const shares = sharesOf(counts.retweet_count ?? counts.repost_count, counts.quote_count);
      return [id, reported({ impressions, reactions, comments, shares, bookmarks: counts.bookmark_count })];
    });
  });
}
