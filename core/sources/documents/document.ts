import { basename, extname } from 'node:path';
import { Failure } from '../../io/failure.ts';
import { decodeText } from '../../io/text.ts';
import type { Item } from '../source.ts';
import { readNote } from './note.ts';
import { splitItem, splitTable } from './split.ts';

/** The items in the file at `path`, which is relative to the workspace. An empty file has none. */
export async function documentItems(path: string, bytes: Uint8Array): Promise<Item[]> {
  const text = await plainText(bytes);
  if (text === undefined) throw new Failure('rejected', 'it is not a text file');
  if (!text) return [];
  const file = { key: path, path, title: basename(path, extname(path)), text };
  if (/\.[ct]sv$/i.test(path)) {
    const table = (await import('./table.ts')).readTable(text);
    return table ? splitTable({ ...file, text: table.text }, table.header) : splitItem(file);
  }
  if (/\.html?$/i.test(path)) {
    const page = (await import('../web/html.ts')).readHtml(text);
    return page.text ? splitItem({ ...file, title: page.title ?? file.title, text: page.text }) : [];
  }
  if (!/^(\.(md|mdx|markdown|txt|text))?$/i.test(extname(path))) return splitItem(file);
  const note = readNote(text);
  return note.text ? splitItem({ ...file, ...note, title: note.title ?? file.title }) : [];
}

/** The text in `bytes` without the blank lines around it, or nothing if they are not text. */
export async function plainText(bytes: Uint8Array, charset?: string): Promise<string | undefined> {
  const decoded = await decodeText(bytes, charset);
  const start = decoded.slice(0, 8192);
  const controls = start.match(/[^\P{Cc}\t\n\f\v]/gu)?.length ?? 0;
  if (start.startsWith('%PDF-') || controls > Math.max(2, start.length / 100)) return undefined;
  return decoded.slice(decoded.lastIndexOf('\n', decoded.search(/\S/)) + 1).trimEnd();
}
