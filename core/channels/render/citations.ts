import type { Nodes } from 'mdast';
import { CITATIONS, labelsIn } from '../../content/citations.ts';
import { type Edit, followsAddress, type ParsedMarkdown, rewrite, walk } from '../../content/markdown.ts';
import type { Outgoing } from '../channel.ts';
import { destination } from './links.ts';

const PARAGRAPHS: Nodes['type'][] = ['paragraph', 'heading', 'tableRow'];

/**
 * Turns citations into links numbered by address in order of appearance, and drops those that have no address.
 * A source is linked once in a paragraph.
 */
export function resolveCitations(source: ParsedMarkdown, evidence: Outgoing['citations']): ParsedMarkdown {
  const numbers = new Map<string, number>();
  return rewrite(rewrite(source, bareLabels), ({ text, tree }) => {
    const nodes = [...walk(tree)];
    const defined = new Set(nodes.flatMap(({ node }) => (node.type === 'definition' ? [node.identifier] : [])));
    const link = (url: string) => {
      const number = numbers.get(url) ?? numbers.size + 1;
      numbers.set(url, number);
      return `[${defined.has(`${number}`) ? `\\[${number}\\]` : `[${number}]`}](${destination(url)})`;
    };
    let linkedHere = new Set<string>();
    return nodes.flatMap(({ node, start, end, inLink }) => {
      if (PARAGRAPHS.includes(node.type)) linkedHere = new Set(linksIn(node));
      if (node.type !== 'text' && node.type !== 'image') return [];
      const linked = node.type === 'text' && !inLink;
      return Array.from(text.slice(start, end).matchAll(CITATIONS), ({ 0: run, index }) => {
        const urls = linked ? labelsIn(run).flatMap((label) => evidence[label]?.url ?? []) : [];
        const fresh = [...new Set(urls)].filter((url) => /^https?:\/\//i.test(url) && !linkedHere.has(url));
        for (const url of fresh) linkedHere.add(url);
        const links = fresh.map(link);
        return replacement(text, start + index, run, links.join(''));
      });
    });
  });
}

function linksIn(node: Nodes): string[] {
  if (node.type === 'link') return [node.url];
  return 'children' in node ? node.children.flatMap(linksIn) : [];
}

function replacement(text: string, start: number, run: string, links: string): Edit {
  const end = start + run.length;
  const space = run.slice(0, run.length - run.trimStart().length);
  if (links) {
    // After `!` a link would be an image, and after a bare address it would be part of that address.
    const apart = /[!\\@]/.test(text.charAt(start - 1)) || followsAddress(text, start);
    return { start, end, text: (space || (apart ? ' ' : '')) + links };
  }
  if (start === 0 || text[start - 1] === '\n') {
    // A line left empty would split its paragraph.
    return { start, end: /[ \n]/.test(text.charAt(end)) ? end + 1 : end, text: '' };
  }
  if (wouldJoin(text.slice(Math.max(0, start - 8), start), text.slice(end, end + 8))) return { start, end, text: ' ' };
  return { start, end, text: /\w/.test(text.charAt(end)) ? space : '' };
}

/** The gate read `5.[E1]12` as two numbers, and without its citation it would be one. */
function wouldJoin(before: string, after: string): boolean {
  const seam = `${before}\0${after}`.normalize('NFKC').replaceAll(/[*_~`\\]/g, '');
  return /(?:\d[.,]?|-)\0[.,]?\d|\0-\d|\d\0[%a-z万億]/i.test(seam);
}

/** A label that the draft made into a link or gave a definition is a citation all the same. */
function bareLabels({ text, tree }: ParsedMarkdown): Edit[] {
  return [...walk(tree)].flatMap(({ node, start, end }) => {
    const label = labelOf(node);
    if (!/^E[1-9]\d{0,4}$/.test(label)) return [];
    if (node.type !== 'link') return [{ start, end, text: '' }];
    // `[E1](注)` is a citation and an aside.
    return [{ start, end, text: /[/.#]/.test(node.url) ? `[${label}]` : `[${label}] (${aside(text, start, end)}` }];
  });
}

function aside(text: string, start: number, end: number): string {
  return text.slice(text.indexOf('](', start) + 2, end);
}

function labelOf(node: Nodes): string {
  if (node.type === 'definition' || node.type === 'footnoteDefinition') return node.label ?? '';
  if (node.type !== 'link' || node.children.length !== 1) return '';
  return node.children[0]?.type === 'text' ? node.children[0].value.replace(/^\[(.*)\]$/, '$1') : '';
}
