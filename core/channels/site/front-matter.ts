import { Document, Scalar } from 'yaml';
import * as z from 'zod';
import { splitFrontMatter } from '../../content/front-matter.ts';
import { Json } from '../../io/json.ts';
import { ALL_NAMES, complaints, fill, solePlaceholder, type Values } from './template.ts';

/** A map of any shape, whose strings are templates. */
export const frontMatter = z.record(z.string(), Json).superRefine((map, context) => {
  for (const [key, value] of Object.entries(map)) {
    for (const message of stringsIn(value).flatMap((text) => complaints(text, ALL_NAMES))) {
      context.addIssue({ code: 'custom', path: [key], message });
    }
  }
});

export const SIGNATURE = '# harness-ops post';
const OWNER = new RegExp(`^${SIGNATURE} (\\S+)\\s*$`, 'm');

/** The block, ending in a comment that names the post: a site's schema may refuse a key that it does not know. */
export function renderFrontMatter(map: Record<string, Json>, values: Values, postId: string): string {
  if (Object.keys(map).length === 0) return '';
  // Every string is quoted, since sites that read YAML 1.1 take `no` for false and `1:30` for 90.
  const yaml = new Document(filledMap(map, values)).toString({
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
    doubleQuotedAsJSON: true,
    lineWidth: 0,
  });
  return `---\n${yaml}${SIGNATURE} ${postId}\n---\n\n`;
}

/** The id of the post that a file holds, if its front matter says. */
export function ownerOf(text: string): string | undefined {
  return OWNER.exec(splitFrontMatter(text).yaml ?? '')?.[1];
}

/** A key whose whole value is a placeholder with nothing behind it is left out. */
function filledMap(map: Record<string, Json>, values: Values): Record<string, unknown> {
  const entries = Object.entries(map).map(([key, value]) => [key, filled(value, values)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function filled(written: Json, values: Values): unknown {
  const value = requoted(written);
  if (Array.isArray(value)) return value.flatMap((item) => filledItem(item, values));
  if (typeof value === 'object' && value) return filledMap(value, values);
  if (typeof value !== 'string') return value;
  const name = solePlaceholder(value);
  if (name === undefined) return fill(value, values);
  // Unquoted, a date is a date to the site.
  const isDate = ['date', 'time', 'updated'].includes(name) && values[name];
  return isDate ? Object.assign(new Scalar(values[name]), { type: Scalar.PLAIN }) : values[name];
}

/** `["news", "{tags}"]` is one list. */
function filledItem(item: Json, values: Values): unknown[] {
  const value = filled(item, values);
  if (value === undefined) return [];
  return Array.isArray(value) && !Array.isArray(item) ? value : [value];
}

/** YAML reads an unquoted `{title}` or `{{title}}` as a map with one empty key. */
function requoted(value: Json): Json {
  if (typeof value !== 'object' || !value || Array.isArray(value)) return value;
  const [[key, inner] = [], ...others] = Object.entries(value);
  const [, name] = /^(?:\{ *)?(\w+)(?::? *(?:null *)?\})?$/.exec(key ?? '') ?? [];
  return name && inner === null && others.length === 0 ? `{${name}}` : value;
}

export function stringsIn(written: Json): string[] {
  const value = requoted(written);
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value ? Object.values(value).flatMap(stringsIn) : [];
}
