// What an author keeps from readers: a comment or a hidden element in Markdown, or a whole file that is marked private.
import { readFrontMatter } from './front-matter.ts';
import { hiddenElements, mayHideElements } from './hidden-elements.ts';
import { type Edit, splice } from './markdown.ts';
import { codeLines } from './outline.ts';

/** How each kind of comment opens and closes: HTML's, Obsidian's, MDX's and Liquid's. */
const COMMENTS: [opening: RegExp, closing: RegExp][] = [
  [/<!(?=--)/, /-->/g],
  // The "%%" of "50%% done" is a percent sign in a format string.
  [/(?<!\d)%%|%%(?=\p{L})/u, /%%/g],
  [/\{\/\*/, /\*\/\}/g],
  [/\{%-? *comment *-?%\}/, /\{%-? *endcomment *-?%\}/g],
  // A link definition that nothing uses: `[//]: # (a comment)`.
  [/^ {0,3}\[[^\]\n]{1,20}\]: *(?:#|<>) +(?=["'(])/, /$/gm],
];

const OPENINGS = COMMENTS.map(([{ source }]) => `(${source})`).join('|');
export const ESCAPE_OR_CODE = /\\.|(?<!`)(?<ticks>`{1,9})(?!`)(?:[^\n]|\n(?!\s*\n)){1,2000}?(?<!`)\k<ticks>(?!`)/;

/**
 * Markdown without its comments and hidden elements. In code they are text. One that is never closed hides all that
 * follows if it begins a line, as it does for its author, and `unclosed` is then its opening.
 */
export function readVisible(markdown: string): { text: string; cuts: Edit[]; unclosed?: string } {
  const hasElements = mayHideElements(markdown);
  if (!hasElements && !new RegExp(OPENINGS, 'mu').test(markdown)) return { text: markdown, cuts: [] };
  const scanner = new RegExp(`${OPENINGS}|${ESCAPE_OR_CODE.source}|<`, 'gmu');
  const prose = withBlankCode(markdown);
  const elements = hasElements ? hiddenElements(prose, ESCAPE_OR_CODE) : undefined;
  const cuts: Edit[] = [];
  const neverClosed = new Set<RegExp>();
  const endOfComment = (closing: RegExp) => {
    closing.lastIndex = scanner.lastIndex;
    if (!neverClosed.has(closing) && closing.test(markdown)) return closing.lastIndex;
    neverClosed.add(closing);
    return undefined;
  };
  for (let match = scanner.exec(prose); match; match = scanner.exec(prose)) {
    const { index: start } = match;
    const closing = COMMENTS[match.slice(1).findIndex(Boolean)]?.[1];
    if (!closing && !elements?.has(start)) continue;
    const end = closing ? endOfComment(closing) : elements?.get(start);
    const beginsLine = /(?:^|\n) {0,3}$/.test(markdown.slice(Math.max(0, start - 5), start));
    if (end !== undefined) {
      scanner.lastIndex = end;
      // One that fills its lines takes their line end along, so that a table or a list stays in one piece.
      const fillsLine = markdown[end] === '\n' && (start === 0 || markdown[start - 1] === '\n');
      cuts.push({ start, end: end + Number(fillsLine), text: '' });
    } else if (beginsLine) {
      const unclosed = markdown.slice(start, start + 40).split('\n', 1)[0];
      cuts.push({ start, end: markdown.length, text: '' });
      return { text: splice(markdown, cuts), cuts, unclosed };
    }
  }
  return { text: splice(markdown, cuts), cuts };
}

export function withoutHidden(markdown: string): string {
  const { text } = readVisible(markdown);
  return text === markdown ? text : text.replace(/^\s*\n/, '').trimEnd();
}

/** Offsets are kept. */
export function withBlankCode(markdown: string): string {
  const code = codeLines(markdown);
  return markdown
    .split('\n')
    .map((line, index) => (code.has(index) ? ' '.repeat(line.length) : line))
    .join('\n');
}

const YES = /^(?:true|yes|on|1)$/i;
const NO = /^(?:false|no|off|0)$/i;

/** The entries of front matter by which site generators and note apps keep a file from readers. */
const MARKS: [key: RegExp, value: RegExp][] = [
  [/^(?:private|draft|confidential|secret)$/, YES],
  [/^(?:(?:dg-)?publish|published|public|share)$/, NO],
  [/^(?:visibility|status|access)$/, /^(?:private|confidential|internal)$/i],
  [/^tags$/, /^#?(?:private|confidential)$/i],
];

/** Obsidian's tag, where only other tags follow it on its line. In "a #private field" it is a word. */
const TAG_IN_TEXT = /(?<!\S)#(?:private|confidential)(?=(?: +#[\w/-]+)* *\r?$)/im;

/** The entry or the tag that marks a file as not for readers, such as `private: true`. */
export function privateMark(markdown: string): string | undefined {
  for (const { key, text, list } of readFrontMatter(markdown)?.entries ?? []) {
    const pattern = MARKS.find(([name]) => name.test(key))?.[1];
    const value = pattern && (list() ?? text()?.split(/, */))?.find((it) => pattern.test(it));
    if (value) return `${key}: ${value}`;
  }
  const tag = TAG_IN_TEXT.test(markdown) && TAG_IN_TEXT.exec(withBlankCode(markdown))?.[0];
  return tag || undefined;
}
