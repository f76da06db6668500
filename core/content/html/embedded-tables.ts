import type { Edit } from '../markdown.ts';
import { readHtml } from './text.ts';

/** A `<table>` that no tag follows is only being talked about. */
const TABLE_TAG = /<table\b[^<>]*>(?=\s*<)|<\/table\s*>/gi;

/**
 * The tables that Markdown holds as HTML, as exports from wikis do, each with its rows as text. One that is never closed
 * runs to the end.
 */
export function embeddedTables(markdown: string): Edit[] {
  const tables: Omit<Edit, 'text'>[] = [];
  let depth = 0;
  for (const { 0: tag, index } of markdown.matchAll(TABLE_TAG)) {
    const last = tables.at(-1);
    if (!tag.startsWith('</')) {
      if (depth++ === 0) tables.push({ start: index, end: markdown.length });
    } else if (last && depth > 0 && --depth === 0) last.end = index + tag.length;
  }
  return tables.flatMap((table) => {
    try {
      return { ...table, text: `\n\n${readHtml(markdown.slice(table.start, table.end)).text}\n\n` };
    } catch {
      // It is past the reader's limits, such as that on depth. The text around it is still good.
      return [];
    }
  });
}
