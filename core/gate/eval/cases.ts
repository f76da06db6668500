import * as z from 'zod';
import { language } from '../../config/values.ts';
import { collected, type Evidence, labelled } from '../../content/evidence.ts';
import { UsageError } from '../../io/failure.ts';
import { readJsonLines } from '../../io/json-lines.ts';
import { readShipped } from '../../io/shipped.ts';
import type { Span } from '../text/span.ts';

const Item = z.union(
  [
    z.string().transform((text) => ({ text, own: true })),
    z.object({
      text: z.string(),
      title: z.string().optional(),
      url: z.string().optional(),
      own: z.boolean().default(true),
    }),
  ],
  'expected text, or an object with text',
);

/** A faithful article, and the errors to plant in it. Other keys are passed over. */
const Article = z
  .object(
    {
      id: z.union([z.string(), z.number()], 'expected text or a number'),
      lang: language.nullish(),
      evidence: z.array(Item, 'expected a list of texts'),
      draft: z.string('expected text').trim().min(1, 'expected an article'),
      errors: z
        .array(z.object({ find: z.string().min(1), replace: z.string(), kind: z.string().optional() }))
        .default([]),
    },
    'expected an object with id, lang, evidence, draft and errors',
  )
  .superRefine(({ draft, errors }, context) => {
    for (const [index, { find, replace }] of errors.entries()) {
      const fault = draft.includes(find) ? find === replace && 'is the same as its replacement' : 'is not in the draft';
      if (fault) context.addIssue({ code: 'custom', path: ['errors', index, 'find'], message: `"${find}" ${fault}` });
    }
  });
export type Article = z.infer<typeof Article>;

/** One text for the gate: an article as it is, or with one error planted. */
export interface Case {
  id: string | number;
  language?: string;
  evidence: Evidence[];
  /** The title, and from `bodyStart` the body. */
  text: string;
  bodyStart: number;
  error?: Article['errors'][number] & { span: Span };
}

export function readArticles({ text, name }: { text: string; name: string }): Article[] {
  const articles = readJsonLines(text, name, Article);
  if (articles.length === 0) throw new UsageError(`${name} has no cases. Each line is one article, as JSON.`);
  return articles;
}

/** Model-written and model-labelled articles about invented products, in four languages. */
export function shippedArticles(): Article[] {
  return readArticles({ text: readShipped('core', 'gate', 'eval', 'articles.jsonl'), name: 'articles.jsonl' });
}

/** Errors are planted one at a time, since a Reviewer that has found one reads the rest more warily. */
export function casesOf({ id, lang, evidence: items, draft, errors }: Article): Case[] {
  const evidence = labelled(
    items.map(({ own, ...item }, index) =>
      collected({ ...item, key: `${index}` }, { source: 'notes', kind: 'item', own }),
    ),
  );
  const caseOf = (markdown: string, error?: Case['error']): Case => {
    // The gate reads a title as plain text. Its mark is blanked, not cut, so that offsets are kept.
    const title = /^# .*\n+/.exec(markdown)?.[0] ?? '';
    const text = title ? ` ${markdown.slice(1)}` : markdown;
    return { id, language: lang ?? undefined, evidence, text, bodyStart: title.length, error };
  };
  const planted = errors.map((error) => {
    const start = draft.indexOf(error.find);
    const text = draft.slice(0, start) + error.replace + draft.slice(start + error.find.length);
    return caseOf(text, { ...error, span: changeIn(error, start) });
  });
  return [caseOf(draft), ...planted];
}

/** Where the replacement differs from what it replaces. */
function changeIn({ find, replace }: { find: string; replace: string }, offset: number): Span {
  let [head, tail] = [0, 0];
  const shorter = Math.min(find.length, replace.length);
  while (head < shorter && find[head] === replace[head]) head++;
  while (head + tail < shorter && find.at(-1 - tail) === replace.at(-1 - tail)) tail++;
  return { start: offset + head, end: offset + Math.max(head + 1, replace.length - tail) };
}
