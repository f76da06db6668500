import type { Block } from './text/markdown.ts';
import { type Page, readPage } from './text/page.ts';
import { sentencesOf } from './text/sentence-breaks.ts';
import type { Span } from './text/span.ts';

export interface Sentence extends Span {
  text: string;
}

/**
 * Everything that a reader sees, title first, as the Reviewer is asked about it. A title, a heading, a table row and a
 * code block are one sentence each. The same rules serve every language.
 */
export function splitSentences(text: string, bodyStart = 0): Sentence[] {
  const page = readPage(text, bodyStart);
  return page.blocks.flatMap((block) => {
    const isFramed = block.kind === 'row' || block.kind === 'code';
    const starts = divide(page, block).map((span) => (isFramed ? block.origin.start : openingOf(page, span)));
    return starts.map((start, index) => {
      const words = text.slice(start, starts[index + 1] ?? block.origin.end).trimEnd();
      return { start, end: start + words.length, text: words };
    });
  });
}

function divide({ visible }: Page, block: Block): Span[] {
  const says = ({ start, end }: Span) => /[\p{L}\p{N}]/u.test(visible.slice(start, end));
  if (block.kind === 'title') return [block];
  const isRunningText = block.kind === 'paragraph' || block.kind === 'quotation' || block.kind === 'summary';
  return (isRunningText ? sentencesOf(visible, block) : [block]).filter(says);
}

/** Where a sentence begins in the source, with the markup that opens it. */
function openingOf(page: Page, sentence: Span): number {
  const { start } = page.locate(sentence);
  const before = page.source.slice(Math.max(0, start - 8), start);
  return start - (/(?:!?\[|[*_~`<\\])*$/.exec(before)?.[0].length ?? 0);
}
