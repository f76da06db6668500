import { httpUrl } from '../../config/values.ts';
import { isoDate } from '../../io/dates.ts';
import { skimFrontMatter } from '../../io/front-matter.ts';
import type { Item } from '../source.ts';
import { headings } from './headings.ts';

/** Markdown or plain text. Its title is that of its front matter, or else its first heading. */
export function readNote(text: string): Omit<Item, 'key'> {
  const note = readFrontMatter(text);
  return { ...note, title: note.title ?? headings(note.text).next().value?.title };
}

/** Takes out the title, address and date. The other entries may be evidence too, and follow the body. */
function readFrontMatter(note: string): Omit<Item, 'key'> {
  const matter = skimFrontMatter(note);
  if (!matter) return { text: note };
  const found: Pick<Item, 'title' | 'url' | 'date'> = {};
  const others: string[] = [];
  for (const { key, value, written } of matter.entries) {
    if (key === 'title' && value()) found.title ??= value();
    else if (/^(canonical_)?url$/.test(key) && httpUrl.safeParse(value()).success) found.url ??= value();
    else if (key === 'date' && isoDate(value())) found.date ??= isoDate(value());
    else others.push(written);
  }
  const text = [matter.body.trimEnd(), others.join('\n').trim()].filter(Boolean).join('\n\n');
  return { ...found, text: text || (found.title ?? '') };
}
