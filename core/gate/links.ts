import { readPage } from './text/page.ts';

/**
 * The links and images of a draft, in order: inline, by reference, in angle brackets or bare, but not in code.
 * An address is as written, so it may be relative, a `#fragment` or a `mailto:`.
 */
export function linksIn(text: string, bodyStart = 0): { url: string; start: number; end: number; image: boolean }[] {
  return readPage(text, bodyStart).links.map(({ url, start, end, image }) => ({ url, start, end, image }));
}
