import { isMap, isScalar, parseDocument } from 'yaml';
import type { Span } from './span.ts';

interface FrontMatter {
  end: number;
  /** The fields that a site shows, title first. */
  shown: (Span & { key: string; value: string })[];
}

const OPENING = /^\ufeff?\s*---[ \t]*\r?\n/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/m;
const SHOWN_KEYS = ['title', 'description', 'summary'];

/** Prose between two rules is not front matter: only a YAML mapping is. */
export function readFrontMatter(text: string): FrontMatter | undefined {
  const start = OPENING.exec(text)?.[0].length;
  const closing = start === undefined ? null : CLOSING.exec(text.slice(start));
  if (start === undefined || !closing) return undefined;
  const { contents, errors } = parseDocument(text.slice(start, start + closing.index), { uniqueKeys: false });
  if (errors.length > 0 || !isMap(contents)) return undefined;
  const shown = SHOWN_KEYS.flatMap((key) => {
    const node: unknown = contents.get(key, true);
    if (!isScalar(node) || !node.range || !node.source) return [];
    return [{ key, value: node.source.trim(), start: start + node.range[0], end: start + node.range[1] }];
  });
  return { end: start + closing.index + closing[0].length, shown };
}
