import { eachWord, stemOf } from '../text/words.ts';

const INNER_CAPITAL = /[A-Z](?<=([A-Za-z][a-z]{1,20}).)(?=([a-z]{1,20}))/g;
const NOWHERE = [] as const;
/** A stem begins as its word does, for this many letters or for all of a shorter word. */
const OPENING = 3;
const BUCKETS = 1024;
const STEMMED = -1;

/**
 * Where each stem is in a text. `OutdoorSeating` is indexed whole and by its parts. Few stems are ever asked for, so
 * words are only filed by how they open, and are cut out and stemmed when a stem that opens like them is wanted.
 */
export class Stems {
  readonly #lower: string;
  /** For each bucket, where its latest word ends in `#words`: 0 if it has none, and `STEMMED` once they are in `#places`. */
  readonly #latest = new Int32Array(BUCKETS);
  /** Three numbers a word: its start, its end, and what `#latest` held before it. */
  readonly #words: number[] = [];
  readonly #places = new Map<string, number[]>();

  constructor(text: string, lower: string) {
    this.#lower = lower;
    eachWord(lower, (start, end) => this.#file(start, end));
    for (const { 1: head = '', 2: tail = '', index } of text.matchAll(INNER_CAPITAL)) {
      this.#file(index - head.length, index);
      this.#file(index, index + 1 + tail.length);
    }
  }

  placesOf(stem: string): readonly number[] {
    const bucket = bucketOf(stem, 0, stem.length);
    const latest = this.#latest[bucket];
    if (latest === 0) return NOWHERE;
    if (latest !== STEMMED) this.#stem(bucket);
    return this.#places.get(stem) ?? NOWHERE;
  }

  #file(start: number, end: number): void {
    const bucket = bucketOf(this.#lower, start, end);
    this.#latest[bucket] = this.#words.push(start, end, this.#latest[bucket] ?? 0);
  }

  #stem(bucket: number): void {
    const entries: number[] = [];
    for (let entry = this.#latest[bucket] ?? 0; entry > 0; entry = this.#words[entry - 1] ?? 0) entries.push(entry);
    this.#latest[bucket] = STEMMED;
    for (const entry of entries.reverse()) {
      const start = this.#words[entry - 3] ?? 0;
      const stem = stemOf(this.#lower.slice(start, this.#words[entry - 2]));
      const places = this.#places.get(stem);
      if (places) places.push(start);
      else this.#places.set(stem, [start]);
    }
  }
}

function bucketOf(text: string, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end && at < start + OPENING; at++) hash = hash * 37 + text.charCodeAt(at);
  return hash % BUCKETS;
}
