import * as z from 'zod';
import { baseUrl, secret } from '../config/values.ts';
import { plainTextOf, readHtml } from '../content/html/text.ts';
import { Failure } from '../io/failure.ts';
import type { Reply } from '../io/http.ts';
import { MB } from '../io/size.ts';
import type { Asset, Attempt, Channel, ChannelContext, Outgoing, Receipt } from './channel.ts';
import { Api, type Meaning, says, tolerate } from './hosted/api.ts';
import { withClosingLink } from './hosted/closing-link.ts';
import { measureEach, reported, Time } from './hosted/counts.ts';
import { draftFirst } from './hosted/draft-first.ts';
import { hasMark, ifMarked, isUnmarkedCopy, marked, markOf, withoutMark } from './hosted/mark.ts';
import { firstRow, numberedPages, pickRows } from './hosted/pages.ts';
import { requireUnedited, storedText } from './hosted/stored-text.ts';
import { fitTags } from './hosted/tags.ts';
import { Image, placeholder } from './hosted/uploads.ts';
import { imageAddresses, storeImages, storeTags } from './hosted/wordpress-library.ts';
import { toHtml } from './render/html.ts';
import { toLine } from './render/line.ts';
import { channelSettings } from './settings.ts';

export const wordpressSettings = z.strictObject({
  type: z.literal('wordpress').describe('Posts on a WordPress site.'),
  ...channelSettings,
  base_url: baseUrl.describe("The site's address."),
  username: z.string().trim().min(1).describe('A user who may publish: an Author or above.'),
  password: secret.describe("An application password, from that user's profile."),
  max_image_mb: z
    .number()
    .min(0.1)
    .default(8)
    .describe('The largest upload that the site takes. A larger image is scaled down.'),
});
type Settings = z.infer<typeof wordpressSettings>;

/** The title, the excerpt and the content are all HTML. */
const Payload = z.object({
  mark: z.string(),
  slug: z.string(),
  title: z.string(),
  excerpt: z.string(),
  content: z.string(),
  tags: z.array(z.string()),
  images: z.array(Image),
});
type Payload = z.infer<typeof Payload>;

export function wordpressChannel(settings: Settings, { clock }: ChannelContext): Channel<Payload> {
  const { base_url, username, password } = settings;
  const api = new Api({
    name: 'WordPress',
    // Unlike /wp-json, this works whatever the site's permalinks are. A path's own query therefore starts with &.
    base: `${base_url.replace(/\/wp-json(\/wp\/v2)?$/, '')}/?rest_route=/wp/v2`,
    headers: { authorization: `Basic ${secret.parse(Buffer.from(`${username}:${password}`).toString('base64'))}` },
    fix: "Make an application password in the profile of a user who may publish, and set it as the channel's `password`. WordPress accepts one only over HTTPS.",
    clock,
    interpret,
  });
  // WordPress refuses SVG, and AVIF unless both it and the server's PHP are recent.
  const imageLimits = { extensions: ['.png', '.jpg', '.jpeg', '.gif', '.webp'], bytes: settings.max_image_mb * MB };
  const read = (id: string) => api.get(`/posts/${id}&context=edit`, Post).catch(tolerate(404));

  async function save(payload: Payload, id: string, { readAsset }: Attempt, status?: 'publish'): Promise<Receipt> {
    const { title, excerpt } = payload;
    const { content, cover, assets } = await storeImages(api, payload, readAsset, imageLimits);
    const json = { title, excerpt, content, tags: await storeTags(api, payload.tags), featured_media: cover, status };
    return { ...receipt(await api.commit('POST', `/posts/${id}`, Post, { json })), assets };
  }

  return {
    format: 'article',
    images: 'served',
    imageLimits,
    limits: [],
    account: [base_url, username, password],
    metrics: ['comments'],
    payload: Payload,
    preview: ({ title, excerpt, content, tags, images }) => ({
      text: withoutMark(content),
      cover: images.some(({ cover }) => cover),
      fields: { Title: title, Summary: excerpt, Tags: tags.join(', ') },
    }),
    render: (post) => render(post, settings),

    ...draftFirst<Payload>({
      async create({ slug, title, content }) {
        return (await api.commit('POST', '/posts', Post, { json: { slug, title, content, status: 'draft' } })).id;
      },
      release: (payload, id, attempt) => save(payload, id, attempt, 'publish'),
      async find(payload, id) {
        const post = await (id ? read(id) : findCopy(api, payload));
        if (post?.status !== 'publish') return post && { id: post.id };
        return { id: post.id, receipt: { ...receipt(post), assets: await imageAddresses(api, payload.images) } };
      },
    }),

    // An editorial plugin can hold a post for review, or schedule it.
    async confirm(held) {
      const post = await read(held.ref);
      if (!post || post.status === 'trash') throw new Failure('rejected', `WordPress post ${held.ref} was deleted.`);
      // What an editor changed while it was held is an edit by hand.
      return { ...held, ...receipt(post), detail: held.detail };
    },

    async update(payload, published, attempt) {
      const now = () => read(published.ref).then((post) => post && receipt(post));
      await requireUnedited(published, attempt, now, (sent) => asSent(Payload.parse(sent), published));
      return save(payload, published.ref, attempt);
    },

    async unpublish({ ref }) {
      const post = await read(ref);
      if (post && post.status !== 'trash') await api.send('POST', `/posts/${ref}`, { json: { status: 'draft' } });
    },

    async check() {
      const { capabilities } = await api.get('/users/me&context=edit', User);
      if (capabilities.publish_posts) return `signed in as ${username}, who may publish`;
      throw new Failure('auth', `WordPress does not let ${username} publish.`, {
        fix: 'Give that user the role Author, or a higher one.',
      });
    },

    measure: (refs) =>
      measureEach(refs, async (ref) => {
        const shown = await api.get(`/posts&include=${ref}&_fields=id`, z.array(z.unknown()));
        if (shown.length === 0) return undefined;
        const total = (await api.send('GET', `/comments&post=${ref}&per_page=1`)).headers['x-wp-total'];
        return total && /^\d+$/.test(total) ? reported({ comments: Number(total) }) : undefined;
      }),

    async marked() {
      const fields = 'id,link,status,title,date_gmt,content.raw';
      const rows = await api.get(`/posts&context=edit&_fields=${fields}&per_page=${PAGE}`, z.array(Marked));
      return rows.flatMap((row) =>
        ifMarked(row.content.raw, {
          title: plainTextOf(row.title.rendered),
          publishedAt: row.date_gmt,
          receipt: receipt(row),
        }).map((post) => ({ ...post, body: plainTextOf(post.body) })),
      );
    },

    // Not in the `edit` context, which hides other people's posts from an Author.
    history: () =>
      pickRows(
        list(api, '_fields=id,link,status,title,date_gmt,excerpt,content', Shown),
        ({ id, link, title, date_gmt, excerpt, content }) => ({
          ref: id,
          url: link,
          title: plainTextOf(title.rendered),
          publishedAt: date_gmt,
          summary: excerpt && plainTextOf(excerpt.rendered),
          body: content && readHtml(content.rendered, link).text,
          marked: content && hasMark(content.rendered),
        }),
      ),
  };
}

const PAGE = 100;

/** Only the `edit` context has it. */
const Raw = z.object({ raw: z.string().optional() });
const Post = z.object({
  id: z.int().transform(String),
  link: z.string(),
  status: z.string(),
  title: Raw.optional(),
  content: Raw.optional(),
});
const Editable = Post.extend({ content: z.object({ raw: z.string() }) });
const Listed = Post.extend({
  title: Raw.extend({ rendered: z.string() }),
  date_gmt: z.preprocess((time) => `${time}Z`, Time),
});
/** As a visitor sees it, so a post with a password has no text. */
const Rendered = z.object({ rendered: z.string() }).optional();
const Shown = Listed.extend({ excerpt: Rendered, content: Rendered });
const Marked = Listed.extend({ content: Editable.shape.content });
const User = z.object({ capabilities: z.object({ publish_posts: z.boolean().optional() }) });

/** WordPress answers 500 to an upload that it will never take. */
function interpret(reply: Reply): Meaning | undefined {
  if (says(reply, /"rest_upload_(sideload_error|unknown_error|image_type_not_supported)"/))
    return {
      class: 'rejected',
      fix: 'Check that the site allows this type of image, and can write to its uploads folder.',
    };
  if (reply.url.includes('/media') && (reply.status === 413 || says(reply, /"rest_upload_(file_too_big|no_data)"/)))
    return { class: 'rejected', fix: "Lower the channel's `max_image_mb` to what the site takes." };
  return undefined;
}

function list<Row>(api: Api, query: string, row: z.ZodType<Row>): AsyncIterable<Row> {
  return numberedPages(PAGE, async (page) => {
    const rows = api.get(`/posts&${query}&per_page=${PAGE}&page=${page}`, z.array(row));
    // A page past the end is refused.
    return (await rows.catch(tolerate(400, /invalid_page_number/))) ?? [];
  });
}

/** Without its mark only a draft is taken for ours, since an older public post may have the same text. */
async function findCopy(api: Api, { mark, slug, content: sent }: Payload) {
  const where = (query: string) => list(api, `context=edit&status=any&${query}`, Editable);
  return (
    (await firstRow(where(`search=${mark}`), ({ content }) => content.raw.includes(mark))) ??
    firstRow(where(`slug=${slug}`), ({ status, content }) => status === 'draft' && isUnmarkedCopy(content.raw, sent))
  );
}

/** Until a post is public, its link is a preview's. */
function receipt({ id, link, status, title, content }: z.infer<typeof Post>): Receipt {
  const live = status === 'publish';
  return { ref: id, ...(live && { url: link }), live, ...storedText(title?.raw, content?.raw) };
}

function asSent({ title, content, images }: Payload, { assets = {} }: Receipt) {
  const withImage = (html: string, image: Payload['images'][number]) =>
    html.replaceAll(`"${placeholder(image)}"`, () => `"${assets[image.name]}"`);
  return storedText(title, images.reduce(withImage, content));
}

function render(post: Outgoing, { citations }: Settings): Payload {
  // A featured image has to be in the site's own library.
  const uploads = post.assets.filter(({ url, cover }) => cover || !url);
  const assetAddress = (asset: Asset) => (uploads.includes(asset) ? placeholder(asset) : asset.url);
  const mark = markOf(post);
  return {
    mark,
    slug: post.slug,
    title: asText(toLine(post.title)),
    excerpt: asText(toLine(post.summary ?? '')),
    content: marked(toHtml(withClosingLink(post), { citations, assetAddress }), mark),
    tags: fitTags(post.tags, 10, (tag) => (tag.length <= 100 ? tag.replace(/[<>,\s]+/g, ' ').trim() : undefined)),
    images: uploads.map(({ name, hash, cover }) => ({ name, hash, cover })),
  };
}

/** As HTML, in which `[name]` cannot run as a shortcode. */
function asText(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('[', '&#91;');
}
