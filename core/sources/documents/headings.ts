export interface Heading {
  level: number;
  title: string;
  /** Where its first line begins, and where the line after it does. */
  start: number;
  end: number;
}

/**
 * The headings of Markdown, outside code fences. A scan by lines, since a whole parse is about a hundred times
 * slower and a library is read again at every run.
 */
export function* headings(text: string): Generator<Heading, undefined> {
  let fence: string | undefined;
  let paragraph: { start: number; lines: number } | undefined;
  for (const { 0: line, index: start } of text.matchAll(/[^\n]*\n|[^\n]+/g)) {
    const end = start + line.length;
    const [, marks, rest = ''] = /^ {0,3}(`{3,}|~{3,}|#{1,6}(?=\s)|(?:=+|-{2,})(?=\s*$))(.*)/s.exec(line) ?? [];
    if (fence) {
      if (marks?.startsWith(fence) && !rest.trim()) fence = undefined;
    } else if (marks?.startsWith('~') || (marks?.startsWith('`') && !rest.includes('`'))) {
      fence = marks;
    } else if (marks?.startsWith('#')) {
      if (rest.trim()) yield { level: marks.length, title: tidy(rest), start, end };
    } else if (marks && /^[=-]/.test(marks) && paragraph?.lines === 1) {
      const title = tidy(text.slice(paragraph.start, start));
      yield { level: marks.startsWith('=') ? 1 : 2, title, start: paragraph.start, end };
    }
    const prose = !fence && !marks && line.trim();
    paragraph = prose ? { start: paragraph?.start ?? start, lines: (paragraph?.lines ?? 0) + 1 } : undefined;
  }
}

const LONGEST_TITLE = 200;

function tidy(title: string): string {
  const start = [...title.trim().slice(0, 2 * LONGEST_TITLE)].slice(0, LONGEST_TITLE).join('');
  return start.replace(/ (#+|\{#[^{}]*\})$/, '').trim();
}
