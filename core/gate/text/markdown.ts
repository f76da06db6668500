import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import type { Span } from './span.ts';
import type { Transcript } from './transcript.ts';

/** A title, a paragraph or the like, as a span of the transcript. It is the scope of a citation. */
export interface Block extends Span {
  kind: 'title' | 'summary' | 'heading' | 'paragraph' | 'quotation' | 'row' | 'code';
  /** Where it is in the source, markup included. */
  origin: Span;
}

/** A link or an image, as a span of the source. */
export interface Link extends Span {
  url: string;
  image: boolean;
  /** Its words in the transcript, unless it is a bare address. */
  label?: Span;
}

export interface Structure {
  blocks: Block[];
  links: Link[];
  /** Inline code and HTML tags, in the transcript: shown to the reader, but not as prose. */
  literals: Span[];
  /** How many items each list has, how many rows each table, and how many headings each level. */
  counts: Set<number>;
}

// The transforms only link more bare addresses, and lose their offsets in doing so.
const GFM = {
  extensions: [gfm()],
  mdastExtensions: gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
};
const HTML_TAG = /<\/?[a-z][^<>]{0,500}>/gi;

/** Writes what a reader sees of the Markdown that begins at `offset`, and returns its structure. */
export function transcribeMarkdown(source: string, offset: number, transcript: Transcript): Structure {
  const structure: Structure = { blocks: [], links: [], literals: [], counts: new Set() };
  const root = fromMarkdown(source.slice(offset), GFM);
  const definitions = definitionsIn(root);
  visit(root, false);
  const depths = root.children.flatMap((node) => (node.type === 'heading' ? [node.depth] : []));
  for (const level of new Set(depths)) structure.counts.add(depths.filter((depth) => depth === level).length);
  return structure;

  function visit(node: Nodes, quoted: boolean): void {
    const origin = {
      start: offset + (node.position?.start.offset ?? 0),
      end: offset + (node.position?.end.offset ?? 0),
    };
    const start = transcript.length;
    const children = 'children' in node ? node.children : [];
    const descend = () => {
      for (const child of children) visit(child, quoted || node.type === 'blockquote');
    };
    const close = (kind: Block['kind']) => {
      structure.blocks.push({ kind, start, end: transcript.length, origin });
      transcript.separate(kind === 'row' ? '\n' : '\n\n');
    };

    switch (node.type) {
      case 'text':
        transcript.write(node.value, origin);
        break;
      case 'inlineCode':
        structure.literals.push(transcript.write(node.value, origin));
        break;
      case 'html':
        writeHtml(node.value, origin);
        break;
      case 'break':
        transcript.separate('\n');
        break;
      case 'code':
        transcript.write(node.value, origin);
        close('code');
        break;
      case 'link':
      case 'linkReference':
      case 'image':
      case 'imageReference': {
        const raw = source.slice(origin.start, origin.end);
        const target = 'url' in node ? node : definitions.get(node.identifier);
        const image = 'alt' in node;
        if (!image && !/^[[<]/.test(raw)) {
          // A bare address is found in the transcript, like one in a title.
          transcript.write(raw, origin);
          break;
        }
        const cites = /^\[E\d+\]/.exec(raw)?.[0];
        if (cites) transcript.write(cites, origin);
        else if (image) transcript.write(node.alt ?? '', origin);
        else descend();
        structure.links.push({ ...origin, url: target?.url ?? '', image, label: { start, end: transcript.length } });
        if (target?.title) writeTooltip(target.title, origin);
        break;
      }
      default:
        if (node.type === 'list') structure.counts.add(children.length);
        if (node.type === 'table') structure.counts.add(children.length - 1);
        if (node.type === 'paragraph' || node.type === 'heading' || node.type === 'tableRow') {
          descend();
          close(node.type === 'tableRow' ? 'row' : quoted ? 'quotation' : node.type);
        } else if (node.type === 'tableCell') {
          descend();
          transcript.separate(' | ');
        } else if (node.type === 'table') {
          descend();
          transcript.separate('\n');
        } else if (holdsBlocks(node)) {
          for (const child of node.children) visit(asBlock(child), quoted || node.type === 'blockquote');
        } else descend();
    }
  }

  function writeHtml(html: string, origin: Span): void {
    let at = 0;
    const upTo = (end: number) => transcript.write(html.slice(at, end), { ...origin, start: origin.start + at });
    for (const tag of html.matchAll(HTML_TAG)) {
      upTo(tag.index);
      at = tag.index;
      structure.literals.push(upTo(at + tag[0].length));
      at += tag[0].length;
    }
    upTo(html.length);
  }

  function writeTooltip(title: string, origin: Span): void {
    const at = source.slice(origin.start, origin.end).lastIndexOf(title);
    transcript.separate(' (');
    transcript.write(title, { ...origin, start: origin.start + Math.max(at, 0) });
    transcript.separate(')');
  }
}

function holdsBlocks(node: Nodes) {
  return (
    node.type === 'root' || node.type === 'blockquote' || node.type === 'listItem' || node.type === 'footnoteDefinition'
  );
}

/** Channels escape HTML, so a block of it is a paragraph like any other. */
function asBlock(node: Nodes): Nodes {
  return node.type === 'html' ? { type: 'paragraph', children: [node], position: node.position } : node;
}

function definitionsIn(root: Nodes): Map<string, { url: string; title?: string | null }> {
  const all = (node: Nodes): Nodes[] => ('children' in node ? node.children.flatMap(all) : [node]);
  const definitions = all(root).filter((node) => node.type === 'definition');
  return new Map(definitions.reverse().map((node) => [node.identifier, node]));
}
