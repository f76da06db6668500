import * as z from 'zod';
import { baseUrl } from '../config/values.ts';
import { iso } from '../io/clock.ts';
import { Failure } from '../io/failure.ts';
import type { Reply } from '../io/http.ts';
import { clipped } from '../io/words.ts';
import type { Attempt, Channel, Outgoing, Receipt } from './channel.ts';
import { EditedByHand } from './edited.ts';
import { Api, type Meaning, says, tolerate, tolerateUnreadable } from './hosted/api.ts';
import { Count, measureInBatches, reported } from './hosted/counts.ts';
import { COVER_LIMITS, Cover, coverOf, readCover } from './hosted/cover.ts';
import { isSince } from './hosted/mark.ts';
import { cardOf, firstLine, shortText } from './hosted/short-text.ts';
import { requireUnedited, storedText } from './hosted/stored-text.ts';
import { appSettings, type ConnectedContext, oauth, type Signed } from './oauth/oauth.ts';
import { channelSettings } from './settings.ts';

const API = 'https://api.linkedin.com';

export const linkedinSettings = z.strictObject({
  type: z.literal('linkedin').describe('Short posts on LinkedIn.'),
  ...channelSettings,
  ...appSettings,
  organization: z
    .union([z.int().positive(), z.string().regex(/^\d+$/)], { error: "expected the page's number" })
    .optional()
    .describe('The number of a company page to post as. Default: you post as yourself.'),
  version: z
    .union([z.int().min(202201).max(209912), z.string().regex(/^20\d{4}$/)], { error: 'expected YYYYMM' })
    .default(202609)
    .describe("The API's version. LinkedIn switches each off after about a year."),
  base_url: baseUrl.default(API).describe('The root of the API. Any other serves the log-in too.'),
});
type Settings = z.infer<typeof linkedinSettings>;

const Payload = z.object({
  text: z.string(),
  card: z.object({ source: z.string(), title: z.string(), description: z.string().optional() }).optional(),
  cover: Cover.optional(),
});
type Payload = z.infer<typeof Payload>;

/** LinkedIn has no idempotency key. It lets an app read a company page's posts, but not a member's. */
export function linkedinChannel(settings: Settings, context: ConnectedContext): Channel<Payload> {
  const { base_url, client_id, organization, version } = settings;
  const { clock, login } = context;
  const page = organization === undefined ? undefined : `urn:li:organization:${organization}`;
  const service = { name: 'LinkedIn', fix: `Log in with: ${login.command}`, clock, interpret };
  const restli = { 'linkedin-version': String(version), 'x-restli-protocol-version': '2.0.0' };
  const api = new Api({ ...service, base: `${base_url}/rest`, headers: restli });
  const plain = new Api({ ...service, base: '' });
  const site = base_url === API ? 'https://www.linkedin.com' : base_url;

  /** A member may not list posts, but the refusal shows whether the API's version is still served. */
  async function identify(headers: Signed['headers']) {
    const account = page ? { id: page, name: page } : await plain.get(`${base_url}/v2/userinfo`, Member, { headers });
    const listing = list(api, { headers, account }, 1);
    await (page ? listing : listing.catch(tolerateUnreadable));
    return account;
  }

  const { use, connection } = oauth(
    {
      name: 'LinkedIn',
      app: settings,
      authorizeUrl: `${site}/oauth/v2/authorization`,
      tokenUrl: `${site}/oauth/v2/accessToken`,
      scopes: page ? PAGE_SCOPES : MEMBER_SCOPES,
      style: 'form',
      account: page,
      identify,
    },
    context,
  );

  /** LinkedIn does not read the article's page, so the card has only what is sent. */
  async function contentOf({ card, cover }: Payload, { headers, account }: Signed, attempt: Attempt) {
    if (!cover) return card && { article: card };
    const { type, bytes: body } = await readCover(cover, attempt);
    const json = { initializeUploadRequest: { owner: account.id } };
    const { uploadUrl, image } = (await api.post('/images?action=initializeUpload', Slot, { json, headers })).value;
    await plain.send('PUT', uploadUrl, { body, headers: { ...headers, 'content-type': type } });
    return card
      ? { article: { ...card, thumbnail: image, thumbnailAltText: cover.alt } }
      : { media: { id: image, altText: cover.alt } };
  }

  const channel: Channel<Payload> = {
    format: 'short',
    limits: [{ field: 'body', max: 3000, unit: 'characters', count: ({ text }) => text.length }],
    imageLimits: COVER_LIMITS,
    account: [base_url, client_id, login.command],
    connection,
    metrics: [],
    payload: Payload,
    preview: ({ text, card, cover }) => ({ text, cover: Boolean(cover), fields: { 'Link card': card?.title } }),
    render: (post) => render(post, settings),

    publish: (payload, attempt) =>
      use(async (signed) => {
        const content = await contentOf(payload, signed, attempt);
        const json = { author: signed.account.id, commentary: escaped(payload.text), content, ...PUBLIC };
        return receipt(await api.commit('POST', '/posts', createdId, { json, headers: signed.headers }), payload.text);
      }),

    async reconcile({ text }, attempt) {
      const posts = page ? await use((signed) => list(api, signed).catch(tolerateUnreadable)) : [];
      const found = posts?.find((post) => isSince(post.createdAt, attempt) && words(post.commentary) === words(text));
      return found ? receipt(found.id, text) : 'unsure';
    },

    update: ({ text }, sent, attempt) =>
      use(async ({ headers }) => {
        await requireUnedited(sent, attempt, async () => {
          const post = await api.get(pathOf(sent), Post, { headers }).catch(tolerateUnreadable);
          if (!post) throw new EditedByHand(addressOf(sent.ref), 'LinkedIn does not let it be read back');
          return receipt(post.id, post.commentary);
        });
        const json = { patch: { $set: { commentary: escaped(text) } } };
        await api.send('POST', pathOf(sent), { json, headers: { ...headers, 'x-restli-method': 'PARTIAL_UPDATE' } });
        return receipt(sent.ref, text);
      }),

    unpublish: (sent) =>
      use(async ({ headers }) => {
        await api
          .send('DELETE', pathOf(sent), { headers: { ...headers, 'x-restli-method': 'DELETE' } })
          .catch(tolerate(404));
      }),

    check: () => use(async ({ headers }) => `signed in as ${(await identify(headers)).name}`),
  };
  if (!page) return channel;

  return {
    ...channel,
    metrics: ['impressions', 'clicks', 'reactions', 'comments', 'shares'],
    measure: (refs) => use((signed) => measure(api, signed, refs)),
    history: async () =>
      (await use((signed) => list(api, signed))).map(({ id, commentary, createdAt }) => ({
        ref: id,
        url: addressOf(id),
        title: firstLine(unescaped(commentary)),
        publishedAt: createdAt,
      })),
  };
}

/** LinkedIn takes under 400 characters, and may count an emoji as two. */
const LONGEST_CARD_TITLE = 199;

const MEMBER_SCOPES = ['openid', 'profile', 'w_member_social'];
const PAGE_SCOPES = ['w_organization_social', 'r_organization_social', 'rw_organization_admin'];

const PUBLIC = {
  visibility: 'PUBLIC',
  distribution: { feedDistribution: 'MAIN_FEED', targetEntities: [], thirdPartyDistributionChannels: [] },
  lifecycleState: 'PUBLISHED',
  isReshareDisabledByAuthor: false,
};

const Member = z
  .object({ sub: z.string(), name: z.string().optional() })
  .transform(({ sub, name = sub }) => ({ id: `urn:li:person:${sub}`, name }));
const Slot = z.object({ value: z.object({ uploadUrl: z.url(), image: z.string() }) });
const Post = z.object({ id: z.string(), commentary: z.string().default('') });
const Listing = z.object({
  elements: z.array(Post.extend({ createdAt: z.number().transform(iso), lifecycleState: z.string() })),
});
const Totals = z
  .object({ impressionCount: Count, clickCount: Count, likeCount: Count, commentCount: Count, shareCount: Count })
  .transform(({ impressionCount: impressions, clickCount: clicks, likeCount, commentCount, shareCount }) =>
    reported({ impressions, clicks, reactions: likeCount, comments: commentCount, shares: shareCount }),
  );
const Statistics = z.object({
  elements: z.array(
    z.object({ share: z.string().optional(), ugcPost: z.string().optional(), totalShareStatistics: Totals }),
  ),
});

function render(post: Outgoing, { citations }: Settings): Payload {
  const card = cardOf(post);
  return {
    text: shortText(post, { citations, spellLinks: true }).text,
    card: card && {
      source: card.uri,
      title: clipped(card.title, LONGEST_CARD_TITLE),
      description: card.description || undefined,
    },
    cover: coverOf(post),
  };
}

/** LinkedIn reads these as the markup of mentions and hashtags, and cuts a post short at one that is not escaped. */
function escaped(text: string): string {
  return text.replace(/[\\|{}@[\]()<>#*_~]/g, '\\$&');
}

function unescaped(commentary: string): string {
  return commentary.replace(/\\(.)/g, '$1');
}

/** What is the same in a text as it was sent and as LinkedIn stores it, with escapes and shortened addresses. */
function words(text: string): string {
  return text.replace(/https?:\/\/\S+|[\\\s]/g, '');
}

function createdId({ headers }: Reply): string {
  const id = headers['x-restli-id'];
  if (!id) throw new Failure('transient', 'LinkedIn accepted the post without giving its id.');
  return decodeURIComponent(id);
}

function receipt(id: string, text: string): Receipt {
  return { ref: id, url: addressOf(id), live: true, ...storedText(words(text)) };
}

function addressOf(id: string): string {
  return `https://www.linkedin.com/feed/update/${id}/`;
}

function pathOf({ ref }: Receipt): string {
  return `/posts/${encodeURIComponent(ref)}`;
}

function interpret(reply: Reply): Meaning | undefined {
  if (reply.status === 426)
    return {
      class: 'config',
      fix: "LinkedIn does not serve that version. Set the channel's `version` to a recent month.",
    };
  return reply.status === 409 || says(reply, /MEDIA_ASSET_WAITING_UPLOAD/) ? { class: 'transient' } : undefined;
}

/** The newest published posts. One page is read, since an app may make as few as 100 calls a day. */
async function list(api: Api, { headers, account }: Signed, count = 100) {
  const query = `author=${encodeURIComponent(account.id)}&q=author&count=${count}&sortBy=CREATED`;
  const { elements } = await api.get(`/posts?${query}`, Listing, {
    headers: { ...headers, 'x-restli-method': 'FINDER' },
  });
  return elements.filter(({ lifecycleState }) => lifecycleState === 'PUBLISHED');
}

/** A post's id is of one of two kinds, and each kind has its own parameter. */
async function measure(api: Api, { headers, account }: Signed, refs: string[]) {
  const path = `/organizationalEntityShareStatistics?q=organizationalEntity&organizationalEntity=${encodeURIComponent(account.id)}`;
  const ofKind = (kind: 'share' | 'ugcPost') => {
    const ids = refs.filter((ref) => ref.startsWith(`urn:li:${kind}:`)).map(encodeURIComponent);
    return measureInBatches(ids, 50, async (batch) => {
      const { elements } = await api.get(`${path}&${kind}s=List(${batch})`, Statistics, { headers });
      return elements.flatMap(({ [kind]: id, totalShareStatistics }) => (id ? [[id, totalShareStatistics]] : []));
    });
  };
  return new Map([...(await ofKind('share')), ...(await ofKind('ugcPost'))]);
}
