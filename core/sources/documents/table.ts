import { parse } from 'csv-parse/sync';
import { oneLine } from '../../io/words.ts';

export interface Table {
  /** The first lines of `text`, down to the one that names the columns. */
  header: string;
  text: string;
}

/**
 * A CSV or TSV file with a row on each line and bars between the cells, whatever it was saved with. Left between
 * commas, the cells 12 and 345 would read as one figure. Gives nothing if the text is no table.
 */
export function readTable(saved: string): Table | undefined {
  const [declaration = '', declared] = /^"?sep=(.)"?\n/i.exec(saved) ?? [];
  const content = saved.slice(declaration.length);
  return tableOf(records(content, declared ?? likeliestDelimiter(content)));
}

/** Gives nothing if every cell is blank. */
export function tableOf(cells: string[][]): Table | undefined {
  const rows = cells.filter((row) => row.some(Boolean));
  if (rows.length === 0) return undefined;
  // Titles and notes above the header fill fewer cells than the rows below it.
  const widths = rows.slice(0, SAMPLE_ROWS).map((row) => row.filter(Boolean).length);
  const usual = median(widths);
  const headerRows = widths.findIndex((width) => width >= Math.min(usual, Math.max(2, usual - 1))) + 1;
  const lines = rows.map((row) => row.slice(0, row.findLastIndex(Boolean) + 1).join(' | '));
  return { header: `${lines.slice(0, headerRows).join('\n')}\n`, text: lines.join('\n') };
}

const SAMPLE_ROWS = 50;

/**
 * The delimiter that gives most rows the same number of cells. The comma loses a tie, since it also occurs inside
 * figures.
 */
function likeliestDelimiter(content: string): string {
  // If commas occur only between digits, they are decimal marks in a single column.
  const commas = /\D,|,\D/.test(content) ? [','] : [];
  const scored = ['\t', ';', '|', ...commas].map((delimiter) => {
    const widths = records(content, delimiter, SAMPLE_ROWS).map((row) => row.length);
    const usual = median(widths);
    return { delimiter, score: usual > 1 ? widths.filter((width) => width === usual).length / widths.length : 0 };
  });
  const [best] = scored.sort((a, b) => b.score - a.score);
  // With one column there is no delimiter, and a comma belongs to its cell.
  return best?.score ? best.delimiter : '\t';
}

function records(content: string, delimiter: string, to?: number): string[][] {
  try {
    return parse(content, {
      delimiter,
      to,
      relax_quotes: true,
      relax_column_count: true,
      skip_empty_lines: true,
      ltrim: true,
    })
      .map((row) => row.map(oneLine))
      .filter((row) => row.some(Boolean));
  } catch {
    return [];
  }
}

function median(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)] ?? 0;
}
