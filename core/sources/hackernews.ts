import * as z from 'zod';
import { baseUrl } from '../config/values.ts';
import type { Item } from '../content/evidence.ts';
import { readHtml } from '../content/html/text.ts';
import { webAddress } from '../content/links.ts';
import { iso, SECOND, WEEK } from '../io/clock.ts';
import { replyJson } from '../io/http.ts';
import { splitItem } from './documents/split.ts';
import { type Source, type SourceContext, sourceSettings } from './source.ts';
import { download } from './web/download.ts';

const Settings = z.strictObject({
  type: z.literal('hackernews').describe('Stories or comments on Hacker News, newest first.'),
  query: z.string().min(1).optional().describe('Words to search for.'),
  site: z.hostname().toLowerCase().optional().describe('Only stories that link to this host or one under it.'),
  tags: z
    .string()
    .min(1)
    .default('story')
    .describe('Such as show_hn, comment or author_NAME. Commas mean and; in brackets, or.'),
  min_points: z.int().min(1).optional().describe('Only stories with at least this many points.'),
  limit: z.int().min(1).max(10_000).default(1000).describe('How many of the newest matches to read.'),
  base_url: baseUrl.default('https://hn.algolia.com/api/v1').describe('The root of the API.'),
  ...sourceSettings,
});
type Settings = z.infer<typeof Settings>;

export const hackernews = {
  settings: Settings,
  label: ({ query, site, tags }: Settings) => [query, site, tags].filter(Boolean).join(','),
  open: (settings: Settings, context: SourceContext): Source => ({
    own: false,
    complete: false,
    async read(resume) {
      // A window and not a cursor, since a story may reach `min_points` days after it was posted.
      const after = resume ? context.clock.now() - (settings.max_age ?? WEEK) : 0;
      const { hits, isCut } = await search(settings, Math.floor(after / SECOND), context);
      const items = hits.map((hit) => hitItem(hit, readHtml(hit.story_text ?? hit.comment_text ?? '', SITE).text));
      const problems =
        isCut && resume ? [`Only the newest ${MOST_HITS} hits were searched. Narrow the query, or lower max_age.`] : [];
      return { items: items.flatMap(splitItem), problems };
    },
  }),
};

const SITE = 'https://news.ycombinator.com';
/** Under the 1,000 hits that one search reaches, or `nbPages` could not say that there are more. */
const PAGE = 500;
const MOST_HITS = 20_000;

const text = z.string().nullish();

const Hit = z.object({
  objectID: z.string(),
  created_at_i: z.number(),
  points: z.number().nullish(),
  title: text,
  url: text,
  author: text,
  story_title: text,
  story_text: text,
  comment_text: text,
});
type Hit = z.infer<typeof Hit>;

const Results = z.object({ hits: z.array(Hit), nbPages: z.number().default(1) });

/** Pages by time, since page numbers reach only the first 1,000 hits and shift as stories arrive. */
async function search(settings: Settings, after: number, { signal }: SourceContext) {
  const { query, site, tags, min_points, limit, base_url } = settings;
  const found = new Map<string, Hit>();
  // The API refuses to filter by points.
  const matches = () =>
    [...found.values()].filter((hit) => (!min_points || (hit.points ?? 0) >= min_points) && isOn(site, hit));
  let before: number | undefined;
  while (matches().length < limit) {
    if (found.size >= MOST_HITS) return { hits: matches(), isCut: true };
    const filters = [`created_at_i>${after}`, before && `created_at_i<${before}`];
    const parameters = new URLSearchParams({
      query: [query, site].filter(Boolean).join(' '),
      tags,
      numericFilters: filters.filter(Boolean).join(','),
      hitsPerPage: String(PAGE),
      ...(site && !query && { restrictSearchableAttributes: 'url' }),
    });
    const reply = await download(`${base_url}/search_by_date?${parameters}`, 'Hacker News was not read', { signal });
    const { hits, nbPages } = replyJson(reply, Results);
    const had = found.size;
    for (const hit of hits) found.set(hit.objectID, hit);
    const oldest = Math.min(...hits.map((hit) => hit.created_at_i));
    if (nbPages <= 1 || hits.length === 0 || (found.size === had && oldest >= (before ?? oldest))) break;
    // The last second is asked for again, since the page may have ended in the middle of it.
    before = found.size > had ? oldest + 1 : oldest;
  }
  return { hits: matches().slice(0, limit), isCut: false };
}

/** The search forgives typos, so it also finds hosts that merely look alike. */
function isOn(site: string | undefined, { url }: Hit): boolean {
  const address = webAddress(url ?? undefined);
  return !site || (address !== undefined && `.${new URL(address).hostname}`.endsWith(`.${site}`));
}

/** Points and counts of comments are left out: they change by the minute, and changed text is new evidence. */
function hitItem({ objectID, created_at_i, title, url, author, story_title }: Hit, body: string): Item {
  const discussion = `${SITE}/item?id=${objectID}`;
  const heading = title ?? (story_title ? `Comment on ${story_title}` : undefined);
  const origin = `Posted to Hacker News${author ? ` by ${author}` : ''}: ${discussion}`;
  return {
    key: objectID,
    title: heading,
    url: webAddress(url ?? undefined) ?? discussion,
    date: iso(created_at_i * SECOND),
    text: [heading, body, origin].filter(Boolean).join('\n\n'),
  };
}
