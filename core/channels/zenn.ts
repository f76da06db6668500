import * as z from 'zod';
import { baseUrl } from '../config/values.ts';
import { convertedName, convertImage, type ImageLimits } from '../content/convert-image.ts';
import { isSuccess, refusal, replyJson, request } from '../io/http.ts';
import type { Attempt, Channel, ChannelContext, Outgoing } from './channel.ts';
import { Count, reported, Time } from './hosted/counts.ts';
import { pages, pickRows } from './hosted/pages.ts';
import { countGraphemes } from './hosted/short-text.ts';
import { fitTags, spelledOut } from './hosted/tags.ts';
import { toLine } from './render/line.ts';
import { byPush, pushed } from './repository/delivery.ts';
import { Repository, repositorySettings } from './repository/repository.ts';
import { channelSettings } from './settings.ts';
import { frontMatter } from './site/front-matter.ts';
import { type Layout, layoutSettings, listsCrossPosts } from './site/layout.ts';
import { Page, renderPage } from './site/page.ts';
import { Placement, previewPage } from './site/placement.ts';
import { notOurs, type Site } from './site/site.ts';

const OWN_KEYS = ['title', 'emoji', 'type', 'topics', 'published', 'publication_name'];

/** What Zenn's own preview allows. */
const IMAGES: ImageLimits = { extensions: ['.png', '.jpg', '.jpeg', '.gif', '.webp'], bytes: 3 * 1024 * 1024 };

export const zennSettings = z.strictObject({
  type: z.literal('zenn').describe('Commits articles to the repository that is linked to Zenn.'),
  ...channelSettings,
  ...repositorySettings,
  username: z
    .string()
    .regex(/^[\w-]+$/, 'expected a Zenn user name, without the @')
    .describe("The account's name on Zenn, which is part of each address."),
  publication: z
    .string()
    .regex(/^[a-z0-9_]{2,15}$/, 'expected 2 to 15 lower-case letters, digits or underscores')
    .optional()
    .describe('The Publication that articles belong to.'),
  emoji: z
    .emoji('expected one emoji')
    .refine((text) => countGraphemes(text) === 1 && !/^[\d#*]$/.test(text), 'expected one emoji')
    .default('📝')
    .describe("Each article's emoji."),
  article_type: z.enum(['tech', 'idea']).default('tech').describe("Zenn's category for each article."),
  front_matter: frontMatter
    .refine(
      (map) => !OWN_KEYS.some((key) => key in map),
      `expected none of ${OWN_KEYS.join(', ')}: the channel sets them`,
    )
    .optional()
    .describe('More front matter, whose values are templates.'),
  footer: layoutSettings.footer,
  base_url: baseUrl.default('https://zenn.dev').describe("The root of Zenn's site."),
});
type Settings = z.output<typeof zennSettings>;

export function zennChannel(settings: Settings, context: ChannelContext): Channel<Page> {
  const repository = new Repository({ ...settings, templates: 'none' }, context);
  const delivery = byPush(repository);
  return {
    format: 'article',
    images: 'held',
    imageLimits: IMAGES,
    limits: [
      { field: 'title', max: 70, unit: 'characters (an emoji counts as two)', count: ({ title }) => title.length },
      {
        field: 'body',
        max: 80_000,
        unit: 'characters',
        count: ({ body, footer }) => [...`${body}\n\n${footer}`].length,
      },
    ],
    listsCrossPosts: listsCrossPosts(layoutOf(settings)),
    account: [settings.repo],
    metrics: ['reactions', 'bookmarks', 'comments'],
    payload: Page,
    preview: (page, receipt) => ({ ...previewPage(page, receipt), cover: false }),
    render: (post) => renderArticle(post, settings),
    address: ({ url }) => url,
    marked: (values, known) => repository.marked(layoutOf(settings), values, known),
    ...delivery,
    publish: (page, attempt) => delivery.publish(page, converting(page, attempt)),
    update: (page, receipt, attempt) => delivery.update(page, receipt, converting(page, attempt)),
    async unpublish({ detail }) {
      const placement = Placement.parse(detail);
      await pushed(await repository.withdraw(placement, (site) => hide(placement, site)));
    },
    async measure(refs) {
      const wanted = (article: Article) =>
        refs.includes(fileOf(article.slug)) ? ([fileOf(article.slug), countsOf(article)] as const) : undefined;
      return new Map(await pickRows(listArticles(settings, context), wanted));
    },
    history: () =>
      pickRows(listArticles(settings, context), ({ slug, title, path, published_at }) => {
        const url = settings.base_url + (path ?? `/${settings.username}/articles/${slug}`);
        return title && published_at ? { ref: fileOf(slug), title, url, publishedAt: published_at } : undefined;
      }),
  };
}

/** A slug has 12 to 50 characters and is unique among all of Zenn's users, so the post's own suffix always stays. */
function renderArticle(post: Outgoing, settings: Settings): Page {
  const slug = post.slug.slice(0, 39).replace(/-$/, '');
  const assets = post.assets.map((asset) => ({ ...asset, storedAs: convertedName(asset.name, IMAGES) }));
  const page = renderPage(
    { ...post, slug, assets, tags: fitTags(post.tags, 5, fitTopic) },
    layoutOf(settings),
    settings.citations,
  );
  return { ...page, preferredSlug: page.slug, assets: page.assets.map((asset) => ({ ...asset, url: undefined })) };
}

/** The same attempt, which reads each image as Zenn takes it. */
function converting({ assets }: Page, attempt: Attempt): Attempt {
  const nameOf = (hash: string) => assets.find((asset) => asset.hash === hash)?.name ?? '';
  return { ...attempt, readAsset: async (hash) => convertImage(nameOf(hash), await attempt.readAsset(hash), IMAGES) };
}

function layoutOf({ base_url, username, publication, emoji, article_type, front_matter, footer }: Settings): Layout {
  const own = { title: '{title}', emoji, type: article_type, topics: '{tags}', published: true };
  return {
    path: fileOf('{slug}'),
    url: `${base_url}/${publication ?? username}/articles/{slug}`,
    front_matter: { ...own, ...(publication && { publication_name: publication }), ...front_matter },
    footer,
    // Zenn serves these from an address of its own choosing, which cross-posts cannot be told.
    assets: { path: 'images/{slug}', url: '/images/{slug}' },
  };
}

function fileOf(slug: string): string {
  return `articles/${slug}.md`;
}

/** At most 18 UTF-16 units, with no spaces or ASCII symbols. */
function fitTopic(tag: string): string | undefined {
  const topic = spelledOut(toLine(tag)).replaceAll(/[^\p{L}\p{M}\p{N}]/gu, '');
  return topic.length <= 18 ? topic : undefined;
}

/** Zenn keeps an article whose file is deleted, so it is unpublished in its front matter instead. */
async function hide(placement: Placement, site: Site): Promise<void> {
  if ((await site.fileState(placement)) !== 'ours') throw notOurs(placement);
  const text = (await site.read(placement.file)) ?? '';
  await site.write(placement.file, text.replace(/^published:.*/m, 'published: false'));
}

const Article = z.object({
  slug: z.string(),
  title: z.string().nullish(),
  path: z.string().nullish(),
  published_at: Time.nullish(),
  liked_count: Count,
  bookmarked_count: Count,
  comments_count: Count,
});
type Article = z.infer<typeof Article>;
const Listing = z.object({ articles: z.array(Article), next_page: z.int().nullish() });

/** From the listing that Zenn's own pages use, which it does not document. */
function listArticles({ base_url, username }: Settings, { clock }: ChannelContext): AsyncIterable<Article> {
  return pages(1, async (page) => {
    const reply = await request(`${base_url}/api/articles?username=${username}&order=latest&page=${page}`);
    if (!isSuccess(reply)) throw refusal(reply, `Zenn's articles by ${username}`, clock);
    const { articles, next_page } = replyJson(reply, Listing);
    return { rows: articles, next: next_page ?? undefined };
  });
}

function countsOf({ liked_count, bookmarked_count, comments_count }: Article) {
  return reported({ reactions: liked_count, bookmarks: bookmarked_count, comments: comments_count });
}
