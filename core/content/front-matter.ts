import { parse as parseToml } from 'smol-toml';
import { parseDocument } from 'yaml';
import * as z from 'zod';
import type { Span } from './markdown.ts';

/** A file cut at the end of its YAML front matter, for a caller that parses the YAML as a whole. */
export interface Document {
  /** `undefined` if there is no front matter, or if it is never closed. */
  yaml: string | undefined;
  /** The line of the file on which the YAML starts, counting from 1. */
  yamlLine: number;
  body: string;
  bodyLine: number;
  /** The front matter opens on the line before `yamlLine`, and nothing closes it. `body` is then the whole text. */
  unclosed?: true;
}

export function splitFrontMatter(text: string): Document {
  const block = findBlock(text);
  if (block?.format !== 'yaml') return { yaml: undefined, yamlLine: 1, body: text, bodyLine: 1 };
  const lineAt = (offset: number) => text.slice(0, offset).split('\n').length;
  const yamlLine = lineAt(block.start);
  if (!block.closing) return { yaml: undefined, yamlLine, body: text, bodyLine: 1, unclosed: true };
  const { start, end } = block.closing;
  return { yaml: text.slice(block.start, start), yamlLine, body: text.slice(end), bodyLine: lineAt(start) + 1 };
}

/** The YAML or TOML front matter of anybody's Markdown: a note, an article, or a post that a site already has. */
export interface FrontMatter {
  entries: Entry[];
  /** The offset at which the body starts. */
  end: number;
  /** The text under the first of these keys that has any. */
  text(...keys: string[]): string | undefined;
}

/** One key and its value, whose place in the file is the span. Each is parsed alone, so a mistake spoils no other. */
interface Entry extends Span {
  /** In lower case. Empty for a comment or the heading of a TOML table. */
  key: string;
  /** The key and the value as they stand in the file. */
  written: string;
  /** Without its quotes. Nothing if it is empty, or a list or a map of several lines. */
  text(): string | undefined;
  /** Its items, if it is a list of texts. */
  list(): string[] | undefined;
  /** The text under `key`, if it is a map. */
  inner(key: string): string | undefined;
}

/** Nothing if the text has none. Prose between two horizontal rules is not front matter. */
export function readFrontMatter(text: string): FrontMatter | undefined {
  const block = findBlock(text);
  if (!block?.closing) return undefined;
  const content = text.slice(block.start, block.closing.start);
  if (content.trim() && !OPENS_WITH_KEY.test(content)) return undefined;
  const entries = entriesIn(content, block);
  const under = (key: string) => entries.find((entry) => entry.key === key)?.text();
  return { entries, end: block.closing.end, text: (...keys) => keys.map(under).find(Boolean) };
}

export function withoutFrontMatter(text: string): string {
  return text.slice(readFrontMatter(text)?.end);
}

/** Whether the text opens as front matter does, and nothing closes it. */
export function hasUnclosedFrontMatter(text: string): boolean {
  const block = findBlock(text);
  return block !== undefined && !block.closing && KEY.test(text.slice(block.start));
}

interface Block {
  format: 'yaml' | 'toml';
  /** Where its content starts. */
  start: number;
  /** The line that ends it, with its line end. */
  closing?: Span;
}

const OPENING = /^(\s*)(-{3,}(?:ya?ml)?|\+{3})[^\S\r\n]*(?:\r\n?|\n|$)/;
const KEY = /^ *["']?([\p{L}\w-]+(?:\.\w+(?= *=))?)["']? *[:=：][^\S\r\n]*/u;
/** After any comments and TOML table headings. A key may have spaces and dots. */
const OPENS_WITH_KEY = /^\s*(?:(?:#.*|\[[\w.[\]-]+\] *)[\r\n]\s*)*["']?[\p{L}\w$@-][\p{L}\w .-]{0,40}["']? *[:=：]/u;

function findBlock(text: string): Block | undefined {
  const [opening, space = '', marker] = OPENING.exec(text) ?? [];
  if (opening === undefined) return undefined;
  const format = marker === '+++' ? 'toml' : 'yaml';
  // Dashes that are indented further than the opening ones are inside a block string.
  const indent = space.length - space.replace(/(?<! ) +$/, '').length;
  const closer = format === 'toml' ? String.raw`\+{3}` : String.raw`-{3,}|\.{3}`;
  const pattern = new RegExp(String.raw`(?<=[\r\n])(?: {${indent}})?(?:${closer})[^\S\r\n]*(?:\r\n?|\n|$)`, 'g');
  pattern.lastIndex = opening.length;
  const found = pattern.exec(text);
  return { format, start: opening.length, closing: found ? { start: found.index, end: pattern.lastIndex } : undefined };
}

/** What starts an entry at the margin. A YAML list's dashes and the lines of a TOML string stand there too, and do not. */
const ENTRY_START = { yaml: String.raw`[^\s\]-]`, toml: String.raw`[\w"'.-]+ *=|[[#]` };

function entriesIn(content: string, { format, start: offset }: Block): Entry[] {
  const margin = /^( *)\S/m.exec(content)?.[1] ?? '';
  let next = offset;
  return content.split(new RegExp(`(?<=[\\r\\n])(?=${margin}(?:${ENTRY_START[format]}))`)).map((lines) => {
    const [label = '', key = ''] = KEY.exec(lines) ?? [];
    const value = lines.slice(label.length).trimEnd();
    const start = next + label.length;
    next += lines.length;
    const unindented = value.replaceAll(new RegExp(`(?:\\r\\n?|\\n)(?:${margin})?`, 'g'), '\n');
    const parsed = () => (format === 'toml' ? tomlValue(unindented) : yamlValue(unindented));
    return {
      key: key.toLowerCase(),
      written: lines.replace(/\r?\n$/, ''),
      start,
      end: start + value.length,
      text: () => textOf(parsed(), unindented),
      list: () => z.array(z.string()).safeParse(parsed()).data,
      inner: (name) => z.object({ [name]: z.string() }).safeParse(parsed()).data?.[name],
    };
  });
}

/** `title: Queues: a retrospective` and `title: [Part 2] Queues` do not parse, but it is plain what they mean. */
function textOf(parsed: unknown, written: string): string | undefined {
  if (typeof parsed === 'string') return parsed.trim() || undefined;
  return written.includes('\n') ? undefined : written.trim();
}

/** Every scalar stays text, so that version 1.10 is not the number 1.1. */
function yamlValue(written: string): unknown {
  if (/^(~|null|# .*)?$/.test(written)) return '';
  // To YAML these are a comment and an alias, but here they are `#1 tip` or `*Really* fast`.
  if (/^(#\S|\*)/.test(written)) return undefined;
  // Most values are simple, and a site's first reading meets tens of thousands.
  const [, plain, quoted] = /^(?:([\p{L}\p{N}][^\n\t#:]*(?::\d[^\n\t#:]*)*)|"([^\n"\\]*)")$/u.exec(written) ?? [];
  if (plain ?? quoted) return plain ?? quoted;
  const document = parseDocument(`value: ${written.replaceAll(/^\t+/gm, '  ')}`, { schema: 'failsafe' });
  return attempt(() => (document.errors.length > 0 ? undefined : document.toJS().value));
}

/** Numbers, dates and booleans stay as they were written, like YAML's. */
function tomlValue(written: string): unknown {
  const quoted = /^["'[{]/.test(written) ? attempt(() => parseToml(`value = ${written}`).value) : undefined;
  return quoted ?? yamlValue(written);
}

function attempt(parse: () => unknown): unknown {
  try {
    return parse();
  } catch {
    return undefined;
  }
}
