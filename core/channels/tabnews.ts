import * as z from 'zod';
import { baseUrl, secret } from '../config/values.ts';
import { MINUTE, SECOND } from '../io/clock.ts';
import { Failure } from '../io/failure.ts';
import type { Reply } from '../io/http.ts';
import type { Channel, ChannelContext, Outgoing, Receipt } from './channel.ts';
import { Api, isRefusal, type Meaning, says, tolerate, tolerateUnreadable } from './hosted/api.ts';
import { Count, reported, Time } from './hosted/counts.ts';
import { markOf } from './hosted/mark.ts';
import { paced } from './hosted/pace.ts';
import { numberedPages, pickRows } from './hosted/pages.ts';
import { storedSession } from './hosted/session.ts';
import { requireUnedited, storedText } from './hosted/stored-text.ts';
import { toLine } from './render/line.ts';
import { toMarkdown } from './render/markdown.ts';
import { channelSettings } from './settings.ts';

export const tabnewsSettings = z.strictObject({
  type: z.literal('tabnews').describe('Articles on TabNews.'),
  ...channelSettings,
  email: z.string().trim().min(1).describe("The account's email address."),
  password: secret.describe("The account's password."),
  base_url: baseUrl.default('https://www.tabnews.com.br/api/v1').describe('The root of the API.'),
});
type Settings = z.infer<typeof tabnewsSettings>;

const Payload = z.object({ slug: z.string(), title: z.string(), body: z.string(), source_url: z.string().optional() });
type Payload = z.infer<typeof Payload>;

/** TabNews refuses a second post with the same slug, and ours ends in the post's mark, so sending again is safe. */
export function tabnewsChannel(settings: Settings, { clock, cache }: ChannelContext): Channel<Payload> {
  const api = new Api({ name: 'TabNews', base: settings.base_url, fix: FIX, clock, interpret });
  const session = storedSession({
    cache,
    owner: [settings.base_url, settings.email],
    schema: Session,
    logIn: () => logIn(api, settings),
    hasLapsed: (error) => isRefusal(error, 401),
  });
  const receipt = ({ owner_username, slug, title, body }: Content): Receipt => {
    const ref = `${owner_username}/${slug}`;
    return { ref, url: new URL(`/${ref}`, settings.base_url).href, live: true, ...storedText(title, body) };
  };
  const find = (slug: string) =>
    session.use(({ username }) => api.get(`/contents/${username}/${slug}`, Content).catch(tolerateUnreadable));
  const pickPosts = <T>(pick: (row: Row, receipt: Receipt) => T | undefined) =>
    session.use(({ username }) => pickRows(list(api, username), (row) => pick(row, receipt(row))));

  return {
    format: 'article',
    limits: [
      { field: 'title', max: 255, unit: 'characters', count: ({ title }) => title.length },
      { field: 'body', max: 20_000, unit: 'characters', count: ({ body }) => body.length },
    ],
    account: [settings.base_url, settings.email, settings.password],
    metrics: ['reactions', 'comments'],
    // A third post within 5 seconds makes TabNews hide all that the address sent in the last 10 minutes.
    minGap: MINUTE,
    payload: Payload,
    preview: ({ title, body, source_url }) => ({ text: body, fields: { Title: title, Source: source_url } }),
    render: (post) => render(post, settings),

    async publish(payload) {
      const json = { ...payload, status: 'published' };
      const create = (token: string) => api.commit('POST', '/contents', Content, { json, headers: cookie(token) });
      // `minGap` holds within one domain, and other domains post from this address too.
      const created = await session
        .use(({ token }) => paced(clock, `post ${settings.base_url}`, 3 * SECOND, () => create(token)))
        .catch(tolerate(400, /UNIQUENESS:ALREADY_EXISTS/));
      // If nothing was created, an earlier attempt already made the post. Failing to read it back leaves the outcome
      // unknown.
      const content = created ?? (await find(payload.slug).catch(() => undefined));
      if (content) return receipt(content);
      throw new Failure('unknown-outcome', `TabNews already has ${payload.slug}, but does not show it.`, {
        fix: 'Look for the post on your TabNews profile: it may have been hidden.',
      });
    },

    async reconcile({ slug }) {
      const content = await find(slug);
      return content ? receipt(content) : 'resend';
    },

    async update({ slug: _, ...json }, published, attempt) {
      const path = `/contents/${published.ref}`;
      await requireUnedited(published, attempt, async () => receipt(await api.get(path, Content)), asSent);
      return session.use(async ({ token }) =>
        receipt(await api.commit('PATCH', path, Content, { json, headers: cookie(token) })),
      );
    },

    async unpublish({ ref }) {
      const json = { status: 'deleted' };
      await session
        .use(({ token }) => api.send('PATCH', `/contents/${ref}`, { json, headers: cookie(token) }))
        .catch(tolerate(404));
    },

    check: async () => `signed in as ${(await session.open()).username}`,

    async measure(refs) {
      const counts = (row: Row) => reported({ reactions: row.tabcoins, comments: row.children_deep_count });
      return new Map(
        await pickPosts((row, { ref }) => (refs.includes(ref) ? ([ref, counts(row)] as const) : undefined)),
      );
    },

    history: () =>
      pickPosts(({ title, published_at, body }, { ref, url }) =>
        title && published_at ? { ref, url, title, publishedAt: published_at, body: body ?? undefined } : undefined,
      ),
  };
}

const FIX = "Check the channel's `email` and `password` by signing in to TabNews with them.";

const Session = z.object({ token: secret, username: z.string() });

const Content = z.object({
  owner_username: z.string(),
  slug: z.string(),
  title: z.string().nullish(),
  body: z.string().nullish(),
});
type Content = z.infer<typeof Content>;

const Row = Content.extend({
  published_at: Time.nullish(),
  tabcoins: Count,
  children_deep_count: Count,
});
type Row = z.infer<typeof Row>;

function asSent(payload: unknown) {
  const { title, body } = Payload.parse(payload);
  return storedText(title, body);
}

async function logIn(api: Api, { email, password }: Settings): Promise<z.infer<typeof Session>> {
  const { token } = await api.post('/sessions', Session.pick({ token: true }), { json: { email, password } });
  const { username } = await api.get('/user', Session.pick({ username: true }), { headers: cookie(token) });
  return { token, username };
}

function cookie(token: string) {
  return { cookie: `session_id=${token}` };
}

function list(api: Api, username: string): AsyncIterable<Row> {
  const path = `/contents/${username}?strategy=new&with_children=false&per_page=100`;
  return numberedPages(100, (page) => api.get(`${path}&page=${page}`, z.array(Row)));
}

function interpret(reply: Reply): Meaning | undefined {
  if (reply.status === 400 && reply.url.endsWith('/sessions')) return { class: 'auth' };
  if (reply.status === 403 && says(reply, /NEGATIVE_USER_EARNINGS/))
    return { class: 'rejected', fix: "Delete the account's recent badly rated posts on TabNews." };
  return undefined;
}

function render(post: Outgoing, { citations }: Settings): Payload {
  return {
    slug: `${post.slug}-${markOf(post).slice(0, 8)}`,
    title: toLine(post.title),
    body: toMarkdown(post, { citations }).trim(),
    source_url: post.canonical,
  };
}
