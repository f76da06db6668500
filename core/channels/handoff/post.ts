import * as z from 'zod';
import { httpUrl } from '../../config/values.ts';
import { parseJson } from '../../io/json.ts';
import {
  type Attempt,
  type Channel,
  Format,
  type Limit,
  type Outgoing,
  type Preview,
  type Receipt,
} from '../channel.ts';
import { toLine } from '../render/line.ts';
import { toMarkdown } from '../render/markdown.ts';
import { toPlainText } from '../render/plain-text.ts';

/** The settings of a channel that hands posts to the operator's own code. */
export const handoffSettings = {
  format: Format.default('article').describe('Whether it takes articles or short posts.'),
  max_length: z.int().positive().optional().describe('The most characters in a post, links included.'),
};

type Settings = z.output<z.ZodObject<typeof handoffSettings>> & { citations: 'link' | 'drop' };

/** A post as that code receives it. Every key is always there, and `null` where there is nothing to say. */
export const HandedPost = z.object({
  id: z.string(),
  domain: z.string(),
  format: Format,
  language: z.string(),
  title: z.string(),
  body: z.string(),
  text: z.string().nullable(),
  summary: z.string().nullable(),
  tags: z.array(z.string()),
  slug: z.string(),
  time: z.string(),
  date: z.string(),
  canonical: z.string().nullable(),
  assets: z.array(z.object({ name: z.string(), hash: z.string(), cover: z.boolean(), url: z.string().nullable() })),
});
export type HandedPost = z.infer<typeof HandedPost>;

/** What the `command` and `webhook` channels have in common. They differ in how the post gets to the operator's code. */
export function handoff(settings: Settings) {
  return {
    format: settings.format,
    images: 'held',
    limits: lengthLimits(settings),
    metrics: [],
    payload: HandedPost,
    preview,
    render: (post) => render(post, settings),
  } satisfies Partial<Channel<HandedPost>>;
}

function render(post: Outgoing, { format, citations }: Settings): HandedPost {
  const link = format === 'short' && post.canonical?.startsWith('http') ? post.canonical : undefined;
  const linked = (text: string) => (link && !text.includes(link) ? `${text}\n\n${link}` : text);
  const plain = () => toPlainText(post, { citations, spellLinks: true, mentions: true }).text;
  return {
    id: post.id,
    domain: post.domain,
    format,
    language: post.language,
    title: toLine(post.title),
    body: linked(toMarkdown(post, { citations, assetAddress: ({ url, name }) => url ?? name })),
    text: format === 'short' ? linked(plain()) : null,
    summary: toLine(post.summary ?? '') || null,
    tags: post.tags.map((tag) => toLine(tag)).filter(Boolean),
    slug: post.slug,
    time: post.time,
    date: post.day,
    canonical: post.canonical ?? null,
    assets: post.assets.map(({ name, hash, cover, url }) => ({ name, hash, cover, url: url ?? null })),
  };
}

function preview({ title, body, text, summary, tags, canonical, assets }: HandedPost): Preview {
  const fields = {
    Title: title,
    Summary: summary ?? undefined,
    Tags: tags.join(', '),
    Canonical: canonical ?? undefined,
  };
  return { text: text ?? body, fields, cover: assets.some(({ cover }) => cover) };
}

function lengthLimits({ max_length }: Settings): Limit<HandedPost>[] {
  const count = ({ text, body }: HandedPost) => [...(text ?? body)].length;
  return max_length === undefined ? [] : [{ field: 'body', max: max_length, unit: 'characters', count }];
}

/** The post with the bytes of each asset that has no address. Parsing fixes the order of keys, which a store may not keep. */
export async function withContents(post: HandedPost, attempt: Attempt) {
  const ordered = HandedPost.parse(post);
  const assets = ordered.assets.map(async (asset) => ({
    ...asset,
    base64: asset.url ? null : (await attempt.readAsset(asset.hash)).toString('base64'),
  }));
  return { ...ordered, assets: await Promise.all(assets) };
}

/** The fields sent when a post is taken down. They are stored as the receipt's `detail`. */
export const Reference = HandedPost.pick({ id: true, domain: true, slug: true, time: true }).extend({
  url: z.string().nullable(),
});

/** The receiver's optional answer. The post is already accepted, so an invalid field is ignored. */
const Answer = z.object({
  url: httpUrl.optional().catch(undefined),
  assets: z.record(z.string(), httpUrl).optional().catch(undefined),
});

/** The receipt for a post that was taken with this answer, in JSON. An update passes the receipt that it had. */
export function handedReceipt({ id, domain, slug, time }: HandedPost, answer: string, before?: Receipt): Receipt {
  const said = Answer.safeParse(parseJson(answer)).data;
  const url = before?.url ?? said?.url;
  const assets = said?.assets ?? before?.assets;
  const detail = { id, domain, slug, time, url: url ?? null };
  return { ref: id, live: true, detail, ...(url && { url }), ...(assets && { assets }) };
}
