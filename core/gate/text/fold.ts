const FULL_WIDTH_SHIFT = 0xfee0;
const VARIANTS = /[\uff01-\uff5e\u00a0\u2000-\u200a\u202f\u3000‘’ʼ‐‑−〜⁄]/g;
const PLAIN: Record<string, string> = { '‘': "'", '’': "'", ʼ: "'", '‐': '-', '‑': '-', '−': '-', '〜': '~', '⁄': '/' };

/** Characters that a reader cannot see, and that would otherwise cut a word or a number in two. */
export const INVISIBLE = /[\u00ad\u200b\u200c\u2060\ufeff]/g;

/** One spelling for each width, space, hyphen and apostrophe. Offsets are kept. */
export function foldWidth(text: string): string {
  return text.replace(VARIANTS, (character) => {
    const code = character.charCodeAt(0);
    return code > 0xff00 ? String.fromCharCode(code - FULL_WIDTH_SHIFT) : (PLAIN[character] ?? ' ');
  });
}

/** JSON's escaped line breaks, which would otherwise join the word after them. Offsets are kept. */
export function withoutEscapes(text: string): string {
  return text.replace(/\\[nrt]/g, '  ');
}

const unaccented = new Map<string, string>();

/** Lower case, without the accents of Latin letters: the form in which vocabulary is written. Offsets are kept. */
export function foldCase(text: string): string {
  return text.replace(/[\u00c0-\u024f]/g, withoutAccent).toLowerCase();
}

function withoutAccent(letter: string): string {
  const bare = unaccented.get(letter) ?? letter.normalize('NFD').charAt(0);
  unaccented.set(letter, bare);
  return bare;
}

/** What is left to compare of a quotation when white space, commas, quotation marks, emphasis, case and width are set aside. */
export function wording(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?:[\s"'`´‘’‚“”„«»‹›「」『』*_\\、\u00ad\u200b\u200c\u2060]|,(?!\d))+/g, '')
    .replace(/[‐-―−]/g, '-');
}

/** On one line, and short enough for a message. */
export function excerpt(text: string, limit = 160): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > limit ? `${line.slice(0, limit).replace(/[\ud800-\udbff]$/, '')}…` : line;
}
