import { FailureClass } from '../io/failure.ts';

const COLUMNS = ['class', 'action', 'tries', 'wait'];
const HEADER = '| Class | Action | Tries | Wait |';
const REMOVED = '\0';

/** Cells are plain and in lower case; an absent one is empty. */
export interface Row {
  line: number;
  class: string;
  action: string;
  tries: string;
  wait: string;
}

interface Table {
  rows: Row[];
  mistakes: { line: number; message: string }[];
}

/**
 * The rows of the tables headed Class and Action. Other tables, fenced examples and comments are prose. A row that
 * was meant as policy is never passed over in silence, since the operator would believe it to be in force.
 */
export function readPolicyTable(text: string): Table {
  const table: Table = { rows: [], mistakes: [] };
  const lines = withoutExamples(text).map(cellsOf);
  let header: string[] | undefined;
  let found = false;
  for (const [index, cells] of lines.entries()) {
    const line = index + 1;
    const complain = (message: string) => table.mistakes.push({ line, message });
    if (cells.length < 2) {
      const [word] = cells[0]?.split(/[\s,;]/) ?? [];
      if (header && isPolicyHeader(header) && isClass(word)) complain('expected cells separated by |');
      else header = undefined;
    } else if (isPolicyHeader(cells)) {
      header = cells;
      found = true;
      const absent = COLUMNS.find((name) => !cells.includes(name));
      const other = cells.find((name) => name && !COLUMNS.includes(name));
      if (absent && other) complain(`has a column "${other}" and none called "${absent}"; expected ${HEADER}`);
    } else if (isDelimiter(cells)) {
      header ??= lines[index - 1];
    } else if (!header) {
      if (isClass(cells[0])) complain(`this row is outside the table; put it right under ${HEADER} and its other rows`);
    } else if (isPolicyHeader(header)) {
      if (cells.some((cell, column) => cell && !header?.[column]))
        complain('has more cells than the table has columns');
      else if (cells.some(Boolean)) table.rows.push(toRow(line, header, cells));
    }
  }
  if (!found && table.mistakes.length === 0 && text.trim()) {
    const line = Math.max(lines.findIndex(isDelimiter), 1);
    table.mistakes.push({ line, message: `expected a table headed ${HEADER}, outside any code block` });
  }
  return table;
}

function toRow(line: number, header: string[], cells: string[]): Row {
  const cell = (column: string) => (cells[header.indexOf(column)] ?? '').replace(/^[-–—]$/, '');
  const name = cell('class').replaceAll(/[\s_‐–]+/g, '-');
  return { line, class: name, action: cell('action'), tries: cell('tries'), wait: cell('wait') };
}

/** The lines of `text`, blank where it has a fenced block or a comment. */
function withoutExamples(text: string): string[] {
  const uncommented = text.replaceAll(/<!--.*?-->/gs, (comment) => comment.replaceAll(/[^\n]+/g, REMOVED));
  let fence: string | undefined;
  return uncommented.split('\n').map((line) => {
    const marker = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    if (!fence) fence = marker;
    else if (marker?.startsWith(fence) && line.trim() === marker) fence = undefined;
    if (fence || marker) return '';
    // A row that is commented out leaves an empty row, so that the table goes on below it.
    return line.trim() === REMOVED ? '|||' : line.replaceAll(REMOVED, '');
  });
}

/** A closing pipe gives one more cell, which is empty. */
function cellsOf(line: string): string[] {
  const plain = line.normalize('NFKC').toLowerCase().trim().replace(/^\|/, '');
  return plain.split(/(?<!\\)\|/).map((cell) =>
    cell
      .trim()
      .replaceAll(/[`*]|^_+|_+$/g, '')
      .trim(),
  );
}

function isPolicyHeader(cells: string[]): boolean {
  return cells.includes('class') && cells.includes('action');
}

function isDelimiter(cells: string[]): boolean {
  return cells.length > 1 && cells.some(Boolean) && cells.every((cell) => /^(:?[-–—]+:?)?$/.test(cell));
}

function isClass(name: string | undefined): boolean {
  return FailureClass.safeParse(name).success;
}
