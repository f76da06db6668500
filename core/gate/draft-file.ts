import { parse, stringify } from 'yaml';
import { z } from 'zod';
import { splitFrontMatter } from '../config/document.ts';
import { UsageError } from '../io/failure.ts';
import type { Writing } from '../roles/marketer.ts';
import type { DraftContent } from './draft.ts';

const words = z.union([z.string(), z.number().transform(String)]);

/** A file may come from any site, so keys that mean nothing here are passed over. */
const FrontMatter = z.object({
  title: words.nullish(),
  summary: words.nullish(),
  description: words.nullish(),
  slug: words.nullish(),
  tags: z.union([z.array(words), z.string().transform((list) => list.split(/[,、]/))]).nullish(),
});

/** A draft as a Markdown file for a person to edit. */
export function toDraftFile({ title, summary, tags, slug, body }: DraftContent): string {
  return `---\n${stringify({ title, summary, tags, slug }, { lineWidth: 0 })}---\n\n${body}\n`;
}

/** The title comes from the front matter or a first-level heading, and failing both from `fallback`. */
export function fromDraftFile(text: string, file: string, fallback: Partial<Writing> = {}): Writing {
  const { yaml, body } = splitFrontMatter(text);
  const matter = frontMatterOf(yaml, file);
  const heading = /^\s*# +(.+?)(?: +#+)? *(?:\n|$)/.exec(body) ?? /^\s*(\S.*)\n=+ *(?:\n|$)/.exec(body);
  const title = matter.title ?? heading?.[1] ?? fallback.title;
  if (!title)
    throw new UsageError(`${file} has no title. Give it one in its front matter, or begin it with "# The title".`);
  return {
    title,
    body: heading?.[1] === title ? body.slice(heading[0].length) : body,
    summary: matter.summary ?? matter.description ?? (yaml === undefined ? fallback.summary : undefined),
    tags: matter.tags ?? (yaml === undefined ? fallback.tags : undefined),
    slug: matter.slug ?? fallback.slug,
  };
}

function frontMatterOf(yaml: string | undefined, file: string): z.infer<typeof FrontMatter> {
  try {
    return FrontMatter.parse(parse(yaml ?? '') ?? {});
  } catch (error) {
    const why = error instanceof z.ZodError ? z.prettifyError(error) : String(error);
    throw new UsageError(`${file}: its front matter cannot be read. ${why}`);
  }
}
