import * as z from 'zod';
import { frontMatter, stringsIn } from './front-matter.ts';
import { ALL_NAMES, fill, placeholders, placeTemplate, SAFE_NAMES, template } from './template.ts';

const path = placeTemplate();

const address = placeTemplate().refine(
  (url) => /^https?:\/\/./i.test(url) && ['a', '1'].every((value) => URL.canParse(filledWith(url, value))),
  'expected an http or https address, such as https://example.com/blog/{slug}/',
);

function filledWith(text: string, value: string): string {
  return fill(text, Object.fromEntries(SAFE_NAMES.map((name) => [name, value])));
}

/** The settings that say how a site keeps its posts. */
export const layoutSettings = {
  path: path.describe('The folder for posts, or a template for each file, such as content/{year}/{slug}.md.'),
  url: address.optional().describe("A template for a post's public address, such as https://example.com/{slug}/."),
  front_matter: frontMatter
    // `{time}` and not `{date}`: east of UTC the local day can lie in the future, and sites hide such posts.
    .default({ title: '{title}', date: '{time}', description: '{summary}', tags: '{tags}', image: '{cover}' })
    .describe('The front matter, whose values are templates. It replaces the default; {} writes none.'),
  footer: template(ALL_NAMES).optional().describe('A template for Markdown that ends each post.'),
  assets: z
    .strictObject({
      path: path.describe('A template for the folder of images, such as static/images/{slug}.'),
      url: placeTemplate().describe('Where the site serves that folder, such as /images/{slug}.'),
    })
    .optional()
    .describe('Where images go. Default: beside the post.'),
  mdx: z.boolean().optional().describe('Whether the site compiles posts as MDX. Default: when the path ends in .mdx.'),
  templates: z
    .enum(['hugo', 'liquid', 'none'])
    .optional()
    .describe("The template language that the site runs over posts. Default: told from the site's files."),
};

export type Layout = z.output<z.ZodObject<typeof layoutSettings>>;

export const EXTENSION = /\.(md|mdx|markdown)$/i;

/** The template for a post's file, also where `path` names only a folder. */
export function fileTemplate({ path, mdx }: Layout): string {
  if (EXTENSION.test(path)) return path;
  const extension = mdx ? 'mdx' : 'md';
  if (!namesOnePost(path)) return `${path.replace(/\/+$/, '')}/{slug}.${extension}`;
  if (path.endsWith('/')) return `${path}index.${extension}`;
  return /\.\w+$/.test(path) ? path : `${path}.${extension}`;
}

/** The template for a post's address, also where `url` names only the place above it. */
export function urlTemplate({ url }: Layout): string | undefined {
  const varies = placeholders(url ?? '').some((name) => name !== 'domain' && name !== 'language');
  return url === undefined || varies ? url : `${url.replace(/\/+$/, '')}/{slug}`;
}

export function listsCrossPosts({ front_matter, footer = '' }: Layout): boolean {
  return [footer, ...stringsIn(front_matter)].flatMap(placeholders).includes('cross_posts');
}

export function namesOnePost(text: string): boolean {
  return placeholders(text).some((name) => ['slug', 'key', 'id'].includes(name));
}
