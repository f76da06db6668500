import { readdirSync, readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';

export const MANUAL = readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));

/** The parts of a Markdown page that a test can hold to the program. */
export function readPage(file: string) {
  const tokens = new MarkdownIt({ html: true }).parse(readFileSync(file, 'utf8'), {});
  const inline = tokens.flatMap(({ children }) => children ?? []);
  const headings = tokens.filter((_, index) => tokens[index - 1]?.type === 'heading_open');
  return {
    file,
    blocks: tokens
      .filter(({ type }) => type === 'fence')
      .map(({ info: kind, content: source, map }) => ({ where: `${file}:${(map?.[0] ?? 0) + 1}`, kind, source })),
    /** Code within a sentence. */
    spans: inline.filter(({ type }) => type === 'code_inline').map(({ content }) => content),
    links: inline.flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? []).map(String),
    /** As GitHub makes them from the headings. */
    anchors: headings.map(({ content }) =>
      content
        .toLowerCase()
        .replaceAll(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    ),
  };
}
