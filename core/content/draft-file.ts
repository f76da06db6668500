import { stripVTControlCharacters } from 'node:util';
import { stringify } from 'yaml';
import { UsageError } from '../io/failure.ts';
import { withUnixLineEnds } from '../io/text.ts';
import { requireDraftSize, type Writing } from './draft.ts';
import { type FrontMatter, hasUnclosedFrontMatter, readFrontMatter } from './front-matter.ts';
import { readVisible, withoutHidden } from './hidden.ts';
import type { Span } from './markdown.ts';
import { requireShortBlocks } from './markdown-tree.ts';
import { asPlainMarkdown, inclusionsIn } from './note-syntax.ts';
import { readOutline } from './outline.ts';
import { dialect } from './syntax.ts';

/** What a Markdown file says, with the image that it names as its cover. */
interface DraftFile extends Writing {
  language?: string;
  cover?: string;
  coverAlt?: string;
  canonical?: string;
}

const SUMMARY = ['summary', 'description', 'excerpt'];

/** A draft as a Markdown file, for a person to edit or a command to read. */
export function toDraftFile({ title, summary, tags, slug, body }: Writing): string {
  return `---\n${stringify({ title, summary, tags, slug }, { lineWidth: 0 })}---\n\n${body}\n`;
}

/** The title comes from the front matter or a first-level heading, and failing both from `fallback` or the note's `name`. */
export function fromDraftFile(
  written: string,
  file: string,
  fallback: Partial<Writing> = {},
  name?: string,
): DraftFile {
  // Text that was pasted from a terminal may bring its colour codes.
  const text = stripVTControlCharacters(withUnixLineEnds(written));
  if (!text.trim()) throw new UsageError(`${file} is empty.`);
  const { matter, visible } = readWhole(text, file);
  const body = asPlainMarkdown(visible);
  requireShortBlocks(body, dialect());
  const heading = openingHeading(body);
  const line = (...keys: string[]) => matter && lineOf(matter, keys);
  const title = line('title') ?? heading?.text ?? fallback.title ?? name;
  if (!title)
    throw new UsageError(`${file} has no title. Give it one in its front matter, or begin it with "# The title".`);
  const prose = heading?.text === title ? heading.rest : body;
  if (!prose.trim()) throw new UsageError(`${file} has no text below its title.`);
  return {
    title: withoutHidden(title),
    body: prose,
    summary: matter ? withoutHidden(line(...SUMMARY) ?? '') || undefined : fallback.summary,
    tags: matter ? tagsOf(matter) : fallback.tags,
    slug: matter?.text('slug') ?? fallback.slug,
    language: matter?.text('language', 'lang'),
    cover: matter && coverOf(matter),
    coverAlt: matter && coverAltOf(matter),
    canonical: matter?.text('canonical_url', 'canonical'),
  };
}

/** Refuses a text that cannot be read to its end, or that shows more than it holds. */
export function readWhole(text: string, file: string): { matter?: FrontMatter; visible: string } {
  if (/^(%PDF-|\{\\rtf|\s*<(!doctype|html))|\0/i.test(text))
    throw new UsageError(
      `${file} is not Markdown: it is another kind of document, or holds binary data. Save it as Markdown or plain text.`,
    );
  requireDraftSize(text, file);
  if (hasUnclosedFrontMatter(text))
    throw new UsageError(`${file}: its front matter is never closed. End it with a line of "---", or "+++" for TOML.`);
  const matter = readFrontMatter(text);
  const { text: visible, unclosed } = readVisible(text.slice(matter?.end));
  if (unclosed) throw new UsageError(`${file}: "${unclosed}" is never closed, so it hides all below it.`);
  const [included] = inclusionsIn(visible);
  if (included)
    throw new UsageError(
      `${file}: ${included} shows something that is not in the file. Put its text there, or remove it.`,
    );
  return { matter, visible };
}

/** A title or a summary. YAML cuts `Fixing bug #12` and `Why # starts a comment` at the `#`, unless they are in quotes. */
function lineOf(matter: FrontMatter, keys: string[]): string | undefined {
  const text = matter.text(...keys);
  const written = matter.entries.find((entry) => keys.includes(entry.key) && entry.text() === text)?.written ?? '';
  const [, whole = ''] = /^[^:=]+:\s*([^\s"'].*)$/.exec(written.trim()) ?? [];
  return text !== undefined && whole.startsWith(text) ? whole : text;
}

/** The first-level heading that the body begins with, if it does, and the text below it. */
function openingHeading(body: string): { text: string; rest: string } | undefined {
  const text = body.trimStart();
  const [first] = readOutline(text).headings;
  if (first?.start !== 0 || first.level !== 1 || !first.text) return undefined;
  return { text: first.text, rest: text.split('\n').slice(first.end).join('\n') };
}

/** The entries of front matter that readers are shown, title first, each with its place in the file. */
export function shownFields(matter: FrontMatter): (Span & { key: string; value: string })[] {
  const tags = tagsEntry(matter)?.key ?? 'tags';
  return ['title', ...SUMMARY, tags].flatMap((key) => {
    const entry = matter.entries.find((it) => it.key === key);
    const value = key === tags ? tagsOf(matter).join(', ') : withoutHidden(lineOf(matter, [key]) ?? '');
    return entry && value ? { key, value, start: entry.start, end: entry.end } : [];
  });
}

function tagsEntry({ entries }: FrontMatter, name = 'tags') {
  return entries.find(({ key }) => key === name) ?? entries.find(({ key }) => key === 'topics');
}

/** A list, or tags on one line: `go, ci`, `#go #ci`, or `go ci` as Jekyll has them. */
export function tagsOf(matter: FrontMatter, key?: string): string[] {
  const entry = tagsEntry(matter, key);
  const line = entry?.text() ?? '';
  const tags = entry?.list() ?? line.replace(/^\[|\]$/g, '').split(/[,;、[#]/.test(line) ? /[,;、]| (?=#)/ : /\s+/);
  return tags.map((tag) => withoutHidden(tag).trim().replace(/^#/, '')).filter(Boolean);
}

/** What site generators and their themes call a cover, and its file where the cover is a map. */
const COVER = /^(?:(?:cover|hero|featured?|og)[_-]?image|cover|images?|header|banner|thumbnail)$/;
const COVER_FILE = ['image', 'path', 'src', 'url', 'feature', 'overlay_image', 'teaser'];
const IMAGE_FILE = /[^[\]!|]+\.(?:png|jpe?g|gif|webp|avif|svg)(?=$|[\]|?])/i;

function coverOf({ entries, text }: FrontMatter): string | undefined {
  const named = entries.filter(({ key }) => COVER.test(key.replace(/\..*/, '')));
  const files = [...named.filter(({ key }) => key.startsWith('cover')), ...named].flatMap((entry) => {
    const values = [...COVER_FILE.map(entry.inner), entry.list()?.[0], entry.text()];
    return values.flatMap((value) => IMAGE_FILE.exec(value ?? '')?.[0] ?? []);
  });
  // A cover of another kind is kept, to be refused by name.
  return files[0] ?? text('cover', 'cover_image', 'image')?.match(/^[^{]*\.\w+$/)?.[0];
}

/** `alt` in a cover that is a map, or a key beside it such as `cover_alt` or `heroImageAlt`. */
function coverAltOf({ entries }: FrontMatter): string | undefined {
  const alts = entries.map(({ key, inner, text }) =>
    COVER.test(key) ? inner('alt') : COVER.test(key.replace(/[._-]?alt$/, '')) && text(),
  );
  return withoutHidden(alts.find(Boolean) || '') || undefined;
}
