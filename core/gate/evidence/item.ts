import type { CheckEvidence } from '../check.ts';
import { excerpt, foldWidth, INVISIBLE, withoutEscapes, wording } from '../text/fold.ts';
import { detectLanguage } from '../text/language.ts';
import { withoutMarkup } from '../text/markup.ts';
import { secretsIn } from '../text/secrets.ts';
import { countBefore, mask, type Span } from '../text/span.ts';
import { sentenceAround } from '../values/context.ts';
import type { Figure } from '../values/figures.ts';
import { guessedNotation, type Notation } from '../values/notation.ts';
import { Reading } from '../values/reading.ts';
import { sizesOf } from './agreement.ts';
import { Stems } from './stems.ts';

/** A place in the evidence. */
export interface Passage extends Span {
  item: Item;
}

interface Sizes {
  figures: Map<number, Figure[]>;
  sorted: number[];
}

const AS_CODE_WRITES: Notation = { decimalMark: '.', noLoneYears: true };
const NONE = [] as const;
const SIZES_BESIDE = 6;
const OF_EACH_SIZE = 4;
const LEAD_IN = 100;
const LONGEST_SECRET = 250;

/** An item of evidence, with indexes that are built when first needed so that no claim costs a pass over the text. */
export class Item extends Reading {
  readonly id: string;
  readonly metric: boolean;
  readonly url?: string | null;
  /** With the widths and marks that its author used. */
  readonly original: string;
  #bySize?: Sizes;
  #stems?: Stems;
  #wording?: string;

  constructor({ id, title, text, url, date, metric = false }: CheckEvidence) {
    const original = [title, withoutMarkup(text), url, date]
      .filter(Boolean)
      .join('\n\n')
      .replace(INVISIBLE, '')
      .normalize();
    const language = detectLanguage(`${title ?? ''}\n${text.slice(0, 1200)}`)?.language;
    super(withoutSyntax(foldWidth(original), text), metric ? AS_CODE_WRITES : guessedNotation(language));
    this.id = id;
    this.metric = metric;
    this.url = url;
    this.original = original;
  }

  get wording(): string {
    this.#wording ??= wording(this.text);
    return this.#wording;
  }

  /** The figures of exactly this size, as written or in base units. */
  figuresOf(size: number): readonly Figure[] {
    return this.#sizes.figures.get(size) ?? NONE;
  }

  /** A few figures of the sizes on either side of this one, within a factor of two. */
  figuresBeside(size: number): Figure[] {
    const { sorted } = this.#sizes;
    const at = countBefore(sorted, (other) => other < size);
    const figures: Figure[] = [];
    for (const other of sorted.slice(Math.max(0, at - SIZES_BESIDE), at + SIZES_BESIDE + 1))
      if (other !== size && other > size / 2 && other < size * 2)
        figures.push(...this.figuresOf(other).slice(0, OF_EACH_SIZE));
    return figures;
  }

  get #sizes(): Sizes {
    this.#bySize ??= indexSizes(this.values.figures);
    return this.#bySize;
  }

  /** Where the words with this stem begin. */
  placesOf(stem: string): readonly number[] {
    this.#stems ??= new Stems(this.text, this.lower);
    return this.#stems.placesOf(stem);
  }

  /** The sentence around `span`, in its author's spelling and without any secret. */
  quote(span: Span): string {
    const sentence = sentenceAround(this.text, span);
    const cut = this.text.slice(Math.max(0, span.start - LEAD_IN), span.start).indexOf(' ');
    const start = span.start - sentence.start > LEAD_IN ? span.start - LEAD_IN + cut + 1 : sentence.start;
    // A secret is only recognised whole, so it is looked for beyond both ends.
    const offset = Math.max(0, start - LONGEST_SECRET);
    const around = this.original.slice(offset, sentence.end + LONGEST_SECRET);
    return excerpt(mask(around, secretsIn(around), '•').slice(start - offset, sentence.end - offset), 220);
  }
}

/** Paints over what only separates values in JSON and CSV, where `120,300` is two numbers. Offsets are kept. */
function withoutSyntax(folded: string, text: string): string {
  const [header = '', row = ''] = text.slice(0, 2000).split('\n', 2);
  const columns = (line: string) => line.replace(/"[^"]*"/g, '').split(',').length;
  const isCsv = /\p{L}"?,"?\p{L}/u.test(header) && !header.includes(', ') && columns(header) === columns(row);
  const plain = withoutEscapes(folded);
  return isCsv ? plain.replace(/"[^"\n]*"|,/g, (found) => (found === ',' ? '|' : found)) : plain;
}

function indexSizes(all: readonly Figure[]): Sizes {
  const figures = new Map<number, Figure[]>();
  for (const figure of all) {
    for (const size of sizesOf(figure)) {
      const same = figures.get(size);
      if (same) same.push(figure);
      else figures.set(size, [figure]);
    }
  }
  return { figures, sorted: [...figures.keys()].sort((a, b) => a - b) };
}
