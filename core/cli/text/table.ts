import stringWidth from 'string-width';
import { paint } from './style.ts';

/** Columns aligned by their width on a terminal, so that Japanese and colours line up too. */
export function table(
  headings: string[] | undefined,
  rows: string[][],
  { right = [] }: { right?: number[] } = {},
): string {
  const all = [...(headings ? [headings.map((heading) => paint('dim', heading))] : []), ...rows].map((row) =>
    row.map((cell) => cell.replaceAll(/[\n\t]+/g, ' ')),
  );
  const widths: number[] = [];
  for (const row of all)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell));
  const padded = (cell: string, column: number) => {
    const gap = ' '.repeat((widths[column] ?? 0) - stringWidth(cell));
    return right.includes(column) ? gap + cell : cell + gap;
  };
  return all.map((row) => row.map(padded).join('  ').trimEnd()).join('\n');
}
