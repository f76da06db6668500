import * as z from 'zod';
import { baseUrl, secret } from '../config/values.ts';
import { plainTextOf, readHtml } from '../content/html/text.ts';
import { Failure } from '../io/failure.ts';
import type { Reply } from '../io/http.ts';
import { MB } from '../io/size.ts';
import { clipped } from '../io/words.ts';
import type { Attempt, Channel, ChannelContext, Outgoing, Receipt } from './channel.ts';
import { Api, type Meaning, says, tolerate } from './hosted/api.ts';
import { Count, measureEach, reported, Time } from './hosted/counts.ts';
import { coverOf } from './hosted/cover.ts';
import { draftFirst } from './hosted/draft-first.ts';
import { ghostToken } from './hosted/ghost-token.ts';
import { hasMark, ifMarked, marked, markOf } from './hosted/mark.ts';
import { multipart, type Upload } from './hosted/multipart.ts';
import { firstRow, numberedPages, pickRows } from './hosted/pages.ts';
import { requireUnedited, storedText } from './hosted/stored-text.ts';
import { fitTags } from './hosted/tags.ts';
import { Illustrated, illustrated, uploadsIn, withUploads } from './hosted/uploads.ts';
import { toLine } from './render/line.ts';
import { channelSettings } from './settings.ts';

export const ghostSettings = z.strictObject({
  type: z.literal('ghost').describe('Posts on a Ghost site.'),
  ...channelSettings,
  base_url: baseUrl.describe("A custom integration's API URL."),
  token: secret
    .regex(/^\w+:[0-9a-f]+$/i, 'expected an Admin API key, which has a colon in it. A Content API key cannot publish')
    .describe("That integration's Admin API key."),
  newsletter: z
    .string()
    .regex(/^[^\s/]+$/, "expected a newsletter's slug, such as default-newsletter")
    .optional()
    .describe('The slug of a newsletter that mails each post. Default: nothing is mailed.'),
});
type Settings = z.infer<typeof ghostSettings>;

const Payload = Illustrated.extend({
  mark: z.string(),
  slug: z.string(),
  fields: z.object({
    title: z.string(),
    custom_excerpt: z.string().nullable(),
    tags: z.array(z.object({ name: z.string() })),
    canonical_url: z.string().optional(),
    feature_image_alt: z.string().optional(),
  }),
});
type Payload = z.infer<typeof Payload>;

/** Ghost mails a post only as it stops being a draft, and keeps one e-mail for each post. So one draft is one mailing. */
export function ghostChannel(settings: Settings, { clock }: ChannelContext): Channel<Payload> {
  const { base_url, token, newsletter } = settings;
  const api = new Api({
    name: 'Ghost',
    base: `${base_url.replace(/\/ghost(\/api\/admin)?$/, '')}/ghost/api/admin`,
    // Signed anew for each call, since a signature lasts five minutes.
    get headers() {
      return { authorization: `Ghost ${ghostToken(token, clock.now())}`, 'accept-version': 'v5.0' };
    },
    fix: "Add a custom integration under Settings > Integrations in Ghost, and set its Admin API key as the channel's `token`. This machine's clock must be right, too.",
    clock,
    interpret,
  });
  const library = { limits: IMAGE_LIMITS, store: (file: Upload) => upload(api, file) };
  const read = (id: string) => api.get(`/posts/${id}/?formats=html`, One);
  const page = (query: string, number = 1) =>
    api.get(`/posts/?formats=html&limit=${PAGE}&page=${number}&${query}`, Many);
  const list = (query: string) => numberedPages(PAGE, (number) => page(query, number));

  /** Ghost refuses the change unless `updated_at` is still the post's. */
  const put = ({ id, updated_at }: Post, changes: object, query = '') =>
    api.commit('PUT', `/posts/${id}/?formats=html${query}`, One, { json: { posts: [{ ...changes, updated_at }] } });

  async function save(payload: Payload, post: Post, attempt: Attempt, published?: Receipt): Promise<Receipt> {
    const { html, cover, assets } = await withUploads(payload, library, attempt, published);
    const changes = { ...payload.fields, html, feature_image: cover, status: published ? undefined : 'published' };
    const mail = newsletter && !published ? `&newsletter=${encodeURIComponent(newsletter)}` : '';
    return { ...receipt(await put(post, changes, `&source=html${mail}`)), assets };
  }

  return {
    format: 'article',
    images: 'served',
    imageLimits: IMAGE_LIMITS,
    limits: [
      { field: 'title', max: 255, unit: 'characters', count: ({ fields }) => [...fields.title].length },
      {
        field: 'summary',
        max: 300,
        unit: 'characters',
        count: ({ fields }) => [...(fields.custom_excerpt ?? '')].length,
      },
    ],
    account: [base_url, token],
    metrics: newsletter ? ['impressions', 'clicks'] : [],
    payload: Payload,
    preview: ({ html, cover, fields: { title, custom_excerpt, tags, canonical_url } }) => ({
      text: html,
      cover: Boolean(cover),
      fields: {
        Title: title,
        Summary: custom_excerpt ?? undefined,
        Tags: tags.map(({ name }) => name).join(', '),
        Canonical: canonical_url,
        'Mailed to': newsletter,
      },
    }),
    render: (post) => render(post, settings),

    ...draftFirst<Payload>({
      // Ghost drops a comment from the text, so the mark goes in the post's own footer code.
      async create({ mark, slug, html, fields: { title } }) {
        const posts = [{ title, slug, html, status: 'draft', codeinjection_foot: marked('', mark).trim() }];
        return (await api.commit('POST', '/posts/?source=html', One, { json: { posts } })).id;
      },
      async release(payload, id, attempt) {
        const post = await read(id);
        const out = receiptIfOut(post, payload);
        if (out) return out;
        // Ghost would answer 500, which leaves the outcome in doubt.
        if (newsletter) await requireNewsletter(api, newsletter);
        return save(payload, post, attempt);
      },
      async find(payload, id) {
        const isOurs = (post: Post) => post.codeinjection_foot?.includes(payload.mark) ?? false;
        const post = await (id ? read(id) : firstRow(list('order=created_at%20desc'), isOurs));
        return post && { id: post.id, receipt: receiptIfOut(post, payload) };
      },
    }),

    async confirm(mailing) {
      const post = await read(mailing.ref);
      if (post.email?.status !== 'failed') return { ...mailing, live: receipt(post).live };
      const fix = 'Mend that, and retry the e-mail in Ghost. harness-ops will not send it again.';
      throw new Failure('rejected', `${post.url} is public, but Ghost could not mail it: ${post.email.error}`, { fix });
    },

    async update(payload, published, attempt) {
      const post = await read(published.ref);
      await requireUnedited(published, attempt, async () => receipt(post));
      return save(payload, post, attempt, published);
    },

    async unpublish({ ref }) {
      const post = await read(ref).catch(tolerate(404, /NotFoundError/));
      if (post && post.status !== 'draft') await put(post, { status: 'draft' });
    },

    async check() {
      await api.get('/posts/?limit=1', Many);
      if (newsletter) await requireNewsletter(api, newsletter);
      return `the key is accepted, and posts are ${newsletter ? `mailed by ${newsletter}` : 'not mailed'}`;
    },

    measure: newsletter ? (refs) => measureEach(refs, (ref) => read(ref).then(countsOf, tolerate(404))) : undefined,

    marked: async () =>
      (await page(PUBLISHED)).flatMap((post) =>
        ifMarked(post.codeinjection_foot, {
          title: post.title,
          publishedAt: post.published_at ?? undefined,
          receipt: receipt(post),
        }).map((found) => ({ ...found, body: plainTextOf(post.html ?? '') })),
      ),

    history: () => pickRows(list(PUBLISHED), existing),
  };
}

const PAGE = 100;
const PUBLISHED = 'filter=status:published';

/** Hosts of Ghost limit uploads, so the size is a cautious one. */
const IMAGE_LIMITS = { extensions: ['.png', '.jpg', '.jpeg', '.gif', '.webp'], bytes: 5 * MB };

const Text = z.string().nullish();
const Flag = z.boolean().nullish();
const Post = z.object({
  id: z.string(),
  status: z.string(),
  url: z.string(),
  title: z.string(),
  updated_at: z.string(),
  published_at: Time.nullish(),
  visibility: Text,
  html: Text,
  custom_excerpt: Text,
  feature_image: Text,
  codeinjection_foot: Text,
  email: z.object({ status: Text, error: Text, opened_count: Count, track_opens: Flag, track_clicks: Flag }).nullish(),
  count: z.object({ clicks: Count }).nullish(),
});
type Post = z.infer<typeof Post>;

const One = z.object({ posts: z.tuple([Post]) }).transform(({ posts }) => posts[0]);
const Many = z.object({ posts: z.array(Post) }).transform(({ posts }) => posts);
const Uploaded = z.object({ images: z.tuple([z.object({ url: z.string() })]) });
const Newsletters = z.object({ newsletters: z.array(z.object({ slug: z.string() })) });

function render(post: Outgoing, { citations }: Settings): Payload {
  const article = illustrated(post, citations);
  const alt = coverOf(post)?.alt;
  const tags = fitTags(post.tags, 10, (tag) => (tag.length <= 191 ? toLine(tag.replaceAll(',', ' ')) : undefined));
  return {
    ...article,
    // Outside an HTML card, Ghost keeps only what its editor can show.
    html: `<!--kg-card-begin: html-->\n${withoutVariables(article.html)}\n<!--kg-card-end: html-->`,
    mark: markOf(post),
    slug: post.slug,
    fields: {
      title: toLine(post.title),
      custom_excerpt: toLine(post.summary ?? '') || null,
      tags: tags.map((name) => ({ name })),
      canonical_url: post.canonical,
      feature_image_alt: alt && clipped(alt, 190),
    },
  };
}

/** In an e-mail Ghost would put each reader's own values in place of `{name}`, even in code. */
function withoutVariables(html: string): string {
  return html.replaceAll(
    /(<[^>]*>)|(?:\{|&#123;)(?=\w*(?:\}|,? *&quot;))/g,
    (_, tag?: string) => tag ?? '<span>{</span>',
  );
}

function interpret(reply: Reply): Meaning | undefined {
  if (says(reply, /"INVALID_JWT"/)) return { class: 'auth' };
  if (says(reply, /"UpdateCollisionError"/)) return { class: 'transient' };
  if (says(reply, /"HostLimitError"/)) return { class: 'billing' };
  return undefined;
}

async function requireNewsletter(api: Api, slug: string): Promise<void> {
  const { newsletters } = await api.get('/newsletters/?filter=status:active&limit=100', Newsletters);
  const slugs = newsletters.map((active) => active.slug);
  if (slugs.includes(slug)) return;
  const message = `Ghost has no active newsletter ${slug}. It has: ${slugs.join(', ') || 'none'}.`;
  throw new Failure('config', message, { fix: "Set the channel's `newsletter` to one of them." });
}

async function upload(api: Api, file: Upload): Promise<string> {
  return (await api.post('/images/upload/', Uploaded, multipart({ purpose: 'image' }, { file }))).images[0].url;
}

/** Only for a post that is out: a draft's address is a preview's. One that is being mailed is live once that is done. */
function receipt({ id, url, status, title, html, email }: Post): Receipt {
  return {
    ref: id,
    url,
    live: status !== 'draft' && (!email || email.status === 'submitted'),
    ...storedText(title, html),
  };
}

/** `sent` is a post that was mailed and is not on the site. */
function receiptIfOut(post: Post, sent: Payload): Receipt | undefined {
  if (post.status !== 'published' && post.status !== 'sent') return undefined;
  return { ...receipt(post), assets: uploadsIn({ html: post.html, cover: post.feature_image }, sent) };
}

/** Ghost reports zero for what it was told not to track. */
function countsOf({ email, count }: Post) {
  if (!email) return undefined;
  return reported({
    impressions: email.track_opens === false ? undefined : email.opened_count,
    clicks: email.track_clicks === false ? undefined : count?.clicks,
  });
}

/** Of a post for members, only the title and the excerpt are public. */
function existing({ id, url, title, published_at, custom_excerpt, html, visibility, codeinjection_foot }: Post) {
  if (!published_at) return undefined;
  return {
    ref: id,
    url,
    title,
    publishedAt: published_at,
    summary: custom_excerpt ?? undefined,
    body: html && (visibility ?? 'public') === 'public' ? readHtml(html, url).text : undefined,
    marked: hasMark(codeinjection_foot ?? ''),
  };
}
