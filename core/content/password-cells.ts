// The cells of a table that a heading or a row's name calls a password: in Markdown, CSV, or a document's flattened rows.

export interface Cell {
  value: string;
  start: number;
}

const NAMES =
  'password|passphrase|passcode|pwd?|senha|contraseña|パスワード|暗証番号|(?<pin>pin(?: code| number|コード)?)';
const ANY_NAME = new RegExp(`(?<![a-z])(?:${NAMES})s?(?![a-z])`, 'i');
/** "Admin password" and "Password (old)", but not "Password length". */
const LABEL = new RegExp(`^(?:[\\w-]+[ _]){0,2}[\\u3040-\\u9fff]{0,8} ?(?:${NAMES})s?(?: ?\\([^)]*\\))?:?$`, 'i');
/** A comma with a space after it belongs to a sentence. */
const DELIMITER = /\||\t|[,;](?=\S)/;
const LONGEST_ROW = 2000;
/** A column of pins is as often a connector's, and one of figures may count log-ins by password. */
const PIN = /^\d{4,8}$/;
const FIGURE = /^\d+(?:[.,]\d+)+$|^[\d.,]+ ?%$|^[\d.,]+ (?:m?s|(?:sec|second|min|minute|hour|day|user)s?)$/;
const FIGURE_OR_COUNT = new RegExp(`${FIGURE.source}|^\\d+$`);
const RULE = /^:?-+:?$/;

export function passwordCells(text: string): Cell[] {
  if (!ANY_NAME.test(text)) return [];
  return tablesIn(text).flatMap((rows) => {
    const hasFigures = isColumnOfFigures(rows);
    let labels: (Cell | undefined)[] = [];
    return rows.flatMap((row, index) => {
      const [first, second] = row;
      // "Password | hunter2" names its row, unless it is a header like "Password | Owner".
      const namesRow = first && second && LABEL.test(first.value) && (index > 0 || /[^\p{L} ]/u.test(second.value));
      const isFigure = namesRow && hasFigures && /password/i.test(first.value) && FIGURE_OR_COUNT.test(second.value);
      // "Password | Host/IP" may be either, so it is read as both.
      if (namesRow && index === 0 && /^[\p{L} /()]+$/u.test(second.value)) labels = [first];
      if (namesRow) return holds(first, second) && !isFigure ? [second] : [];
      const named = row.map((cell) => (LABEL.test(cell.value) ? cell : undefined));
      if (labels.length > 0) return row.filter((cell, column) => holds(labels[column], cell));
      if (named.some(Boolean)) labels = named;
      return [];
    });
  });
}

function holds(label: Cell | undefined, { value }: Cell): boolean {
  if (!label || RULE.test(value)) return false;
  return LABEL.exec(label.value)?.groups?.pin ? PIN.test(value) : !FIGURE.test(value);
}

/** As in a table of pages and their views, where "Reset password" is one page. One other figure may be only a port. */
function isColumnOfFigures([, ...rows]: Cell[][]): boolean {
  const others = rows.filter(([first]) => first && !LABEL.test(first.value) && !RULE.test(first.value));
  return others.length > 1 && others.every(([, second]) => second && FIGURE_OR_COUNT.test(second.value));
}

/** Runs of lines that have one delimiter. */
function tablesIn(text: string): Cell[][][] {
  const tables: Cell[][][] = [];
  let delimiter: string | undefined;
  let start = 0;
  for (const line of text.split('\n')) {
    if (line.length > LONGEST_ROW) delimiter = undefined;
    else if (!delimiter || !line.includes(delimiter)) {
      delimiter = line.includes('|') ? '|' : DELIMITER.exec(line)?.[0];
      if (delimiter) tables.push([]);
    }
    if (delimiter) tables.at(-1)?.push(cellsOf(line, start, delimiter));
    start += line.length + 1;
  }
  return tables;
}

function cellsOf(line: string, offset: number, delimiter: string): Cell[] {
  const field = new RegExp(`(?<=^|[${delimiter}])(?:"[^"]*"(?=[${delimiter}]|\\s*$)|(?:\\\\.|[^${delimiter}])*)`, 'g');
  const cells = Array.from(line.matchAll(field), ({ 0: written, index }) => {
    const value = written.trim().replace(/^(\*\*|[`"])(.+)\1$/, '$2');
    return { value, start: offset + index + written.indexOf(value) };
  });
  return /^[\s>]*\|/.test(line) ? cells.slice(1) : cells;
}
