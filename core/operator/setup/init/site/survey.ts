import { posix, relative, resolve } from 'node:path';
import { glob } from 'tinyglobby';
import * as z from 'zod';
import { ChannelSettings } from '../../../../channels/registry.ts';
import { projectAround } from '../../../../channels/site/generator.ts';
import { timezone } from '../../../../config/schedule.ts';
import { COUNTRIES, language } from '../../../../config/values.ts';
import { splitFrontMatter } from '../../../../content/front-matter.ts';
import { detectLanguage } from '../../../../gate/text/language.ts';
import { UsageError } from '../../../../io/failure.ts';
import { layoutOf, type SiteLayout } from './channel.ts';
import { commonest, openFiles, type SiteFiles } from './files.ts';
import { astro } from './generators/astro.ts';
import { eleventy } from './generators/eleventy.ts';
import type { Conventions } from './generators/generator.ts';
import { hugo } from './generators/hugo.ts';
import { jekyll } from './generators/jekyll.ts';
import { type SitePost, shelvesOf } from './shelves.ts';
import { type Source, withSource } from './source.ts';

const GENERATORS = { hugo, astro, jekyll, eleventy };

/** What `init --site` made of a site. */
export interface Survey {
  generator: string;
  build: string;
  /** Set where files or addresses have dates in them, which must be the days that the site takes. */
  timezone?: string;
  /** The settings of a channel for each language, the default first, and how many posts each has. */
  channels: (SiteLayout & { name: string; language: string })[];
  posts: Record<string, number>;
  /** What it could not tell, and what to do about that. */
  unknown: string[];
}

export function surveySite(root: string, given: string): Promise<Survey> {
  return withSource(root, given, async (source) => {
    const { generator, folder } = await findProject(source);
    const site = await openFiles(folder);
    const rules = GENERATORS[generator](site);
    const doubts = new Set<string>();
    const doubt = (text: string) => void doubts.add(text);
    const shelves = shelvesOf(site, rules, (unmarked) => {
      const code = languageOf(unmarked, site);
      doubt(`The site does not name its language. It was taken to be "${code}".`);
      return code;
    });
    const posts = shelves.flatMap((shelf) => shelf.posts);
    if (posts.length === 0)
      doubt(`No posts were found, so the paths and the front matter are only ${generator}'s usual.`);

    const within = relative(source.top, folder);
    const inside = (path: string) => posix.join(within, path);
    const build = within && source.git ? `cd '${within.replaceAll("'", "'\\''")}' && ${rules.build}` : rules.build;
    if (!source.git)
      doubt(
        `The site has no git remote, so posts are written into its folder. Building it (${build}) and deploying it are left to you.`,
      );
    const channels = shelves.map((shelf) => {
      const { path, url, front_matter, assets } = layoutOf(shelf, { site, rules, posts, doubt });
      const tag = tagOf(shelf.code, rules, posts.length === 0 || shelves.length === 1);
      return checked({
        ...{ type: source.git ? 'git' : 'folder', name: shelf.code, language: tag, ...source.git },
        ...{ path: inside(path), url, front_matter, assets: assets && { ...assets, path: inside(assets.path) } },
        ...{ templates: rules.templates, ...(source.git && { build }) },
      });
    });
    const hasDates = channels.some(({ path, url }) => /\{(date|year)\}/.test(`${path} ${url}`));
    return {
      generator,
      build,
      timezone: hasDates && rules.hidesFuture ? (timezone.safeParse(rules.timezone).data ?? 'UTC') : undefined,
      channels,
      posts: Object.fromEntries(shelves.map(({ code, posts }) => [code, posts.length])),
      unknown: [...doubts],
    };
  });
}

/** The site at the top of the folder, or else the nearest one below. */
async function findProject({ folder: top, git }: Source) {
  const below = await glob(['*', '*/*'], { cwd: top, onlyDirectories: true, ignore: ['**/node_modules/**'] });
  const folders = below.sort((a, b) => a.split('/').length - b.split('/').length || a.localeCompare(b));
  for (const folder of [top, ...folders.map((name) => resolve(top, name))]) {
    const project = projectAround(folder);
    if (project?.folder === folder && project.generator !== 'other') return { generator: project.generator, folder };
  }
  throw new UsageError(
    `No Hugo, Astro, Jekyll or Eleventy site was found in ${git ? 'that repository' : top}. For another kind, run init without --site and write a folder or git channel.`,
  );
}

/** A site's code for a language may be no tag, as `jp` is not. Hugo calls a site's only language `en` unless told. */
function tagOf(code: string, { tags }: Conventions, isAlone: boolean): string {
  const declared = language.safeParse(tags?.[code]).data;
  const own = language.safeParse(COUNTRIES.get(code) ?? code).data;
  const differs = declared && declared.split('-')[0] !== own?.split('-')[0];
  return (differs && (isAlone || code !== 'en') ? declared : own) ?? code;
}

function checked<T extends { name: string }>(channel: T): T {
  const { error } = ChannelSettings.safeParse(channel);
  if (!error) return channel;
  throw new UsageError(`The site's files give no working channel for "${channel.name}".\n${z.prettifyError(error)}`);
}

function languageOf(posts: SitePost[], site: SiteFiles): string {
  const guesses = posts.slice(0, 5).map(({ file }) => detectLanguage(splitFrontMatter(site.read(file)).body)?.language);
  return commonest(guesses.flatMap((guess) => language.safeParse(guess).data ?? [])) ?? 'en';
}
