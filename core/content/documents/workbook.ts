import { convertBinary, type Workbook as Parsed } from '@borgar/xlsx-convert';
import { format, getFormatInfo } from 'numfmt';
import { oneLine } from '../../io/words.ts';
import type { Sheet, SheetCell, Workbook } from './document.ts';
import { type Members, zipped } from './zip.ts';

type ParsedSheet = Parsed['sheets'][number];
type ParsedCell = ParsedSheet['cells'][string];

/** The values that Excel last saved. No formula is worked out. */
export async function readWorkbook(members: Members): Promise<Workbook> {
  const book = await convertBinary(zipped(members), 'workbook.xlsx', { skipStyledEmptyCells: true });
  const visible = book.sheets.filter(({ hidden }) => !hidden);
  const unsaved = unsavedFormulas(visible, book);
  for (const { cell } of unsaved) cell.v = UNSAVED;
  const omission =
    unsaved[0] && `formulas such as ${unsaved[0].place} have no saved value. Open it in a spreadsheet and save it`;
  return { kind: 'workbook', sheets: visible.map((sheet) => readSheet(sheet, book)), omission };
}

/** In place of a value, so that the cell passes for neither a blank nor a figure. */
const UNSAVED = '(a formula with no saved value)';

/** A program that writes a formula leaves out its value, or else writes 0 for every one and asks Excel to work them out. */
function unsavedFormulas(sheets: ParsedSheet[], book: Parsed): { place: string; cell: ParsedCell }[] {
  const formulas = sheets.flatMap(({ name, cells }) =>
    Object.entries(cells).flatMap(([address, cell]) =>
      cell.f === undefined ? [] : { place: `${name}!${address}`, cell },
    ),
  );
  const areZeros = book.calculationProperties?.fullCalcOnLoad && formulas.every(({ cell }) => !cell.v);
  return formulas.filter(({ cell }) => areZeros || cell.v === undefined);
}

function readSheet(sheet: ParsedSheet, book: Parsed): Sheet {
  const [hiddenRows, hiddenColumns] = [hiddenIn(sheet.rows), hiddenIn(sheet.columns)];
  const grid = new Map<number, Map<number, SheetCell>>();
  for (const [address, cell] of Object.entries(sheet.cells)) {
    const { row, column } = placeOf(address);
    const shown = show(cell, book);
    if (!shown.text && shown.number === undefined) continue;
    const isHidden = hiddenRows(row) || hiddenColumns(column);
    grid.set(row, (grid.get(row) ?? new Map()).set(column, isHidden ? { ...shown, isHidden } : shown));
  }
  // A label that is merged down several rows belongs to each. A figure would then count several times.
  for (const range of sheet.merges ?? []) {
    const [from, to] = range.split(':').map(placeOf);
    const label = from && grid.get(from.row)?.get(from.column);
    if (!from || !to || !label || label.number !== undefined) continue;
    for (let row = from.row + 1; row <= to.row; row++)
      grid.get(row)?.set(from.column, { ...label, isHidden: hiddenRows(row) || hiddenColumns(from.column) });
  }
  const columns = ascending(new Set([...grid.values()].flatMap((cells) => [...cells.keys()])));
  const rows = ascending(grid.keys()).map((number) => ({
    number,
    cells: columns.map((column) => grid.get(number)?.get(column) ?? { text: '', isHidden: hiddenColumns(column) }),
  }));
  return { name: sheet.name, rows };
}

const ascending = (numbers: Iterable<number>) => [...numbers].sort((a, b) => a - b);

function hiddenIn(sizes: ParsedSheet['rows'] = []): (index: number) => boolean {
  const hidden = new Set<number>();
  for (const { start, end, size } of sizes)
    for (let index = start; size === 0 && index <= end; index++) hidden.add(index);
  return (index) => hidden.has(index);
}

/** `AB12` is column 28 of row 12. */
function placeOf(address: string): { row: number; column: number } {
  const letters = address.replace(/\d+$/, '');
  const column = [...letters].reduce((sum, letter) => sum * 26 + Number.parseInt(letter, 36) - 9, 0);
  return { row: Number(address.slice(letters.length)), column };
}

/** Between the first days of Excel's two calendars. */
const DAYS_TO_1904 = 1462;

function show({ v: value, s: style = 0 }: ParsedCell, book: Parsed): SheetCell {
  if (typeof value === 'boolean') return { text: value ? 'TRUE' : 'FALSE' };
  if (typeof value !== 'number') return { text: oneLine(value ?? '') };
  const pattern = book.styles?.[style]?.numberFormat ?? 'General';
  const { type } = getFormatInfo(pattern);
  if (type === 'date' || type === 'datetime') {
    // Excel shows 3/2/26 or 2/3/26 by the reader's country, which the file does not hold.
    const day = value + (book.calculationProperties?.epoch === 1904 ? DAYS_TO_1904 : 0);
    return { text: format(Number.isInteger(day) ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm', day) };
  }
  // Excel keeps 15 digits, and "General" shows fewer only for want of room.
  const number = Number(value.toPrecision(15));
  const text = type === 'general' ? String(number) : format(pattern, number, { throws: false, nbsp: false }).trim();
  return type === 'time' ? { text } : { text, number };
}
