import * as z from 'zod';
import { didYouMean } from '../../io/nearest.ts';

/** Values that code makes or validates. Only these may go in a path or an address. */
export const SAFE_NAMES = ['slug', 'key', 'id', 'domain', 'language', 'date', 'year', 'month', 'day'];
export const ALL_NAMES = [
  ...SAFE_NAMES,
  'title',
  'time',
  'summary',
  'excerpt',
  'tags',
  'url',
  'canonical',
  'cover',
  'updated',
  'cross_posts',
];

export type Values = Record<string, string | string[] | undefined>;

const PLACEHOLDER = /\{\{ *([A-Za-z_]\w*) *\}\}|\{([A-Za-z_]\w*)\}/g;

/** A setting that may hold `{name}` or `{{name}}` for each of `names`. */
export function template(names: string[]) {
  return z.string().superRefine((text, context) => {
    for (const message of complaints(text, names)) context.addIssue({ code: 'custom', message });
  });
}

/**
 * As `template`, for a path or an address. It also refuses another tool's placeholders, which would end up in the path
 * literally.
 */
export function placeTemplate() {
  return template(SAFE_NAMES)
    .trim()
    .min(1)
    .superRefine((text, context) => {
      const [stray] = LOOKALIKE.exec(text.replaceAll(PLACEHOLDER, 'a')) ?? [];
      if (stray) context.addIssue({ code: 'custom', message: `"${stray}" is no placeholder; write one as {slug}` });
    });
}

/** A stray brace, or a placeholder as Hugo and Jekyll (`:slug`) or Astro and Next.js (`[slug]`) write theirs. */
const LOOKALIKE = /\{[^{}/]*\}?|\}|(?<=\/):[a-z]+|\[(\.{3})?slug\]/;

export function complaints(text: string, names: string[]): string[] {
  const allowed = names.map((name) => `{${name}}`).join(', ');
  return placeholders(text)
    .filter((name) => !names.includes(name))
    .map((name) =>
      ALL_NAMES.includes(name)
        ? `{${name}} cannot go in a path or an address; expected one of ${allowed}`
        : `unknown placeholder {${name}}; expected one of ${allowed}.${didYouMean(name, names)}`,
    );
}

export function placeholders(text: string): string[] {
  return Array.from(text.matchAll(PLACEHOLDER), ([, double, single]) => double ?? single ?? '');
}

/** The name of the placeholder that is the whole of `text`, if one is. */
export function solePlaceholder(text: string): string | undefined {
  const names = placeholders(text);
  return names.length === 1 && text.replace(PLACEHOLDER, '') === '' ? names[0] : undefined;
}

/** Fills in one pass, so that a value which looks like a placeholder stays as it is. */
export function fill(text: string, values: Values): string {
  return text.replaceAll(PLACEHOLDER, (_, double: string | undefined, single: string) =>
    [values[double ?? single] ?? []].flat().join(', '),
  );
}
