import { html } from 'hono/html';
import { CITATIONS } from '../../content/citations.ts';
import type { Span } from '../../content/markdown.ts';
import type { Claim, Finding, Unsourced } from '../../gate/finding.ts';
import type { Report } from '../../gate/report.ts';
import type { Content } from '../visit.ts';

/** What stands beside the text: a finding, a claim with the smaller claims inside it, or what has no source. */
export type Note = Span & { id: string; label: string } & (
    | { finding: Finding }
    | { claims: Claim[] }
    | { unsourced: Unsourced }
  );

/** Where marks overlap, the first of these shows. */
const LOOKS = ['critical', 'warning', 'citation', 'value', 'unsourced', 'sentence'] as const;
type Look = (typeof LOOKS)[number];

const ENTITY = /^&#?\w{1,31};/;

/** Lays the gate's report over the text that it points into. The text is to be asked for in reading order. */
export class Marks {
  /** In reading order. Findings about the draft as a whole have no place, and are not among them. */
  readonly notes: Note[];
  readonly #text: string;
  readonly #spans: (Span & { look: Look })[];
  readonly #unlinked: Note[];

  constructor(text: string, { findings, claims, review }: Report, prefix = '') {
    const unsourced = review?.unsourced ?? [];
    const placed = findings.filter(({ start, end }) => end > start);
    const citations = Array.from(text.matchAll(CITATIONS), ({ index, 0: it }) => ({
      start: index,
      end: index + it.length,
    }));
    const looking = (look: Look, { start, end }: Span) => ({ start, end, look });
    this.#text = text;
    this.#spans = [
      ...placed.map((it) => looking(it.severity === 'CRITICAL' ? 'critical' : 'warning', it)),
      ...claims.map((it) => looking(it.kind === 'sentence' ? 'sentence' : 'value', it)),
      ...unsourced.map((it) => looking('unsourced', it)),
      ...citations.map((it) => looking('citation', it)),
    ];
    const found = placed.map((finding, index) => ({ ...finding, id: `finding-${index + 1}`, label: '!', finding }));
    const passed = unsourced.map((it, index) => ({ ...it, id: `unsourced-${index + 1}`, label: '?', unsourced: it }));
    this.notes = [...found, ...passed, ...claimNotes(claims)]
      .map((note) => ({ ...note, id: prefix + note.id }))
      .sort((a, b) => a.start - b.start);
    this.#unlinked = [...this.notes];
  }

  /** `value` is what `source` reads as. Only `value` is ever shown, so a mark may be misplaced but no word is lost. */
  mark(value: string, source: Span): Content[] {
    const runs: { text: string; look: Look | undefined; links: Content }[] = [];
    for (const [character, offset] of aligned(value, this.#text, source)) {
      const [look, links, last] = [
        this.lookOf({ start: offset, end: offset + 1 }),
        this.linksUpTo(offset + 1),
        runs.at(-1),
      ];
      if (last && last.look === look && links.length === 0) last.text += character;
      else runs.push({ text: character, look, links });
    }
    return runs.map(({ text, look, links }) => [links, marked(look, text)]);
  }

  lookOf({ start, end }: Span): Look | undefined {
    const over = this.#spans.filter((span) => span.start < end && span.end > start);
    return LOOKS.find((look) => over.some((span) => span.look === look));
  }

  /** A link to each note that begins before `end` and has none yet. */
  linksUpTo(end: number): Content[] {
    const count = this.#unlinked.findLastIndex(({ start }) => start < end) + 1;
    return this.#unlinked.splice(0, count).map((note) => {
      const name =
        'claims' in note
          ? `The evidence for claim ${note.label}`
          : 'finding' in note
            ? 'The finding'
            : 'Why it has no evidence';
      return html`<a class="ref ${toneOf(note)}" href="#${note.id}" aria-label="${name}">${note.label}</a>`;
    });
  }
}

export function marked(look: Look | undefined, content: Content): Content {
  if (look === 'citation') return html`<span class="citation">${content}</span>`;
  return look ? html`<mark class="${look}">${content}</mark>` : content;
}

export function toneOf(note: Note): string {
  if ('unsourced' in note) return 'neutral';
  return 'claims' in note ? 'good' : note.finding.severity === 'CRITICAL' ? 'bad' : 'warn';
}

function claimNotes(claims: Claim[]): Note[] {
  const notes: Extract<Note, { claims: Claim[] }>[] = [];
  for (const claim of claims.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const [last, label] = [notes.at(-1), String(notes.length + 1)];
    if (last && claim.end <= last.end) last.claims.push(claim);
    else notes.push({ start: claim.start, end: claim.end, id: `claim-${label}`, label, claims: [claim] });
  }
  return notes;
}

/** Each character with its offset in the source, which also has escapes, entities and the indents of later lines. */
function* aligned(value: string, text: string, { start, end }: Span): Generator<[string, number]> {
  let [at, index] = [start, 0];
  for (const character of value) {
    const entity = ENTITY.exec(text.slice(at, at + 34))?.[0];
    const isDecoded = entity !== undefined && !value.startsWith(entity, index);
    const found = isDecoded ? at : text.indexOf(character, at);
    const isThere = found >= 0 && found < end;
    yield [character, isThere ? found : at];
    if (isThere) at = found + (isDecoded ? entity : character).length;
    index += character.length;
  }
}
