import { posix } from 'node:path';
import * as z from 'zod';
import { Failure } from '../../io/failure.ts';
import { sha256 } from '../../io/hash.ts';
import type { Asset, Outgoing } from '../channel.ts';
import { entity, toLine } from '../render/line.ts';
import { toMarkdown } from '../render/markdown.ts';
import { renderFrontMatter } from './front-matter.ts';
import { EXTENSION, fileTemplate, type Layout, namesOnePost, urlTemplate } from './layout.ts';
import { fill, placeholders, SAFE_NAMES, type Values } from './template.ts';

/** A post as the files of a site. */
export const Page = z.object({
  id: z.string(),
  title: z.string(),
  /**
   * The slug used throughout the page. At first it has a suffix that makes it unique, and `withSlug` can replace it.
   */
  slug: z.string(),
  /** The slug that the page takes if it is free. */
  preferredSlug: z.string(),
  file: z.string(),
  url: z.string().optional(),
  /** Globs for the files that would be served at the same address. */
  rivals: z.array(z.string()),
  frontMatter: z.string(),
  body: z.string(),
  footer: z.string(),
  assets: z.array(z.object({ name: z.string(), hash: z.string(), file: z.string(), url: z.string().optional() })),
});
export type Page = z.infer<typeof Page>;

export function renderPage(post: Outgoing, layout: Layout, citations: 'link' | 'drop'): Page {
  refuseUnsafeNames(post);
  const slug = `${post.slug}-${suffixOf(post.id)}`;
  const [year, month, day] = post.day.split('-');
  const key = post.first?.key ?? slug;
  const safe = {
    slug,
    key,
    id: post.id,
    domain: post.domain,
    language: post.language,
    date: post.day,
    year,
    month,
    day,
  };
  const file = posix.normalize(fill(fileTemplate(layout), safe));
  const address = urlTemplate(layout);
  const url = address && new URL(fill(address, safe)).href;
  const place = (asset: Asset) =>
    placeAsset(storedName(asset, post, file, layout), { file, url, slug, key }, layout, safe);
  const cover = post.assets.find((asset) => asset.cover);
  const values = {
    ...safe,
    time: post.time.replace(/\.\d+/, ''),
    updated: post.updated?.replace(/\.\d+/, ''),
    title: toLine(post.title),
    summary: toLine(post.summary ?? '') || undefined,
    excerpt: toLine(post.summary || post.title),
    tags: [...new Set(post.tags.map(tagOf).filter(Boolean))],
    url,
    canonical: post.canonical,
    cross_posts: post.crossPosts?.length ? post.crossPosts : undefined,
    cover: cover && place(cover).link,
  };
  const mdx = layout.mdx ?? /\.mdx$/i.test(file);
  return {
    id: post.id,
    title: values.title,
    slug,
    preferredSlug: post.slug,
    file,
    url,
    rivals: rivalsOf(layout, safe),
    frontMatter: renderFrontMatter(layout.front_matter, values, post.id),
    body: toMarkdown(post, { citations, mdx, assetAddress: (asset) => place(asset).link }),
    footer: fill(layout.footer ?? '', asMarkdown(values)).trim(),
    assets: post.assets.map((asset) => {
      const { file, url } = place(asset);
      return { name: asset.name, hash: asset.hash, file, url };
    }),
  };
}

export function textOf({ frontMatter, body, footer }: Page): string {
  return `${frontMatter}${body}\n${footer && `\n${footer}\n`}`;
}

/** The same page under another slug. */
export function withSlug(page: Page, slug: string): Page {
  const { id, title, preferredSlug } = page;
  return { ...Page.parse(JSON.parse(JSON.stringify(page).replaceAll(page.slug, slug))), id, title, preferredSlug };
}

/** Tells a post's names from those of any other post with its slug. */
export function suffixOf(postId: string): string {
  return sha256(postId).slice(0, 10);
}

function refuseUnsafeNames({ slug, assets }: Outgoing): void {
  const names = assets.map(({ name }) => name);
  const unsafe = /^[a-z0-9]+(-[a-z0-9]+)*$/.test(slug) ? names.find((name) => /^\.|[/\\\p{Cc}]/u.test(name)) : slug;
  if (unsafe !== undefined) throw new Failure('rejected', `${JSON.stringify(unsafe)} is not safe as a file's name.`);
}

/** Sites make a folder for each tag. */
function tagOf(tag: string): string {
  return toLine(tag).replaceAll(/\.{2,}[/\\]*/g, '');
}

/** A translation that may share a folder with its original keeps `a.png` as `a.ja.png`, so that each owns its files. */
function storedName({ name, storedAs }: Asset, { first, language }: Outgoing, file: string, { assets }: Layout) {
  const mayShare = first && first.language !== language && (assets || posix.parse(file).name.includes('.'));
  return storedAs ?? (mayShare ? name.replace(/(\.\w+)?$/, `.${language.toLowerCase()}$1`) : name);
}

/** An asset's file, how the post refers to it, and its public address where that follows. */
function placeAsset(
  name: string,
  page: Pick<Page, 'file' | 'url' | 'slug'> & { key: string },
  { assets }: Layout,
  values: Values,
) {
  if (assets) {
    const own = namesOnePost(assets.path) ? name : `${page.slug}-${name}`;
    const link = `${fill(assets.url, values).replace(/\/+$/, '')}/${own}`;
    const url = URL.canParse(link, page.url) ? new URL(link, page.url).href : undefined;
    return { file: posix.join(fill(assets.path, values), own), link, url };
  }
  const { dir, name: stem } = posix.parse(page.file);
  const bundled = stem.startsWith('index') && (dir.includes(page.slug) || dir.includes(page.key));
  const link = bundled ? `./${name}` : `./${page.slug}/${name}`;
  const base = page.url?.replace(/\/*$/, bundled ? '/' : '');
  return { file: posix.join(dir, link), link, url: base && new URL(link, base).href };
}

/**
 * Globs for other files that would be served at the same address as `a.md`: `a.mdx`, `a/index.md`, and last year's
 * `a.md` if the address has no year.
 */
function rivalsOf(layout: Layout, values: Values): string[] {
  const file = fileTemplate(layout);
  const inAddress = placeholders(urlTemplate(layout) ?? file);
  const dated = inAddress.some((name) => name === 'date' || name === 'day' || name === 'id');
  const digits: Values = { date: '????-??-??', year: '????', month: '??', day: '??' };
  const free = SAFE_NAMES.filter((name) => name in digits && !inAddress.includes(name) && !dated && namesOnePost(file));
  const pattern = fill(file, { ...values, ...Object.fromEntries(free.map((name) => [name, digits[name]])) });
  const stem = pattern.replace(EXTENSION, '').replace(/\/index$/, '');
  const literal = posix.normalize(stem).replaceAll(/[()[\]{}*!+@|\\]/g, '\\$&');
  return [`${literal}.{md,mdx,markdown}`, `${literal}/index.{md,mdx,markdown}`];
}

/** A draft's words as they may stand in the operator's Markdown or HTML. */
function asMarkdown(values: Values): Values {
  const inert = (name: string) =>
    fill(`{${name}}`, values).replaceAll(/[<>{}[\]`*_&\\"]|:(?!\s)|^(?:i(?=mport)|e(?=xport))/g, entity);
  return {
    ...values,
    title: inert('title'),
    summary: inert('summary'),
    excerpt: inert('excerpt'),
    tags: inert('tags'),
  };
}
