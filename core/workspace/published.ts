import * as z from 'zod';
import { CITATIONS } from '../content/citations.ts';
import type { Item } from '../content/evidence.ts';
import { iso } from '../io/clock.ts';
import { Failure, UsageError } from '../io/failure.ts';
import { DOMAIN_JOURNAL, type DomainState } from '../model/domain.ts';
import { type Draft, publishedCopies, type Version } from '../model/drafts.ts';
import { getJson } from '../store/json-artifacts.ts';
import { requireDomain } from './domain-folders.ts';
import type { Workspace } from './workspace.ts';

/** The first article edition of an item that readers can see. `url` and `images` are its public addresses. */
interface PublishedArticle {
  draft: Draft;
  version: Version;
  sentAt: number;
  url?: string;
  images?: Record<string, string>;
}

const Text = z.object({ title: z.string(), body: z.string() });

/**
 * The articles of `domain` as items for the domain `reader`, newest first. Articles that were adapted from `reader` are
 * left out.
 */
export async function offerPosts(workspace: Workspace, domain: string, reader: string): Promise<Item[]> {
  const fix = 'Name another domain of this workspace.';
  if (domain === reader) throw new Failure('config', `${domain} cannot adapt its own posts.`, { fix });
  await requireDomain(workspace, domain).catch((error: unknown) => {
    throw error instanceof UsageError ? new Failure('config', error.message, { fix }) : error;
  });
  const articles = publishedArticles(await workspace.store.journal(DOMAIN_JOURNAL, domain).read());
  const { formerNames } = await workspace.store.journal(DOMAIN_JOURNAL, reader).read();
  const items: Item[] = [];
  for (const { draft, version, url, sentAt } of [...articles.values()].reverse()) {
    if (draft.adapts?.some((origin) => [reader, ...formerNames].includes(origin.domain))) continue;
    const { title, body } = await getJson(workspace.store.artifacts(domain), version.hash, Text);
    const text = body.replaceAll(CITATIONS, '');
    items.push({ key: draft.item, title, url, date: iso(sentAt), text, post: { domain, item: draft.item } });
  }
  return items;
}

/** By item, oldest first. */
export function publishedArticles(state: DomainState): Map<string, PublishedArticle> {
  const articles = new Map<string, PublishedArticle>();
  for (const draft of Object.values(state.drafts)) {
    const copies = publishedCopies(state, draft).flatMap(({ delivery }) => delivery ?? []);
    const [first] = copies;
    if (!first || !draft.published || draft.format !== 'article' || articles.has(draft.item)) continue;
    const url = copies.map(({ receipt }) => receipt.url).find((address) => address?.startsWith('http'));
    const images = copies.find(({ receipt }) => receipt.assets)?.receipt.assets;
    articles.set(draft.item, { draft, version: draft.published, sentAt: first.sentAt, url, images });
  }
  return articles;
}

/**
 * Returns a test of whether an address is that of one of our posts, in any domain. A role wrote those, so they are
 * never evidence. `others` are more addresses to take for ours.
 */
export async function recogniseOurPosts(
  workspace: Workspace,
  others: string[] = [],
): Promise<(url: string) => boolean> {
  const page = (url = '') => url.replaceAll(/^https?:\/\/(www\.)?|\/*([?#].*)?$/gi, '');
  const pages = new Set(others.map(page));
  for (const name of await workspace.store.domains()) {
    const { posts, adopted } = await workspace.store.journal(DOMAIN_JOURNAL, name).read();
    for (const { url } of adopted) pages.add(page(url));
    for (const { delivery } of Object.values(posts)) pages.add(page(delivery?.receipt.url));
  }
  return (url) => pages.has(page(url));
}
