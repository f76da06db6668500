import type { Delete, Emphasis, Nodes, Strong, Text } from 'mdast';
import { addressesIn } from '../../content/addresses.ts';
import { type Edit, type ParsedMarkdown, spanOf, walk } from '../../content/markdown.ts';
import { destination } from './links.ts';

/** Edits that make any site's parser find the links and the emphasis that ours does, and so the gate did. */
export function doubtfulProse({ text, tree }: ParsedMarkdown): Edit[] {
  return [...walk(tree)].flatMap(({ node }) => {
    if (node.type !== 'paragraph' && node.type !== 'heading' && node.type !== 'tableCell') return [];
    const edits = doubtsIn(node, text);
    const marks = edits.length > 0 || hasStrayPair(node) ? looseMarks(node, text) : [];
    return marks.length > 0 ? marks : edits;
  });
}

/** Sites differ on which runs of asterisks pair up, and some strike out what lies between two single tildes. */
function hasStrayPair(block: Nodes): boolean {
  const leaves = [...walk(block)].filter(({ node }) => !('children' in node));
  const words = leaves.map(({ node }) => (node.type === 'text' ? node.value : 'x')).join('');
  return /\*\*|~.*\S~/s.test(words);
}

function doubtsIn(block: Nodes, text: string): Edit[] {
  const nodes = [...walk(block)];
  const spaces = nodes.flatMap(({ node }) => (node.type === 'delete' ? aroundStruckAddress(node, text) : []));
  if (spaces.length > 0) return spaces;
  const links = nodes.flatMap(({ node, inLink }) =>
    node.type === 'text' && !inLink ? doubtfulAddresses(node, text) : [],
  );
  // A link changes what the emphasis around it stands next to, so links come first.
  if (links.length > 0) return links;
  return nodes.flatMap(({ node }) =>
    node.type === 'strong' || node.type === 'emphasis' ? doubtfulEmphasis(node, text) : [],
  );
}

/** A run of marks, unless it is escaped, is in a formula, stands between spaces or is inside `snake_case`. */
const STRAY = /\\.|\$[^\s$][^$\n]{0,200}(?<=\S)\$|(?<=\s)[*_~]+(?=\s)|(?<=[\p{L}\d])_+(?=[\p{L}\d])|([*_~]+)/gu;

/**
 * Marks whose meaning an edit beside them could change. One that is text might find a partner, so it is escaped.
 * Emphasis by `_` ends where it touches a letter, so it is written with `*`.
 */
function looseMarks(block: Nodes, text: string): Edit[] {
  return [...walk(block)].flatMap(({ node, start, end }): Edit[] => {
    if ((node.type === 'strong' || node.type === 'emphasis') && text[start] === '_') {
      const marker = node.type === 'strong' ? '**' : '*';
      return [start, end - marker.length].map((at) => ({ start: at, end: at + marker.length, text: marker }));
    }
    if (node.type !== 'text') return [];
    const written = text.slice(start, end);
    const addresses = addressesIn(written);
    return Array.from(written.matchAll(STRAY)).flatMap(({ 1: marks, index }) =>
      marks && !addresses.some((address) => address.start <= index && index < address.end)
        ? { start: start + index, end: start + index + marks.length, text: marks.replaceAll(/./g, '\\$&') }
        : [],
    );
  });
}

/** Sites agree on a bare address that has its scheme, is ASCII and stands between spaces. Any other is written as a link. */
function doubtfulAddresses(node: Text, text: string): Edit[] {
  let { start: from, end: limit } = spanOf(node);
  return addressesIn(node.value).flatMap((address) => {
    const shown = node.value.slice(address.start, address.end);
    const found = spellingsOf(shown).exec(text.slice(from, limit));
    if (!found) return [];
    const start = from + found.index;
    const end = start + found[0].length;
    from = end;
    const [before, after] = [text.slice(Math.max(0, start - 2), start), text.slice(end, end + 8)];
    const isApart = /(?:^|[ \n])\(?$/.test(before) && /^\)?[.,:!?]?(?:[ \n]|$)/.test(after);
    if (isApart && found[0] === shown && PLAIN_ADDRESS.test(shown)) return [];
    const link = `[${shown.replaceAll(/[*_~]|&(?=#?\w+;)/g, '\\$&')}](${destination(address.url)})`;
    // After `!` it would be an image, and after `]` a reference.
    const last = /(?<!\\)[!\]\\]$/.exec(before)?.[0] ?? '';
    return [{ start: start - last.length, end, text: (last && `\\${last}`) + link }];
  });
}

const PLAIN_ADDRESS = /^https?:\/\/[a-z\d.:-]+(?:[/?#](?:(?!\W_|_\W)[\w./?#@&=%+:,-])*)?$/i;

/** In the source, a character may be escaped or be an entity. */
function spellingsOf(shown: string): RegExp {
  const spelled = (character: string) => `(?:&#?\\w+;|\\\\?\\u{${character.codePointAt(0)?.toString(16)}})`;
  return new RegExp(`(?!&|\\\\)${Array.from(shown, spelled).join('')}`, 'u');
}

const WORD = /[^\s\p{P}]/u;
const MARK = /[\p{P}\p{S}]/u;
const OPENING_MARKS = /^(?:(?![!-~])\p{P}|[("'])+/u;
const CLOSING_MARKS = /(?:(?![!-~])\p{P}|(?<!\\)[)"'.,:!?%]){1,20}$/u;

/**
 * To CommonMark, `は**「重要」**な` has no bold, since there is a letter outside each pair of asterisks and punctuation
 * inside. The punctuation is moved out: `は「**重要**」な`. Where it cannot be, the words are left plain.
 */
function doubtfulEmphasis(node: Strong | Emphasis, text: string): Edit[] {
  const { start, end } = spanOf(node);
  const marker = text.slice(start, start + (node.type === 'strong' ? 2 : 1));
  const inner = text.slice(start + marker.length, end - marker.length);
  const fails = (outside = '', inside = '') => WORD.test(outside) && MARK.test(inside);
  const [before, after] = [text.slice(Math.max(0, start - 4), start), text.slice(end, end + 4)];
  const leaves = [...walk(node)].filter((it) => it.node.type !== 'strong' && it.node.type !== 'emphasis');
  const core = text.slice(leaves[0]?.start, Math.max(...leaves.map((leaf) => leaf.end)));
  const opens = !fails(before.replace(/\*+$/, '').at(-1), core.at(0));
  const closes = !fails(after.replace(/^\*+/, '').at(0), core.at(-1));
  if (opens && closes) return [];

  const isBracketed = /^\p{Ps}.*\p{Pe}$/su.test(inner);
  const marksIn = (child: Nodes | undefined, marks: RegExp) =>
    (child?.type === 'text' && marks.exec(text.slice(spanOf(child).start, spanOf(child).end))?.[0]) || '';
  const lead = !opens || isBracketed ? marksIn(node.children[0], OPENING_MARKS) : '';
  const trail = !closes || isBracketed ? marksIn(node.children.at(-1), CLOSING_MARKS) : '';
  const words = inner.slice(lead.length, inner.length - trail.length);
  const isMended = (opens || lead) && (closes || trail) && /^\S(.*\S)?$/s.test(words);
  return [{ start, end, text: isMended ? lead + marker + words + marker + trail : inner }];
}

/** `~~` between a letter and a link strikes nothing out, and without it the sentence would mean something else. */
function aroundStruckAddress(node: Delete, text: string): Edit[] {
  const { start, end } = spanOf(node);
  if (addressesIn(text.slice(start, end)).length === 0) return [];
  const touching = [start, end].filter((at) => WORD.test(text.charAt(at === start ? at - 1 : at)));
  return touching.map((at) => ({ start: at, end: at, text: ' ' }));
}
