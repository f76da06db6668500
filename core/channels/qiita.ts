import * as z from 'zod';
import { baseUrl, secret } from '../config/values.ts';
import { Failure } from '../io/failure.ts';
import type { Reply } from '../io/http.ts';
import type { Channel, ChannelContext, Outgoing, Receipt } from './channel.ts';
import { Api, epochHeader, isRefusal, type Meaning, says, tolerate } from './hosted/api.ts';
import { withClosingLink } from './hosted/closing-link.ts';
import { Count, measureEach, reported, Time } from './hosted/counts.ts';
import { ifMarked, isSince, isUnmarkedCopy, marked, markOf, withoutMark } from './hosted/mark.ts';
import { numberedPages, pickRows } from './hosted/pages.ts';
import { requireUnedited, storedText } from './hosted/stored-text.ts';
import { fitTags } from './hosted/tags.ts';
import { toLine } from './render/line.ts';
import { toMarkdown } from './render/markdown.ts';
import { channelSettings } from './settings.ts';

export const qiitaSettings = z.strictObject({
  type: z.literal('qiita').describe('Articles on Qiita.'),
  ...channelSettings,
  token: secret.describe('An access token with the scopes read_qiita and write_qiita.'),
  default_tag: z
    .string()
    .regex(/^[^\s,]+$/, 'expected one tag, without spaces or commas')
    .default('Tech')
    .describe('The tag of a draft that has none, since Qiita requires one.'),
  base_url: baseUrl.default('https://qiita.com/api/v2').describe('The root of the API.'),
});
type Settings = z.infer<typeof qiitaSettings>;

const Payload = z.object({ mark: z.string(), title: z.string(), body: z.string(), tags: z.array(z.string()) });
type Payload = z.infer<typeof Payload>;

/** Qiita has no drafts (anyone with the link reads a private item) and no idempotency, so a post is sent only once. */
export function qiitaChannel(settings: Settings, { clock }: ChannelContext): Channel<Payload> {
  const api = new Api({
    name: 'Qiita',
    base: settings.base_url,
    headers: { authorization: `Bearer ${settings.token}` },
    fix: "Make a token with read_qiita and write_qiita under Settings > Applications on Qiita, and set it as the channel's `token`.",
    clock,
    interpret,
  });
  const list = () =>
    numberedPages(PAGE, (page) => api.get(`/authenticated_user/items?per_page=${PAGE}&page=${page}`, z.array(Row)));
  const tryToken = () => api.get('/authenticated_user/items?per_page=1', z.array(Item));

  /** Qiita answers 403 to a bad article as well as to a bad token, and only the token should pause the account. */
  async function store(method: string, path: string, payload: Payload): Promise<Receipt> {
    try {
      return receipt(await api.commit(method, path, Item, { json: fields(payload) }));
    } catch (error) {
      if (!isRefusal(error, 403) || error.class !== 'auth') throw error;
      await tryToken();
      const fix =
        "The token can read, so check the article's title, tags and body, and that the token has write_qiita.";
      throw new Failure('rejected', error.message, { fix });
    }
  }

  return {
    format: 'article',
    limits: [{ field: 'title', max: 255, unit: 'characters', count: ({ title }) => [...title].length }],
    account: [settings.base_url, settings.token],
    metrics: ['views', 'reactions', 'comments', 'bookmarks'],
    payload: Payload,
    preview: ({ title, body, tags }) => ({ text: withoutMark(body), fields: { Title: title, Tags: tags.join(', ') } }),
    render: (post) => render(post, settings),

    publish: (payload) => store('POST', '/items', payload),

    async reconcile({ mark, title, body }, attempt) {
      for await (const row of list()) {
        const isNew = isSince(row.created_at, attempt);
        const isWorthReading = typeof row.body !== 'string' && (isNew || row.title === title);
        const item = isWorthReading ? await api.get(`/items/${row.id}`, Item).catch(tolerate(404)) : row;
        if (item?.body && (item.body.includes(mark) || (isNew && isUnmarkedCopy(item.body, body))))
          return receipt(item);
      }
      return 'unsure';
    },

    async update(payload, published, attempt) {
      const path = `/items/${published.ref}`;
      await requireUnedited(published, attempt, async () => receipt(await api.get(path, Item)), asSent);
      return store('PATCH', path, payload);
    },

    async unpublish({ ref }) {
      await api.send('DELETE', `/items/${ref}`).catch(tolerate(404));
    },

    async check() {
      await tryToken();
      return 'the token is accepted';
    },

    // One call for each, because a listing may leave out the views.
    measure: (refs) =>
      measureEach(refs, async (ref) => {
        const item = await api.get(`/items/${ref}`, Measured).catch(tolerate(404));
        if (!item) return undefined;
        const { page_views_count: views, likes_count: reactions, comments_count: comments } = item;
        return reported({ views, reactions, comments, bookmarks: item.stocks_count });
      }),

    async marked() {
      const rows = await api.get(`/authenticated_user/items?per_page=${PAGE}&page=1`, z.array(Row));
      return rows.flatMap((row) =>
        ifMarked(row.body, { title: row.title, publishedAt: row.created_at, receipt: receipt(row) }),
      );
    },

    history: () =>
      pickRows(list(), (row) =>
        row.private
          ? undefined
          : {
              ref: row.id,
              title: row.title,
              url: row.url ?? undefined,
              publishedAt: row.created_at,
              body: row.body ?? undefined,
            },
      ),
  };
}

const PAGE = 100;

const Item = z.object({
  id: z.string(),
  url: z.string().nullish(),
  title: z.string().nullish(),
  body: z.string().nullish(),
});
const Row = Item.extend({ title: z.string(), private: z.boolean().nullish(), created_at: Time });
const Measured = z.object({ page_views_count: Count, likes_count: Count, comments_count: Count, stocks_count: Count });

function asSent(payload: unknown) {
  const { title, body } = Payload.parse(payload);
  return storedText(title, body);
}

function receipt({ id, url, title, body }: z.infer<typeof Item>): Receipt {
  return { ref: id, url: url ?? undefined, live: true, ...storedText(title, body) };
}

function fields({ title, body, tags }: Payload) {
  return { title, body, tags: tags.map((name) => ({ name, versions: [] })), private: false };
}

/** The rate limit comes as 429 or as 403. */
function interpret(reply: Reply): Meaning | undefined {
  const limited =
    reply.status === 429 || (reply.status === 403 && says(reply, /rate_limit_exceeded|too_many_requests/));
  return limited ? { class: 'rate-limit', retryAt: epochHeader(reply, 'rate-reset') } : undefined;
}

function render(post: Outgoing, { citations, default_tag }: Settings): Payload {
  const mark = markOf(post);
  const tags = fitTags(post.tags, 5, (tag) => tag.replace(/[\s,]+/g, '-'));
  return {
    mark,
    title: toLine(post.title),
    body: marked(toMarkdown(withClosingLink(post), { citations, mentions: true }), mark),
    tags: tags.length > 0 ? tags : [default_tag],
  };
}
