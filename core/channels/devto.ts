import * as z from 'zod';
import { baseUrl, secret } from '../config/values.ts';
import { MINUTE, SECOND } from '../io/clock.ts';
import type { Channel, ChannelContext, Outgoing, Receipt } from './channel.ts';
import { Api, says, tolerate } from './hosted/api.ts';
import { Count, reported, Time } from './hosted/counts.ts';
import { draftFirst } from './hosted/draft-first.ts';
import { ifMarked, isUnmarkedCopy, marked, markOf, withoutMark } from './hosted/mark.ts';
import { firstRow, numberedPages, pickRows } from './hosted/pages.ts';
import { requireUnedited, storedText } from './hosted/stored-text.ts';
import { fitTags, spelledOut } from './hosted/tags.ts';
import { toLine } from './render/line.ts';
import { toMarkdown } from './render/markdown.ts';
import { channelSettings } from './settings.ts';

const AiLevel = z.enum(['no_ai', 'some_ai', 'fully_autonomous']);

export const devtoSettings = z.strictObject({
  type: z.literal('devto').describe('Articles on DEV, or on another Forem.'),
  ...channelSettings,
  token: secret.describe('An API key, from Settings > Extensions.'),
  own_articles: AiLevel.default('no_ai').describe(
    'What DEV is told of the part that AI had in articles that you submit.',
  ),
  base_url: baseUrl.default('https://dev.to/api').describe('The root of the API.'),
});
type Settings = z.infer<typeof devtoSettings>;

const Payload = z.object({
  mark: z.string(),
  article: z.object({
    title: z.string(),
    body_markdown: z.string(),
    tags: z.array(z.string()),
    description: z.string().optional(),
    canonical_url: z.string().optional(),
    main_image: z.string().optional(),
    ai_disclosure_level: AiLevel.optional(),
  }),
});
type Payload = z.infer<typeof Payload>;

export function devtoChannel(settings: Settings, { clock }: ChannelContext): Channel<Payload> {
  const api = new Api({
    name: 'DEV',
    base: settings.base_url,
    headers: { 'api-key': settings.token, accept: 'application/vnd.forem.api-v1+json' },
    fix: "Make a new API key under Settings > Extensions on DEV and set it as the channel's `token`. A suspended account gets the same answer.",
    clock,
    gaps: { read: 0.35 * SECOND, write: 1.1 * SECOND },
    interpret: (reply) =>
      reply.status === 422 && says(reply, /used in the last five minutes/)
        ? { class: 'rate-limit', retryAt: clock.now() + 5 * MINUTE }
        : undefined,
  });
  const list = (which: 'all' | 'published') =>
    numberedPages(PAGE, (page) => api.get(`/articles/me/${which}?per_page=${PAGE}&page=${page}`, z.array(Row)));
  const put = async (id: string, article: object) =>
    receipt(await api.commit('PUT', `/articles/${id}`, Article, { json: { article } }));

  return {
    format: 'article',
    limits: [
      { field: 'title', max: 128, unit: 'characters', count: ({ article }) => [...article.title].length },
      {
        field: 'body',
        max: 800 * 1024,
        unit: 'bytes',
        count: ({ article }) => Buffer.byteLength(article.body_markdown),
      },
    ],
    account: [settings.base_url, settings.token],
    metrics: ['views', 'reactions', 'comments'],
    payload: Payload,
    preview: ({ article }) => ({
      text: withoutMark(article.body_markdown),
      cover: Boolean(article.main_image),
      fields: {
        Title: article.title,
        Summary: article.description,
        Tags: article.tags.join(', '),
        Canonical: article.canonical_url,
      },
    }),
    render: (post) => render(post, settings),

    ...draftFirst<Payload>({
      async create({ article }) {
        const json = { article: { ...article, published: false } };
        return (await api.commit('POST', '/articles', Draft, { json })).id;
      },
      release: ({ article }, id) => put(id, { ...article, published: true }),
      async find(payload, id) {
        const row = await firstRow(list('all'), (row) => (id ? row.id === id : isOurs(row, payload)));
        return row && { id: row.id, receipt: row.published ? receipt(row) : undefined };
      },
    }),

    async update({ article }, published, attempt) {
      const read = () => firstRow(list('all'), ({ id }) => id === published.ref).then((row) => row && receipt(row));
      await requireUnedited(published, attempt, read, asSent);
      return put(published.ref, article);
    },

    async unpublish({ ref }) {
      await api.send('PUT', `/articles/${ref}`, { json: { article: { published: false } } }).catch(tolerate(404));
    },

    async check() {
      await api.get('/articles/me/all?per_page=1', z.array(Row));
      return 'the API key is accepted';
    },

    async measure(refs) {
      const wanted = new Set(refs);
      const rows = await pickRows(list('published'), (row) => (wanted.has(row.id) ? countsOf(row) : undefined));
      return new Map(rows);
    },

    async marked() {
      const rows = await api.get('/articles/me/published?per_page=100', z.array(Row));
      return rows.flatMap((row) =>
        ifMarked(row.body_markdown, {
          title: row.title,
          publishedAt: row.published_at ?? undefined,
          receipt: receipt(row),
        }),
      );
    },

    history: () =>
      pickRows(list('published'), ({ id, title, url, published_at: publishedAt, description, body_markdown }) => {
        const text = { summary: description ?? undefined, body: body_markdown ?? undefined };
        return publishedAt ? { ref: id, title, url: url ?? undefined, publishedAt, ...text } : undefined;
      }),
  };
}

const PAGE = 1000;

const Draft = z.object({ id: z.int().transform(String) });
const Article = Draft.extend({
  url: z.string().nullish(),
  title: z.string().nullish(),
  body_markdown: z.string().nullish(),
});

const Row = Article.extend({
  title: z.string(),
  description: z.string().nullish(),
  published: z.boolean().nullish(),
  published_at: Time.nullish(),
  page_views_count: Count,
  public_reactions_count: Count,
  comments_count: Count,
});

/** Without its mark only a draft is taken for ours, since an older public article may have the same text. */
function isOurs({ body_markdown: body, published, published_at }: z.infer<typeof Row>, { mark, article }: Payload) {
  if (!body) return false;
  return body.includes(mark) || (!published && !published_at && isUnmarkedCopy(body, article.body_markdown));
}

/** Only for a public article: a draft's address changes when it is published. */
function receipt({ id, url, title, body_markdown }: z.infer<typeof Article>): Receipt {
  return { ref: id, url: url ?? undefined, live: true, ...storedText(title, body_markdown) };
}

function asSent(payload: unknown) {
  const { title, body_markdown } = Payload.parse(payload).article;
  return storedText(title, body_markdown);
}

function countsOf(row: z.infer<typeof Row>) {
  const counts = { views: row.page_views_count, reactions: row.public_reactions_count, comments: row.comments_count };
  return [row.id, reported(counts)] as const;
}

function render(post: Outgoing, { citations, own_articles }: Settings): Payload {
  const mark = markOf(post);
  return {
    mark,
    article: {
      title: toLine(post.title),
      body_markdown: marked(toMarkdown(post, { citations, mentions: true, templates: 'forem' }), mark),
      tags: fitTags(post.tags, 4, fitTag),
      description: post.summary && toLine(post.summary),
      canonical_url: post.canonical,
      main_image: post.assets.find(({ cover }) => cover)?.url,
      ai_disclosure_level: aiLevelOf(post, own_articles),
    },
  };
}

/** By DEV's rules, what an agent wrote is fully autonomous even if a person approved it, and a translation is assisted. */
function aiLevelOf({ verbatim, submitted }: Outgoing, own: Settings['own_articles']): z.infer<typeof AiLevel> {
  if (verbatim) return own;
  return submitted && own !== 'fully_autonomous' ? 'some_ai' : 'fully_autonomous';
}

function fitTag(tag: string): string | undefined {
  const name = spelledOut(tag)
    .normalize('NFD')
    .replace(/[^\p{L}\p{N}]/gu, '');
  return /^[a-z0-9]{1,30}$/.test(name) ? name : undefined;
}
