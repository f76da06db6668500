import pLimit from 'p-limit';
import * as z from 'zod';
import { encoding, httpUrl } from '../config/values.ts';
import { formerly, type Item } from '../content/evidence.ts';
import { MINUTE } from '../io/clock.ts';
import { classify } from '../io/failure.ts';
import { MB } from '../io/size.ts';
import { splitItem } from './documents/split.ts';
import { parseFeed } from './feeds/parse.ts';
import { fingerprint } from './keys.ts';
import { readPage } from './read-page.ts';
import { type Source, type SourceContext, type SourceOutput, sourceSettings } from './source.ts';
import { addressLabel, isBehind, withoutKeysOf } from './web/address.ts';
import { download } from './web/download.ts';

const Settings = z.strictObject({
  type: z.literal('feed').describe('The entries of an RSS, Atom or JSON feed.'),
  url: httpUrl.describe("The feed's address."),
  full_text: z.boolean().default(false).describe("Read each new entry's page, for a feed that gives only summaries."),
  encoding: encoding.optional().describe("The feed's encoding. Default: what it declares, else UTF-8."),
  ...sourceSettings,
});
type Settings = z.infer<typeof Settings>;

const Cursor = z.object({
  /** A fingerprint of the address and the encoding. When either changes, the whole feed is read again. */
  feed: z.string(),
  etag: z.string().nullable(),
  modified: z.string().nullable(),
  /** With `full_text`, fingerprints of the entries already given, whose pages need not be read again. */
  given: z.array(z.string()),
});
type Cursor = z.infer<typeof Cursor>;

export const feed = {
  settings: Settings,
  label: ({ url }: Settings) => addressLabel(url),
  open: (settings: Settings, context: SourceContext): Source => ({
    own: false,
    complete: false,
    read: (resume) => readFeed(settings, Cursor.safeParse(resume?.cursor).data, context),
  }),
};

const ACCEPT = 'application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8';

async function readFeed(
  settings: Settings,
  cursor: Cursor | undefined,
  { signal }: SourceContext,
): Promise<SourceOutput> {
  const feed = fingerprint(addressLabel(settings.url) + (settings.encoding ?? ''));
  const last = cursor?.feed === feed ? cursor : undefined;
  const headers = {
    accept: ACCEPT,
    'if-none-match': last?.etag ?? undefined,
    'if-modified-since': last?.modified ?? undefined,
  };
  const reply = await download(settings.url, 'The feed was not read', {
    headers,
    maxBytes: 50 * MB,
    timeout: MINUTE,
    signal,
  });
  if (reply.status === 304) return { items: [], cursor: last };

  const { items: entries, problems, unreadDates } = parseFeed(reply, settings.encoding);
  // No cursor is kept, or the next read would be answered "not modified" and the feed would pass for a quiet one.
  if (entries.length === 0)
    return { items: [], problems, fault: ['The feed has no entries.', ...problems.slice(0, 1)].join(' ') };
  // An entry whose date cannot be read may be of any age.
  const items = settings.max_age === undefined ? entries : entries.filter(({ key }) => !unreadDates.has(key));
  if (items.length < entries.length) {
    const [example] = unreadDates.values();
    problems.push(
      `Entries with a date that cannot be read, such as "${example?.slice(0, 80)}", were left out under max_age.`,
    );
    if (items.length === 0) return { items, problems, fault: problems.at(-1) };
  }
  const next = { feed, etag: reply.headers.etag ?? null, modified: reply.headers['last-modified'] ?? null, given: [] };
  const shown = (item: Item) =>
    splitItem(withoutKeysOf(settings.url, isBehind(reply, item.url) ? { ...item, url: undefined } : item));
  if (!settings.full_text) return { items: items.flatMap(shown), cursor: next, problems };

  const mark = (item: Item) => {
    const { key, text } = item.formerly?.[0] ?? item;
    return fingerprint(`${key}\n${text}`);
  };
  const given = new Set(last?.given);
  const full = await withPages(
    items.filter((item) => !given.has(mark(item))),
    signal,
  );
  return {
    items: full.flatMap(({ item }) => shown(item)),
    cursor: { ...next, given: items.map(mark) },
    problems: [...problems, ...full.flatMap(({ problem }) => problem ?? [])],
  };
}

/**
 * The first read of a feed may bring years of entries. Only this many get their page, and the rest keep the feed's
 * text.
 */
const MOST_PAGES = 50;

export async function withPages(
  items: Item[],
  signal?: AbortSignal,
  read = readPage,
): Promise<{ item: Item; problem?: string }[]> {
  const newest = new Set(items.toSorted((a, b) => (b.date ?? '').localeCompare(a.date ?? '')).slice(0, MOST_PAGES));
  return pLimit(4).map(items, async (item) => {
    if (!item.url || !newest.has(item)) return { item };
    try {
      let problem: string | undefined;
      const warn = (warning: string) => {
        problem = `${warning} from "${item.title ?? item.url}".`;
      };
      const page = await read(item.url, { untrusted: true, warn, signal });
      // A page with less than the feed gave is a paywall or a notice about cookies.
      return page.text.length > item.text.length ? { item: withTextOf(page, item), problem } : { item };
    } catch (error) {
      if (signal?.aborted) throw error;
      return { item, problem: `"${item.title ?? item.url}" has only the feed's text. ${classify(error).message}` };
    }
  });
}

function withTextOf(page: Item, entry: Item): Item {
  const { key, title } = entry.formerly?.[0] ?? entry;
  const item = { ...entry, text: page.text };
  return { ...item, formerly: formerly(item, { key, title, text: (page.formerly?.[0] ?? page).text }) };
}
