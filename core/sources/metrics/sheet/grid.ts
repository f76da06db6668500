import { CsvError, parse } from 'csv-parse/sync';
import * as z from 'zod';
import { parseJson } from '../../../io/json.ts';

export interface Cell {
  text: string;
  /** `line 4`, `record 4` or `row 4 of "Pages"`. */
  place: string;
  /** The value of a number in JSON or a workbook, which no locale can change. */
  number?: number;
}
export type Row = Cell[];

/** What is wrong with a sheet, and the setting or edit that settles it. */
export class SheetError extends Error {
  readonly place: string | undefined;
  readonly fix: string | undefined;

  constructor(message: string, { place, fix }: { place?: string; fix?: string } = {}) {
    super(message);
    this.place = place;
    this.fix = fix;
  }
}

export type IsHeading = (row: Row) => boolean;

/** The rows of CSV, TSV or JSON. */
export function readGrid(text: string, isHeading: IsHeading): Row[] {
  const records = jsonRecords(text);
  if (records?.length === 0 || !text.trim()) return [];
  if (records) return jsonGrid(records);
  const { rows, fault } = delimitedGrid(text, likeliestDelimiter(text, isHeading));
  if (!fault && fromHeading(rows, isHeading).length > 0) return rows;
  if (/^[ \t]*[[{]/m.test(text))
    throw new SheetError('it is not valid JSON.', { fix: 'Look for a trailing comma, a comment, or text round it.' });
  if (fault) throw new SheetError(`${fault}.`);
  return rows;
}

export function noHeading(): SheetError {
  return new SheetError('no heading names a column of posts, such as post, url, path or page, beside its figures.', {
    fix: 'Say which column it is, as in columns: { "Its heading": post }.',
  });
}

const DELIMITERS = [',', ';', '\t', '|'];

/** The heading is looked for in this many rows. */
const OPENING_ROWS = 200;

/** The delimiter that gives the heading most columns. */
function likeliestDelimiter(text: string, isHeading: IsHeading): string {
  const widths = DELIMITERS.map(
    (delimiter) => fromHeading(delimitedGrid(text, delimiter, OPENING_ROWS).rows, isHeading)[0]?.length ?? 0,
  );
  return DELIMITERS[widths.indexOf(Math.max(...widths))] ?? ',';
}

/**
 * The rows from the heading on, without comments or empty rows. A title such as "Page,Last 28 days" can pass for a
 * heading, but the true one is wider and follows at once.
 */
export function fromHeading(grid: Row[], isHeading: IsHeading): Row[] {
  const filled = (row: Row = []) => row.filter(({ text }) => text).length;
  const rows = grid.filter((row) => filled(row) > 0);
  const start = rows.findIndex((row, index) => {
    const next = rows[index + 1] ?? [];
    return filled(row) > 1 && isHeading(row) && !(filled(next) > filled(row) && isHeading(next));
  });
  if (start < 0) return [];
  const [heading = [], ...body] = rows.slice(start);
  return [heading, ...body.filter(([first]) => !/^#( |-|$)/.test(first?.text ?? ''))];
}

interface Grid {
  rows: Row[];
  /** Why the text could not be read beyond those rows. */
  fault?: string;
}

function delimitedGrid(text: string, delimiter: string, mostRows?: number): Grid {
  const rows: Row[] = [];
  try {
    parse(text, {
      delimiter,
      to: mostRows,
      skip_empty_lines: true,
      relax_quotes: true,
      relax_column_count: true,
      ltrim: true,
      on_record(record, { lines }) {
        rows.push(record.map((cell) => ({ text: tidy(cell), place: `line ${lines}` })));
        return null;
      },
    });
    return { rows };
  } catch (error) {
    if (error instanceof CsvError) return { rows, fault: error.message };
    throw error;
  }
}

/** Spreadsheets keep a value as text with `="12"` or `'12`. */
function tidy(cell: string): string {
  const visible = cell.replaceAll(/[\u200b\u200e\u200f\ufeff]/g, '').trim();
  return visible.replace(/^="(.*)"$|^'(?=\d)/, '$1');
}

const Fields = z.record(z.string(), z.unknown());

/** A list, a list inside an object, one record a line, or records keyed by post. */
function jsonRecords(written: string): unknown[] | undefined {
  if (!/^\s*[[{]/.test(written)) return undefined;
  // Python writes a missing number as NaN.
  const text = written.replaceAll(/(?<=":\s?)NaN(?=\s*[,}])/g, 'null');
  const value = parseJson(text);
  if (Array.isArray(value)) return value;
  const fields = Fields.safeParse(value).data;
  if (!fields) {
    const lines = text.split('\n').flatMap((line) => (line.trim() ? [parseJson(line)] : []));
    return lines.includes(undefined) ? undefined : lines;
  }
  const lists = Object.values(fields).filter((field) => Array.isArray(field));
  const tables = lists.filter((list) => list.every((item) => typeof item === 'object'));
  const [longest] = tables.sort((a, b) => b.length - a.length);
  if (longest) return longest;
  const keyed = z.record(z.string(), Fields).safeParse(fields).data;
  return keyed ? Object.entries(keyed).map(([post, counts]) => ({ post, ...counts })) : [fields];
}

function jsonGrid(records: unknown[]): Row[] {
  const rowOf = (values: unknown[], place: string) => values.map((value) => jsonCell(value, place));
  if (records.every(Array.isArray)) return records.map((values, index) => rowOf(values, `record ${index + 1}`));
  const flat = records.map((record) => new Map(leaves(record)));
  const keys = [...new Set(flat.flatMap((fields) => [...fields.keys()]))];
  const body = flat.map((fields) => keys.map((key) => fields.get(key)));
  return [keys, ...body].map((values, index) => rowOf(values, `record ${index || 1}`));
}

/** Counts are often grouped in an object of their own. Other objects, an author say, are no part of the table. */
function leaves(record: unknown): [string, unknown][] {
  return Object.entries(Fields.safeParse(record).data ?? {}).flatMap(([key, value]) =>
    /counts|metrics|stats/i.test(key) && Fields.safeParse(value).success ? leaves(value) : [[key, value]],
  );
}

function jsonCell(value: unknown, place: string): Cell {
  if (typeof value === 'number') return { text: String(value), place, number: value };
  return { text: typeof value === 'string' ? value.trim() : '', place };
}
