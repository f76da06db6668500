import type { DraftContent } from '../../../content/draft.ts';
import type { Evidence } from '../../../content/evidence.ts';
import { type Edit, parse, spanOf, splice, walk } from '../../../content/markdown.ts';
import { isLocal } from '../pictures/references.ts';

/**
 * Turns into plain text each relative link that a draft copied from a file of the evidence, such as a link to the next
 * chapter. The gate would pass it, since it is in the evidence, but in the published post it would lead nowhere.
 */
export function withoutFileLinks(content: DraftContent, evidence: Evidence[]): DraftContent {
  const files = evidence.filter(({ path }) => path);
  if (files.length === 0) return content;
  const isCopied = (url: string) =>
    !content.assets.some(({ name }) => name === url) && files.some(({ text }) => text.includes(url));
  const edits = relativeLinks(content.body).flatMap(({ url, markup }) => (isCopied(url) ? markup : []));
  return edits.length > 0 ? { ...content, body: splice(content.body, edits).trimEnd() } : content;
}

/** The links that start from the text's own folder. `markup` takes out all of a link but its words. */
export function relativeLinks(markdown: string): { url: string; markup: Edit[] }[] {
  if (!/\][(:]/.test(markdown)) return [];
  const nodes = [...walk(parse(markdown).tree)];
  const definitions = nodes.flatMap(({ node, start, end }) =>
    node.type === 'definition' ? { ...node, start, end } : [],
  );
  const cut = (start: number, end: number) => ({ start, end, text: '' });
  return nodes.flatMap(({ node, start, end }) => {
    if (node.type !== 'link' && node.type !== 'linkReference') return [];
    const definition = 'url' in node ? undefined : definitions.find((it) => it.identifier === node.identifier);
    const url = 'url' in node ? node.url : (definition?.url ?? '');
    if (!isLocal(url) || /^[/#?]/.test(url)) return [];
    const last = node.children.at(-1);
    const markup = last ? [cut(start, start + 1), cut(spanOf(last).end, end)] : [cut(start, end)];
    return { url, markup: definition ? [...markup, cut(definition.start, definition.end)] : markup };
  });
}
