import { parseDocument } from 'yaml';
import { httpUrl } from '../../config/values.ts';
import { isoDate } from '../dates.ts';
import type { Item } from '../source.ts';
import { headings } from './headings.ts';

/** Markdown or plain text. Its title is that of its front matter, or else its first heading. */
export function readNote(text: string): Omit<Item, 'key'> {
  const note = readFrontMatter(text);
  return { ...note, title: note.title ?? headings(note.text).next().value?.title };
}

/**
 * Takes the title, address and date out of a note's YAML or TOML front matter. Its other entries may be evidence
 * too, and follow the body. Each entry is read alone, so that a slip in one costs nothing else.
 */
function readFrontMatter(note: string): Omit<Item, 'key'> {
  const [block, , matter = ''] = FRONT_MATTER.exec(note.slice(0, LONGEST)) ?? [];
  if (!block) return { text: note };
  const found: Pick<Item, 'title' | 'url' | 'date'> = {};
  const others: string[] = [];
  for (const entry of matter.split(/\n(?=\S)/)) {
    const [, name = '', written = ''] = /^["']?(title|url|canonical_url|date)["']? *[:=](.*)/is.exec(entry) ?? [];
    const key = name.toLowerCase();
    const value = key && scalar(written);
    if (key === 'title' && value) found.title ??= value;
    else if (key.endsWith('url') && httpUrl.safeParse(value).success) found.url ??= value;
    else if (key === 'date' && isoDate(value)) found.date ??= isoDate(value);
    else others.push(entry);
  }
  const text = [note.slice(block.length).trimEnd(), others.join('\n').trim()].filter(Boolean).join('\n\n');
  return { ...found, text: text || (found.title ?? '') };
}

const LONGEST = 20_000;

/** A first line that is no key or comment means that the dashes are only a rule above the text. */
const FRONT_MATTER =
  /^(---|\+\+\+)[ \t]*\n(?=\s*(?:#(?!#)|["']?[\p{L}\w-]+["']? *[:=]))(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n+|$)/su;

function scalar(written: string): string {
  const { contents, errors } = parseDocument(`value: ${written}`, { schema: 'failsafe' });
  const value = errors.length === 0 && contents && 'get' in contents ? contents.get('value') : undefined;
  return (typeof value === 'string' ? value : written).replaceAll(/\s+/g, ' ').trim();
}
