import type { MetricsState } from '../model/metrics.ts';

/** A published post, ours or one that the account had before. */
export interface MeasuredPost {
  id: string;
  channel: string;
  language: string;
  title: string;
  url?: string;
  ref?: string;
  publishedAt: number;
}

/** The input of every calculation in this folder. */
export interface Measurements {
  state: MetricsState;
  posts: MeasuredPost[];
  timezone: string;
  now: number;
}

/** `ours`, and the earlier posts of these channels' accounts. A post that is both counts once, as ours. */
export function withEarlierPosts(
  ours: MeasuredPost[],
  state: MetricsState,
  channels: readonly { name: string; language: string }[],
): MeasuredPost[] {
  const earlier = state.accounts.flatMap(({ channel, posts }) => {
    const language = channels.find(({ name }) => name === channel)?.language;
    if (!language) return [];
    const taken = new Set(ours.flatMap((post) => (post.channel === channel ? [post.ref, post.url ?? post.ref] : [])));
    return posts
      .filter(({ ref, url }) => !taken.has(ref) && !taken.has(url ?? ref))
      .map(({ id, ref, title, url, publishedAt }) => ({
        id,
        channel,
        language,
        title,
        url,
        ref,
        publishedAt: Date.parse(publishedAt),
      }));
  });
  return [...earlier, ...ours.map((post) => (post.ref ? post : { ...post, ref: listedRef(state, post) }))];
}

/** A post that the operator resolved has no ref, unless its account's listing has one at the same address. */
function listedRef({ accounts }: MetricsState, { channel, url }: MeasuredPost): string | undefined {
  const listing = accounts.find((account) => account.channel === channel)?.posts ?? [];
  return url === undefined ? undefined : listing.find((post) => post.url === url)?.ref;
}
