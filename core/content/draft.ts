import transliterate from '@sindresorhus/transliterate';
import * as z from 'zod';
import { UsageError } from '../io/failure.ts';
import { sha256 } from '../io/hash.ts';
import { redactRemembered } from '../io/secrets.ts';
import { formatSize, MB } from '../io/size.ts';
import { oneLine } from '../io/words.ts';
import { CITATIONS, labelsIn } from './citations.ts';
import type { Evidence } from './evidence.ts';
import { citable } from './links.ts';
import { Patch } from './patch.ts';

/** A post as the Marketer or the operator wrote it. */
export const Writing = z.object({
  title: z.string(),
  body: z.string(),
  summary: z.string().optional(),
  tags: z.array(z.string()).optional(),
  slug: z.string().optional(),
});
export type Writing = z.infer<typeof Writing>;

export const DraftAsset = z.object({
  name: z.string(),
  hash: z.string(),
  cover: z.boolean(),
  /** The operator's description of a cover. */
  alt: z.string().optional(),
  /** The `prepare` command made it. */
  prepared: z.boolean().optional(),
  /** It is a cover that code drew from a title, which is its `alt`. */
  drawn: z.boolean().optional(),
  /** Where the post that the draft adapts serves it. */
  url: z.string().optional(),
});
export type DraftAsset = z.infer<typeof DraftAsset>;

/** All of a draft that can reach a reader. Its hash as an artifact is what the gate and the operator approve. */
export const DraftContent = z.object({
  title: z.string(),
  summary: z.string().optional(),
  tags: z.array(z.string()),
  slug: z.string(),
  body: z.string(),
  language: z.string(),
  citations: z.record(z.string(), z.object({ title: z.string().optional(), url: z.string().optional() })),
  assets: z.array(DraftAsset),
  /** Set when it adapts a post that is published elsewhere. */
  canonical: z.string().optional(),
  /** The series that it is a part of, and the parts before it. Code links those that the body does not. */
  series: z
    .object({ name: z.string(), earlier: z.array(z.object({ title: z.string(), url: z.string().optional() })) })
    .optional(),
  /** The operator wrote it, so nothing in it is a citation, whatever it looks like. */
  verbatim: z.boolean().optional(),
  /** Set if it is a change to a repository, which the title and the body describe. */
  patch: Patch.optional(),
});
export type DraftContent = z.infer<typeof DraftContent>;

const LONGEST_SLUG = 80;
const MOST_TAGS = 10;
const LARGEST_DRAFT = 1.5 * MB;

/** Call it before a text is parsed, which takes hundreds of times its size in memory. */
export function requireDraftSize(text: string, name = 'The draft'): void {
  const size = Buffer.byteLength(text);
  if (size <= LARGEST_DRAFT) return;
  throw new UsageError(
    `${name} is ${formatSize(size)}, and the limit for a draft is ${formatSize(LARGEST_DRAFT)}. Divide it, or link to its data.`,
  );
}

/** Tidies a model's text into a draft, which cites in its body alone. Nothing changes it after this and the gate. */
export function draftContent(writing: Writing, language: string, evidence: Evidence[]): DraftContent {
  const content = tidied(writing, language, (line) => oneLine(redactRemembered(line).replaceAll(CITATIONS, '')));
  // A label may be escaped or emphasised, and a range names labels that are not written.
  const body = content.body.normalize('NFKC');
  const labels = new Set([...(body.match(/E\d+\b/g) ?? []), ...(body.match(CITATIONS)?.flatMap(labelsIn) ?? [])]);
  const cited = evidence.filter(({ id }) => labels.has(id));
  return {
    ...content,
    citations: Object.fromEntries(cited.map(({ id, title, url }) => [id, { title, url: citable(url) }])),
  };
}

/** No check reads a slug, so a model's is given up for the title's if it holds a number that the checked text lacks. */
export function withoutInventedSlug(writing: Writing): Writing {
  const { title, summary = '', body, slug = '' } = writing;
  // The 2 of "v2" is a number, but those of "k8s" and "[E1]" are not.
  const numbersIn = (text: string) => text.normalize('NFKC').match(/(?<=\bv?)\d+/gi) ?? [];
  const written = new Set(numbersIn([title, summary, body].join('\n')));
  return numbersIn(slug).every((number) => written.has(number)) ? writing : { ...writing, slug: undefined };
}

/** As `draftContent`, for the operator's own text. */
export function ownContent(writing: Writing, language: string): DraftContent {
  return { ...tidied(writing, language, (line) => oneLine(redactRemembered(line))), verbatim: true };
}

function tidied(writing: Writing, language: string, plain: (line: string) => string): DraftContent {
  requireDraftSize(writing.body);
  const title = plain(writing.title);
  const body = redactRemembered(writing.body)
    .replaceAll(/\r\n?/g, '\n')
    .replace(`# ${title}\n`, (heading, at) => (at === 0 ? '' : heading));
  return {
    title,
    summary: plain(writing.summary ?? '') || undefined,
    tags: [...new Set(writing.tags?.map(plain).filter(Boolean))].slice(0, MOST_TAGS),
    slug:
      slugOf(redactRemembered(writing.slug ?? ''), language) ??
      slugOf(title, language) ??
      `post-${sha256(title + body).slice(0, 8)}`,
    body: body.replace(/^\n+/, '').trimEnd(),
    language,
    citations: {},
    assets: [],
  };
}

/** The one text that findings and claims point into: the title, the summary and the tags, and then the body. */
export function gatedText({ title, summary, tags, body }: DraftContent): { text: string; bodyStart: number } {
  const head = [title, summary, tags.join(', ')].flatMap((part) => (part ? `${part}\n\n` : [])).join('');
  return { text: head + body, bodyStart: head.length };
}

/** A folder with no `url` has only a `file:` address, which is no use to a reader. */
export function isPublic(url: string | undefined): url is string {
  return /^https?:\/\//i.test(url ?? '');
}

/** Only German writes `ö` as `oe`. Elsewhere a Latin letter just loses its accent. Japanese and Chinese give nothing. */
function slugOf(text: string, language: string): string | undefined {
  const letters = /^de\b/.test(language) ? text : text.normalize('NFD').replaceAll(/(?<=[a-z])\p{M}+/giu, '');
  const latin = letters.normalize('NFKC').replaceAll(/\p{L}+/gu, (word) => transliterate(word));
  const words =
    latin
      .replaceAll(/\p{M}|['’]/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const whole = words.join('-');
  const slug = whole.length > LONGEST_SLUG ? whole.slice(0, LONGEST_SLUG).replace(/-[^-]*$/, '') : whole;
  return /[a-z]/.test(slug) ? slug : undefined;
}
