import { eachWord, stemOf } from '../text/words.ts';

const INNER_CAPITAL = /[A-Z](?<=([A-Za-z][a-z]{1,20}).)(?=([a-z]{1,20}))/g;
const NOWHERE = [] as const;

/**
 * Where each stem is in a text. `OutdoorSeating` is indexed whole and by its parts. Few stems are ever asked for, so
 * their places are chained through two flat lists, and become a list of their own only then.
 */
export class Stems {
  readonly #latest = new Map<string, number | number[]>();
  readonly #places: number[] = [];
  readonly #earlier: number[] = [];

  constructor(text: string, lower: string) {
    eachWord(lower, (word, at) => this.#add(word, at));
    for (const { 1: head = '', 2: tail = '', index } of text.matchAll(INNER_CAPITAL)) {
      this.#add(head.toLowerCase(), index - head.length);
      this.#add(lower.charAt(index) + tail, index);
    }
  }

  placesOf(stem: string): readonly number[] {
    const latest = this.#latest.get(stem) ?? NOWHERE;
    if (typeof latest !== 'number') return latest;
    const places: number[] = [];
    for (let entry = latest; entry >= 0; entry = this.#earlier[entry] ?? -1) places.push(this.#places[entry] ?? 0);
    this.#latest.set(stem, places.reverse());
    return places;
  }

  #add(word: string, at: number): void {
    const stem = stemOf(word);
    const latest = this.#latest.get(stem);
    this.#latest.set(stem, this.#places.length);
    this.#earlier.push(typeof latest === 'number' ? latest : -1);
    this.#places.push(at);
  }
}
