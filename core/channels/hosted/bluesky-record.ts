import * as z from 'zod';
import type { Outgoing } from '../channel.ts';
import { Cover, coverOf } from './cover.ts';
import { markOf } from './mark.ts';
import { cardOf, countGraphemes, shortText } from './short-text.ts';

export const COLLECTION = 'app.bsky.feed.post';

const Facet = z.object({
  index: z.object({ byteStart: z.int(), byteEnd: z.int() }),
  features: z.array(
    z.discriminatedUnion('$type', [
      z.object({ $type: z.literal('app.bsky.richtext.facet#link'), uri: z.string() }),
      z.object({ $type: z.literal('app.bsky.richtext.facet#tag'), tag: z.string() }),
    ]),
  ),
});

const Card = z.object({
  $type: z.literal('app.bsky.embed.external'),
  external: z.object({ uri: z.string(), title: z.string(), description: z.string() }),
});

export const Payload = z.object({
  rkey: z.string(),
  record: z.object({
    $type: z.literal(COLLECTION),
    text: z.string(),
    langs: z.array(z.string()),
    facets: z.array(Facet),
    embed: Card.optional(),
  }),
  cover: Cover.optional(),
});
export type Payload = z.infer<typeof Payload>;

/** Only a facet makes a link, a hashtag or a mention on Bluesky. The record gets its `createdAt` as it is sent. */
export function renderRecord(post: Outgoing, citations: 'link' | 'drop'): Payload {
  const { text, links } = shortText(post, { citations });
  const bytesTo = (offset: number) => Buffer.byteLength(text.slice(0, offset));
  const spans = [
    ...links.map(({ url, ...span }) => ({
      ...span,
      feature: { $type: 'app.bsky.richtext.facet#link', uri: url } as const,
    })),
    ...hashtagsIn(text, links).map(({ tag, ...span }) => ({
      ...span,
      feature: { $type: 'app.bsky.richtext.facet#tag', tag } as const,
    })),
  ].sort((a, b) => a.start - b.start);
  const external = cardOf(post);
  return {
    rkey: recordKey(post),
    record: {
      $type: COLLECTION,
      text,
      langs: [post.language],
      facets: spans.map(({ start, end, feature }) => ({
        index: { byteStart: bytesTo(start), byteEnd: bytesTo(end) },
        features: [feature],
      })),
      embed: external ? { $type: 'app.bsky.embed.external', external } : undefined,
    },
    cover: coverOf(post),
  };
}

/** The uploaded cover as the picture of the link card or, with no link, as an image. */
export function withCover({ embed }: Payload['record'], { alt }: Cover, blob: unknown) {
  if (embed) return { ...embed, external: { ...embed.external, thumb: blob } };
  return { $type: 'app.bsky.embed.images', images: [{ image: blob, alt }] };
}

/** Japanese has no spaces, so its punctuation stands for one. U+FE0F and U+20E3 make the keycap emoji of a #. */
const HASHTAG = /(?<=^|[\s、。！？])[#＃](?!\uFE0F|\u20E3)([^\s、。！？\p{Cf}]+)/gu;
const LONGEST_TAG = 64;

/** As the Bluesky app finds them: a tag is more than digits, and the punctuation after it is no part of it. */
function hashtagsIn(text: string, links: { start: number; end: number }[]) {
  const unlinked = links.reduce(
    (rest, { start, end }) => rest.slice(0, start) + ' '.repeat(end - start) + rest.slice(end),
    text,
  );
  return [...unlinked.matchAll(HASHTAG)].flatMap(({ 1: word = '', index: start }) => {
    const tag = word.replace(/\p{P}+$/u, '');
    const isTag = /[^\d\p{P}]/u.test(tag) && countGraphemes(tag) <= LONGEST_TAG;
    return isTag ? { start, end: start + 1 + tag.length, tag } : [];
  });
}

const DIGITS = '234567abcdefghijklmnopqrstuvwxyz';

/**
 * A TID: microseconds, then 10 bits that name the clock, in 13 sortable base-32 digits. Everything below the
 * millisecond comes from the post's id, so that two posts of one moment differ and one post is always the same.
 */
function recordKey(post: Outgoing): string {
  const millisecond = 1000n << 10n;
  const value = BigInt(Date.parse(post.time)) * millisecond + (BigInt(`0x${markOf(post)}`) % millisecond);
  return Array.from(value.toString(32).padStart(13, '0'), (digit) => DIGITS[Number.parseInt(digit, 32)]).join('');
}
