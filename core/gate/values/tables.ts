import { type Span, spanAt } from '../text/span.ts';

/** Lines of cells between bars, the first being the header. */
export interface Table extends Span {
  header: string[];
}

/** A cell, as the words that say what it holds. */
export interface Cell {
  line: Span;
  row: string;
  column: string;
}

const LONGEST_ROW = 2000;

export function readTables(text: string): Table[] {
  if (!text.includes('|')) return [];
  const tables: Table[] = [];
  let start = 0;
  for (const line of text.split('\n')) {
    const end = start + line.length;
    const table = tables.at(-1);
    if (line.includes('|') && line.length < LONGEST_ROW) {
      if (table?.end === start - 1) table.end = end;
      else tables.push({ start, end, header: line.split('|') });
    }
    start = end + 1;
  }
  return tables;
}

/** The cell that holds `span`, if it is below a header. */
export function cellAt(text: string, tables: readonly Table[], span: Span): Cell | undefined {
  const table = spanAt(tables, span.start);
  const start = table ? text.lastIndexOf('\n', span.start) + 1 : 0;
  if (!table || start === table.start) return undefined;
  const row = text.slice(start, Math.min(table.end, start + LONGEST_ROW)).split('\n', 1)[0] ?? '';
  const column = table.header[text.slice(start, span.start).split('|').length - 1] ?? '';
  return { line: { start, end: start + row.length }, row, column };
}
