import type { z } from 'zod';
import { type Clock, SECOND } from '../../io/clock.ts';
import { Failure } from '../../io/failure.ts';
import { isSuccess, type Reply, refusal, replyJson, request } from '../../io/http.ts';
import type { Item, SourceContext } from '../source.ts';
import { webAddress } from '../web/address.ts';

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
      accept: 'application/vnd.github+json',
      'x-github-api-version': '2022-11-28',
      authorization: token && new URL(url).origin === new URL(base_url).origin ? `Bearer ${token}` : undefined,
      'if-none-match': pages === 0 ? (etag ?? undefined) : undefined,
    };
    const reply = await request(url, { headers, redirects: true, signal });
    // 409 is how GitHub says that a repository has no commits yet.
    if (reply.status === 304 || reply.status === 409) return { found: [...found.values()], etag: newest, more: false };
    if (!isSuccess(reply)) throw githubRefusal(reply, `The ${listing.name} of ${repo} were not read`, clock);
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

function githubRefusal(reply: Reply, what: string, clock: Clock): Failure {
  const usual = refusal(reply, what, clock);
  const { status, headers } = reply;
  if (status === 404)
    return new Failure('config', usual.message, { fix: 'Check repo. A private one needs a token that can read it.' });
  const spent = headers['x-ratelimit-remaining'] === '0';
  if (status !== 429 && !(status === 403 && (spent || headers['retry-after'] || /rate limit/i.test(usual.message))))
    return usual;
  const reset = spent ? Number(headers['x-ratelimit-reset']) * SECOND : undefined;
  const named = Number(headers['retry-after']) * SECOND + clock.now();
  return new Failure('rate-limit', usual.message, {
    fix: 'Without a token, GitHub allows 60 requests an hour.',
    retryAt: named || reset || undefined,
  });
}
