import * as z from 'zod';
import { webAddress } from '../../content/links.ts';
import { parseJson } from '../../io/json.ts';
import type { Content, Entry } from './entry.ts';

/** A field of the wrong type is ignored, and the rest of its entry is kept. */
const field = z
  .union([z.string(), z.number().transform(String)])
  .optional()
  .catch(undefined);

const JsonEntry = z.object({
  id: field,
  title: field,
  url: field,
  external_url: field,
  content_html: field,
  content_text: field,
  summary: field,
  date_published: field,
  date_modified: field,
});

const JsonFeed = z.object({ version: z.string().includes('jsonfeed.org'), items: z.array(z.unknown()) });

/** The entries of a JSON Feed in document order, or nothing if `json` is not one. */
export function jsonEntries(json: string, address: string, most: number): Entry[] | undefined {
  const items = JsonFeed.safeParse(parseJson(json)).data?.items.slice(0, most);
  return items
    ?.flatMap((item) => JsonEntry.safeParse(item).data ?? [])
    .map((entry) => {
      const url = webAddress(entry.url, address) ?? webAddress(entry.external_url, address) ?? webAddress(entry.id);
      const content = (value: string | undefined, format: Content['format']) =>
        value ? { value, format, base: url ?? address } : undefined;
      return {
        id: entry.id,
        title: content(entry.title, 'text'),
        url,
        dates: [entry.date_published, entry.date_modified],
        bodies: [
          content(entry.content_html, 'html'),
          content(entry.content_text, 'text'),
          content(entry.summary, 'text'),
        ],
      };
    });
}
