import { oneLine } from '../../io/words.ts';
import { addressesIn } from '../links.ts';
import { type Extent, scanMarkup } from './markup.ts';
import { Table } from './table.ts';
import { TextBuilder } from './text-builder.ts';

interface Html extends Extent {
  title?: string;
  /** Where its relative addresses start. */
  base?: string;
  text: string;
  /** The text as 0.1.0 read it, with no images and with cells as they come. See `Item.formerly`. */
  formerText: string;
}

/** What a reader sees in `html`, as light Markdown: headings, lists, rows, code, images' words and links' addresses. */
export function readHtml(html: string, address?: string): Html {
  const full = read(html, address, marked, true);
  return { ...full, formerText: /<(img|t[dh])\b/i.test(html) ? read(html, address, marked).text : full.text };
}

/** The words in a fragment of HTML, with links as their labels alone. */
export function plainTextOf(html: string): string {
  return read(html, undefined, (_, text) => text).text;
}

function read(html: string, address: string | undefined, mark: typeof marked, inFull = false) {
  let builder = new TextBuilder();
  const tables: { rows: Table; around: TextBuilder; cell?: Record<string, string> }[] = [];
  const room = { characters: 10_000 + 8 * html.length };
  const resolve = addressesIn(html);
  const open: { name: string; position: number; href?: string }[] = [];
  const inside = { hidden: 0, pre: 0, rewritten: 0 };
  let base = address;
  let title: string | undefined;
  let inTitle = false;
  let cells = 0;

  /** A cell is read apart from what is around it, and is written when its row ends. Its end tag is optional. */
  function crossTablePart(name: string, attributes?: Record<string, string>): void {
    const table = tables.at(-1);
    if (!table) return;
    if (table.cell) table.rows.add(builder.toString(), table.cell);
    table.cell = isCell(name) ? attributes : undefined;
    builder = table.cell ? new TextBuilder() : table.around;
    if (isCell(name)) return;
    const row = table.rows.endRow();
    if (row) builder.verbatim(row);
    if (name !== 'tr') table.rows.endSection();
    if (name === 'table') tables.pop();
  }

  const extent = scanMarkup(
    html,
    {},
    {
      onopentag(name, attributes) {
        if (name === 'base') base = resolve(attributes.href, address) ?? base;
        inTitle = name === 'title' && title === undefined && !inside.hidden;
        if (inside.hidden || UNSEEN.has(name) || isHidden(attributes)) return void inside.hidden++;
        const href = name === 'a' && !attributes.href?.startsWith('#') ? resolve(attributes.href, base) : undefined;
        if (inFull && name === 'table') tables.push({ rows: new Table(room), around: builder });
        else if (TABLE_PARTS.has(name)) crossTablePart(name, attributes);
        open.push({ name, position: builder.position, href });
        if (inFull && name === 'img') builder.flow(described(attributes));
        if (REWRITTEN.has(name)) inside.rewritten++;
        if (name === 'pre') inside.pre++;
        if (name === 'br' && inside.pre) builder.verbatim('\n');
        else if (!inside.pre || name === 'pre') builder.separate(gapAround(name));
        if (name === 'li') builder.mark('- ');
        if (/^h[1-6]$/.test(name)) builder.mark(`${'#'.repeat(Number(name[1]))} `);
        if (name === 'tr') cells = 0;
        if (!tables.length && isCell(name) && cells++ > 0) builder.flow(' | ');
      },
      ontext(text) {
        if (inTitle) title = (title ?? '') + text;
        if (inside.hidden) return;
        if (inside.pre) builder.verbatim(text);
        else builder.flow(text);
      },
      onclosetag() {
        inTitle = false;
        if (inside.hidden) return void inside.hidden--;
        const { name = '', position = 0, href } = open.pop() ?? {};
        if (TABLE_PARTS.has(name)) crossTablePart(name);
        if (name === 'pre') inside.pre--;
        // Only the outer three levels are rewritten, since each level copies all the text inside it.
        if (REWRITTEN.has(name) && --inside.rewritten < 3 && !inside.pre)
          builder.rewrite(position, (text) => mark(name, text, href));
        if (/^(li|h[1-6])$/.test(name)) builder.mark('');
        if (!inside.pre) builder.separate(gapAround(name));
      },
    },
  );
  return { ...extent, title: oneLine(title ?? '') || undefined, base, text: builder.toString() };
}

const names = (list: string) => new Set(list.split(' '));

const UNSEEN = names('title script style template noscript svg iframe object canvas nav select textarea rt rp');
const REWRITTEN = names('a pre sup del s strike');
const TABLE_PARTS = names('table thead tbody tfoot tr td th');
const LINES = names('br li tr dt dd');
const BLOCKS = names(
  'p div h1 h2 h3 h4 h5 h6 ul ol dl table caption pre blockquote hr figure figcaption section article main header footer aside address details summary form center',
);

function isCell(name: string): boolean {
  return name === 'td' || name === 'th';
}

function gapAround(name: string): '' | '\n' | '\n\n' {
  if (BLOCKS.has(name)) return '\n\n';
  return LINES.has(name) ? '\n' : '';
}

/** An image's description and its tooltip. An emoji that is drawn as an image is that emoji. */
function described({ alt = '', title = '' }: Record<string, string>): string {
  const words = [...new Set([alt.trim(), title.trim()])].filter(Boolean).join(' — ');
  return /[\p{L}\p{N}]/u.test(words) ? ` (Image: ${words}) ` : words;
}

function isHidden({ hidden, style = '' }: Record<string, string>): boolean {
  return (hidden !== undefined && hidden !== 'until-found') || /display: *none/i.test(style);
}

/**
 * Adds Markdown around an element's text. Without it, a footnote or a power would join the figure before it, and a
 * struck-out price would read as current.
 */
function marked(name: string, text: string, href: string | undefined): string {
  if (name === 'pre') return `\`\`\`\n${text.replace(/^\n+/, '').trimEnd()}\n\`\`\``;
  if (name === 'sup') return /^[\d+−-]/.test(text) ? `^${text}` : text;
  if (name !== 'a') return `~~${text}~~`;
  if (!href || text === href) return text;
  return text.includes('\n') ? `${text} (${href})` : `[${text}](${href})`;
}
