import { readFileSync, statSync } from 'node:fs';
import { tagsOf } from '../../content/draft-file.ts';
import { type FrontMatter, readFrontMatter, splitFrontMatter } from '../../content/front-matter.ts';
import { iso } from '../../io/clock.ts';
import { isoDate } from '../../io/dates.ts';
import { stampOf } from '../../io/files.ts';
import { sha256 } from '../../io/hash.ts';
import { decode } from '../../io/text.ts';
import { oneLine } from '../../io/words.ts';
import type { ExistingPost, MarkedPost, PathValues } from '../channel.ts';
import { markOf } from '../hosted/mark.ts';
import { addresser, configurationOf } from './addresses.ts';
import { ownerOf, SIGNATURE } from './front-matter.ts';
import { projectAround } from './generator.ts';
import type { Layout } from './layout.ts';
import { receiptOf } from './placement.ts';
import { isOtherLanguage, type PostFile, postFiles, postsFolder } from './post-files.ts';
import { fill, solePlaceholder } from './template.ts';

/** The posts that a site shows in one language. Of those that are `known`, only the changed ones are read again. */
export async function postsIn(
  root: string,
  layout: Layout,
  pathValues: PathValues,
  now: number,
  known = new Map<string, ExistingPost>(),
): Promise<ExistingPost[]> {
  const { postOf, edition, generator } = await readerOf(root, layout);
  const files = postFiles(root, layout, pathValues);
  // To Hugo, the other files of a page bundle are parts of its page.
  const bundles = new Set(files.flatMap(({ ref }) => /^(.*\/)index\.[^/]*$/.exec(ref)?.[1] ?? []));
  const isPart = ({ ref, below }: PostFile) =>
    below && generator === 'hugo' && !/\/index\.[^/]*$/.test(ref) && bundles.has(ref.replace(/[^/]*$/, ''));
  const posts: ExistingPost[] = [];
  for (const file of files.filter((it) => !isPart(it))) {
    const stamp = `${edition} ${stampOf(file.path)}`;
    const before = known.get(file.ref);
    if (before?.stamp === stamp && before.file === file.path) {
      posts.push(before);
      continue;
    }
    // An old post in another encoding still counts, though a letter of its title may be lost.
    const { text } = decode(readFileSync(file.path));
    const matter = readFrontMatter(text);
    const post = matter && postOf(file, matter);
    if (!post || !isShown(matter, post, pathValues.language, now)) continue;
    const read = { body: text.slice(matter.end), marked: ownerOf(text) !== undefined, file: file.path };
    // One that will expire is read each time.
    posts.push({ ...post, ...read, stamp: matter.text('expirydate') ? undefined : stamp });
  }
  return posts.sort((a, b) => Number(b.publishedAt > a.publishedAt) - Number(b.publishedAt < a.publishedAt));
}

/** The files that fit a site's `path` and name the post that they hold, unless its mark is `known`. */
export async function markedIn(
  root: string,
  layout: Layout,
  pathValues: PathValues,
  known?: Set<string>,
): Promise<MarkedPost[]> {
  const { postOf } = await readerOf(root, layout);
  const posts: MarkedPost[] = [];
  // A folder below this channel's may be another channel's.
  for (const file of postFiles(root, layout, pathValues).filter(({ below }) => !below)) {
    // Waiting for each of thousands of small files would take ten times as long.
    if (!readFileSync(file.path, 'utf8').includes(SIGNATURE)) continue;
    const { text } = decode(readFileSync(file.path));
    const id = ownerOf(text);
    if (!id || known?.has(markOf({ id }))) continue;
    const matter = readFrontMatter(text);
    const { title = matter?.text('title') ?? file.ref, url, publishedAt } = (matter && postOf(file, matter)) ?? {};
    // Nothing says whether the file has been edited since, so no hash is taken as ours.
    const slug = fill('{slug}', file.values) || fill('{key}', file.values) || id;
    posts.push({
      mark: markOf({ id }),
      title,
      body: splitFrontMatter(text).body,
      publishedAt,
      receipt: receiptOf({ id, slug, file: file.ref, url: url ?? null, hash: '', assets: [] }, true),
    });
  }
  return posts;
}

/** `edition` changes with the site's configuration, which may move every post. */
async function readerOf(root: string, layout: Layout) {
  const folder = postsFolder(root, layout);
  const project = projectAround(folder);
  const config = await configurationOf(project);
  const addressOf = addresser(layout, project ?? {}, config, folder);
  const titles = [...keysFor(layout, 'title'), 'title'];
  const dates = [...keysFor(layout, 'date', 'time'), 'date', 'pubdate', 'publishdate', 'pubdatetime'];
  const summaries = [...keysFor(layout, 'summary', 'excerpt'), 'description', 'summary', 'excerpt'];
  const [tagKey] = keysFor(layout, 'tags');

  const postOf = (file: PostFile, matter: FrontMatter): ExistingPost | undefined => {
    const title = matter.text(...titles);
    const written = matter.text(...dates);
    // Jekyll takes `2015-9-1` too.
    const inName = fill(file.values.date ? '{date}' : '{year}-{month}-{day}', file.values).replaceAll(/\b\d\b/g, '0$&');
    // Eleventy dates a post by its file if nothing else does.
    const ofFile = () => (project?.generator === 'eleventy' ? iso(statSync(file.path).mtimeMs) : undefined);
    const publishedAt =
      isoDate(written) ?? isoDate(inName) ?? isoDate(/\d{4}-\d\d-\d\d/.exec(file.ref)?.[0]) ?? ofFile();
    if (!title || !publishedAt) return undefined;
    // An address has the day as the author wrote it, whatever that is in UTC.
    const [date, year, month, day] = /(\d{4})-(\d\d)-(\d\d)/.exec(`${written} ${inName} ${publishedAt}`) ?? [];
    const url = addressOf(file, matter, { date, year, month, day });
    const tags = tagsOf(matter, tagKey);
    return { ref: file.ref, title: oneLine(title), url, publishedAt, summary: matter.text(...summaries), tags };
  };
  return { postOf, generator: project?.generator, edition: sha256(`${project?.generator} ${config}`).slice(0, 8) };
}

function isShown(matter: FrontMatter, { publishedAt }: ExistingPost, language: string, now: number): boolean {
  const says = (value: RegExp, ...keys: string[]) => keys.some((key) => value.test(matter.text(key) ?? ''));
  const time = (key: string) => Date.parse(isoDate(matter.text(key)) ?? '');
  const isHidden =
    says(/^(true|yes)$/i, 'draft', 'private', 'headless') ||
    says(/^(false|no)$/i, 'published', 'publish', 'permalink') ||
    matter.entries.some(
      ({ key, inner }) => /^_?build$/.test(key) && /^(never|link|false)$/.test(inner('render') ?? ''),
    );
  const isOutOfTime = Date.parse(publishedAt) > now || time('publishdate') > now || time('expirydate') <= now;
  return !isHidden && !isOutOfTime && !isOtherLanguage(matter.text('lang', 'language', 'locale') ?? '', language);
}

/** The keys under which the operator's `front_matter` puts one of these values. */
function keysFor({ front_matter }: Layout, ...names: string[]): string[] {
  return Object.entries(front_matter).flatMap(([key, value]) =>
    typeof value === 'string' && names.includes(solePlaceholder(value) ?? '') ? key.toLowerCase() : [],
  );
}
