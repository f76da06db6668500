import * as z from 'zod';
import { baseUrl, secret } from '../config/values.ts';
import { iso } from '../io/clock.ts';
import type { Reply } from '../io/http.ts';
import type { Attempt, Channel, ChannelContext, Receipt } from './channel.ts';
import { Api, epochHeader, isRefusal, type Meaning, says, tolerate, tolerateUnreadable } from './hosted/api.ts';
import { COLLECTION, Payload, renderRecord, withCover } from './hosted/bluesky-record.ts';
import { Count, measureInBatches, reported, sharesOf, Time } from './hosted/counts.ts';
import { COVER_LIMITS, type Cover, readCover } from './hosted/cover.ts';
import { pages, pickRows } from './hosted/pages.ts';
import { storedSession } from './hosted/session.ts';
import { countGraphemes, firstLine } from './hosted/short-text.ts';
import { channelSettings } from './settings.ts';

export const blueskySettings = z.strictObject({
  type: z.literal('bluesky').describe('Short posts on Bluesky.'),
  ...channelSettings,
  identifier: z
    .string()
    .trim()
    .min(1)
    .overwrite((handle) => handle.replace(/^@/, ''))
    .describe("The account's handle, DID or email address."),
  password: secret.describe('An app password.'),
  base_url: baseUrl.default('https://bsky.social').describe("The account's server (its PDS)."),
});
type Settings = z.infer<typeof blueskySettings>;

/**
 * Each post has a fixed record key, so sending again is safe. There is no `update`, since the Bluesky app ignores
 * edits.
 */
export function blueskyChannel(settings: Settings, { clock, cache }: ChannelContext): Channel<Payload> {
  const { base_url, identifier, password } = settings;
  const api = new Api({ name: 'Bluesky', base: `${base_url}/xrpc/`, fix: FIX, clock, interpret });
  const session = storedSession({
    cache,
    owner: [base_url, identifier],
    schema: Session,
    logIn: () => api.post('com.atproto.server.createSession', Session, { json: { identifier, password } }),
    refresh: ({ refreshJwt }) =>
      api.post('com.atproto.server.refreshSession', Session, { headers: bearer(refreshJwt) }).catch((error) => {
        if (!hasLapsed(error)) throw error;
        return undefined;
      }),
    hasLapsed,
  });

  return {
    format: 'short',
    limits: [
      { field: 'body', max: 300, unit: 'characters', count: ({ record }) => countGraphemes(record.text) },
      { field: 'body', max: 3000, unit: 'bytes', count: ({ record }) => Buffer.byteLength(record.text) },
    ],
    imageLimits: COVER_LIMITS,
    account: [base_url, identifier, password],
    metrics: ['reactions', 'comments', 'shares', 'bookmarks'],
    payload: Payload,
    preview: ({ record: { text, facets, embed }, cover }) => ({
      text,
      cover: Boolean(cover),
      fields: {
        'Link card': embed?.external.title,
        Links: facets.flatMap(({ features }) => features.flatMap((it) => ('uri' in it ? it.uri : []))).join('\n'),
      },
    }),
    render: (post) => renderRecord(post, settings.citations),

    publish: ({ rkey, record, cover }, attempt) =>
      session.use(async ({ did, accessJwt }) => {
        const embed = cover ? withCover(record, cover, await upload(api, accessJwt, cover, attempt)) : record.embed;
        // Feeds sort by `createdAt`, so a post that was delayed would otherwise arrive already old.
        const dated = { ...record, embed, createdAt: iso(clock.now()) };
        // A null `swapRecord` refuses to replace the record of an earlier attempt.
        const json = { repo: did, collection: COLLECTION, rkey, swapRecord: null, record: dated };
        const stored = await api
          .commit('POST', `${REPO}.putRecord`, Stored, { json, headers: bearer(accessJwt) })
          .catch(tolerate(400, /"InvalidSwap"/));
        return receipt(stored ?? { uri: `at://${did}/${COLLECTION}/${rkey}` });
      }),

    reconcile: ({ rkey }) =>
      session.use(async ({ did }) => {
        const query = new URLSearchParams({ repo: did, collection: COLLECTION, rkey });
        // An empty key is answered with 400.
        const stored = await api.get(`${REPO}.getRecord?${query}`, Stored).catch(tolerateUnreadable);
        return stored ? receipt(stored) : 'resend';
      }),

    unpublish: ({ ref }) =>
      session.use(async ({ accessJwt }) => {
        await api.send('POST', `${REPO}.deleteRecord`, { json: locate(ref), headers: bearer(accessJwt) });
      }),

    check: async () => `signed in as ${(await session.open()).handle}`,

    measure: (refs) => session.use(({ accessJwt }) => measure(api, accessJwt, refs)),

    history: () =>
      session.use(({ did }) =>
        pickRows(list(api, did), ({ uri, value }) => {
          if (!value || value.reply) return undefined;
          return { ref: uri, url: address(uri), title: firstLine(value.text), publishedAt: value.createdAt };
        }),
      ),
  };
}

const REPO = 'com.atproto.repo';
const FIX =
  "Make an app password in Bluesky's settings and set it as the channel's `password`; check `identifier` too.";
const BAD_TOKEN = /"(Expired|Invalid)Token"/;

const Session = z.object({ did: z.string(), handle: z.string(), accessJwt: secret, refreshJwt: secret });
const Stored = z.object({ uri: z.string().startsWith('at://') });
const Uploaded = z.object({ blob: z.looseObject({}) });

/** Any client may write to a repository, so one odd record must not hide the rest. */
const Written = z.object({ text: z.string(), createdAt: Time, reply: z.unknown().optional() }).nullable().catch(null);
const Listing = z.object({ records: z.array(Stored.extend({ value: Written })), cursor: z.string().nullish() });

const Views = z.object({
  posts: z.array(
    Stored.extend({ likeCount: Count, replyCount: Count, repostCount: Count, quoteCount: Count, bookmarkCount: Count }),
  ),
});

function bearer(token: string) {
  return { authorization: `Bearer ${token}` };
}

async function upload(api: Api, token: string, cover: Cover, attempt: Attempt) {
  const { type, bytes } = await readCover(cover, attempt);
  const headers = { ...bearer(token), 'content-type': type };
  return (await api.post(`${REPO}.uploadBlob`, Uploaded, { body: bytes, headers })).blob;
}

function hasLapsed(error: unknown): boolean {
  return isRefusal(error, 400, BAD_TOKEN) || isRefusal(error, 401);
}

function interpret(reply: Reply): Meaning | undefined {
  if (reply.status === 429) return { retryAt: epochHeader(reply, 'ratelimit-reset') };
  return reply.status === 400 && says(reply, BAD_TOKEN) ? { class: 'auth' } : undefined;
}

function receipt({ uri }: z.infer<typeof Stored>): Receipt {
  return { ref: uri, url: address(uri), live: true };
}

/** By DID, which outlasts a change of handle. */
function address(uri: string): string {
  const { repo, rkey } = locate(uri);
  return `https://bsky.app/profile/${repo}/post/${rkey}`;
}

function locate(uri: string) {
  const [repo, collection, rkey] = uri.slice('at://'.length).split('/');
  return { repo, collection, rkey };
}

function list(api: Api, repo: string) {
  return pages('', async (cursor) => {
    const query = new URLSearchParams({ repo, collection: COLLECTION, limit: '100', ...(cursor && { cursor }) });
    const listing = await api.get(`${REPO}.listRecords?${query}`, Listing);
    return { rows: listing.records, next: listing.cursor ?? undefined };
  });
}

/** The PDS passes these calls on to the service that does the counting, which takes 25 posts at a time. */
function measure(api: Api, token: string, refs: string[]) {
  return measureInBatches(refs, 25, async (uris) => {
    const query = new URLSearchParams(uris.map((uri): [string, string] => ['uris', uri]));
    const { posts } = await api.get(`app.bsky.feed.getPosts?${query}`, Views, { headers: bearer(token) });
    return posts.map(({ uri, likeCount: reactions, replyCount: comments, bookmarkCount: bookmarks, ...rest }) => [
      uri,
      reported({ reactions, comments, shares: sharesOf(rest.repostCount, rest.quoteCount), bookmarks }),
    ]);
  });
}
