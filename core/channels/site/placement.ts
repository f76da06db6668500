import { posix } from 'node:path';
import * as z from 'zod';
import type { Preview, Receipt } from '../channel.ts';
import { type Page, suffixOf, textOf, withSlug } from './page.ts';

/** Where a post went. It is the memo of an attempt, and then the detail of the receipt. */
export const Placement = z.object({
  id: z.string(),
  slug: z.string(),
  file: z.string(),
  url: z.string().nullable(),
  /** The hash of the file's text, which is the only way to recognise a post that has no front matter. */
  hash: z.string(),
  /** The hashes of the texts that it replaced. A branch keeps one of them while an update's pull request is open. */
  earlier: z.array(z.string()).optional(),
  assets: z.array(
    z.object({ name: z.string(), file: z.string(), url: z.string().nullable(), hash: z.string().optional() }),
  ),
});
export type Placement = z.infer<typeof Placement>;

/** The page under each name that it may take, best first. */
export function candidates(page: Page): [Page, Page] {
  const preferred = withSlug(page, page.preferredSlug);
  if (page.file !== preferred.file) return [preferred, page];
  // The path has no slug in it, so the file's own name is lengthened, or its folder's if it is an index.
  const { dir, name } = posix.parse(page.file);
  const stem = name === 'index' ? posix.basename(dir) : name;
  const lengthen = (text: string) => {
    const at = text.lastIndexOf(stem) + stem.length;
    return text.includes(stem) ? `${text.slice(0, at)}-${suffixOf(page.id)}${text.slice(at)}` : text;
  };
  const url = page.url && (page.url === preferred.url ? lengthen(page.url) : page.url);
  return [preferred, { ...page, file: lengthen(page.file), url, rivals: [] }];
}

/** The page where an earlier version of it went, whatever its slug and the settings are now. */
export function placedAt(page: Page, { slug, file, url }: Placement): Page {
  return { ...withSlug(page, slug), file, url: url ?? undefined };
}

/** The page's file, under the name that it has or else the one that it takes if that is free. */
export function previewPage(rendered: Page, receipt?: Receipt): Preview {
  const placement = Placement.safeParse(receipt?.detail).data;
  const page = placement ? placedAt(rendered, placement) : candidates(rendered)[0];
  const addresses = Object.fromEntries(page.assets.flatMap(({ name, url }) => (url ? [[name, url]] : [])));
  return { text: textOf(page), fields: { File: page.file, Address: page.url }, cover: true, addresses };
}

export function receiptOf(placement: Placement, live: boolean): Receipt {
  const assets = placement.assets.flatMap(({ name, url }) => (url ? [[name, url] as const] : []));
  return {
    ref: placement.file,
    ...(placement.url && { url: placement.url }),
    live,
    key: placement.slug,
    ...(assets.length > 0 && { assets: Object.fromEntries(assets) }),
    detail: placement,
  };
}
