import type * as z from 'zod';
import type { Item } from '../../content/evidence.ts';
import { webAddress } from '../../content/links.ts';
import { githubHeaders, githubRefusal } from '../../io/github.ts';
import { isSuccess, type Reply, replyJson, request } from '../../io/http.ts';
import type { SourceContext } from '../source.ts';

export interface Listing {
  name: string;
  url: string;
  page: z.ZodType<Item[]>;
}

export const PAGE = 100;
export const MOST_PAGES = 10;

/** Newest first, page after page until one is `enough`. Nothing if the first page still has the same `etag`. */
export async function readListing(
  listing: Listing,
  { etag, enough }: { etag?: string | null; enough(page: Item[]): boolean },
  { repo, token, base_url }: { repo: string; token?: string; base_url: string },
  { signal, clock }: SourceContext,
): Promise<{ found: Item[]; etag: string | null; more: boolean }> {
  const found = new Map<string, Item>();
  let newest = etag ?? null;
  let url: string | undefined = listing.url;
  for (let pages = 0; url && pages < MOST_PAGES; pages++) {
    const headers = {
      ...githubHeaders(new URL(url).origin === new URL(base_url).origin ? token : undefined),
      'if-none-match': pages === 0 ? (etag ?? undefined) : undefined,
    };
    const reply = await request(url, { headers, redirects: true, signal });
    // 409 is how GitHub says that a repository has no commits yet.
    if (reply.status === 304 || reply.status === 409) return { found: [...found.values()], etag: newest, more: false };
    if (!isSuccess(reply)) throw githubRefusal(reply, `The ${listing.name} of ${repo} were not read`, clock, FIXES);
    if (pages === 0) newest = reply.headers.etag ?? null;
    const page = replyJson(reply, listing.page);
    for (const item of page) found.set(item.key, item);
    url = enough(page) ? undefined : nextPage(reply);
  }
  return { found: [...found.values()], etag: newest, more: url !== undefined };
}

function nextPage({ headers, url }: Reply): string | undefined {
  return webAddress(/<([^<>]*)>; *rel="?next\b/.exec(headers.link ?? '')?.[1], url);
}

const FIXES = {
  missing: 'Check repo. A private one needs a token that can read it.',
  limited: 'Without a token, GitHub allows 60 requests an hour.',
};
