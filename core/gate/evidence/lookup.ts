import type { Span } from '../text/span.ts';
import type { Item, Passage } from './item.ts';

/** Finds one kind of value in the evidence by key. Each item is indexed once, when it is first searched. */
export class Lookup<Key> {
  readonly #entriesOf: (item: Item) => Iterable<readonly [Key, Span]>;
  readonly #items = new Map<Item, Map<Key, Span>>();

  constructor(entriesOf: (item: Item) => Iterable<readonly [Key, Span]>) {
    this.#entriesOf = entriesOf;
  }

  /** The first place that has a key, trying the keys in order. */
  find(keys: readonly Key[], scope: readonly Item[]): Passage | undefined {
    for (const key of keys) {
      for (const item of scope) {
        const span = this.of(item).get(key);
        if (span) return { item, start: span.start, end: span.end };
      }
    }
    return undefined;
  }

  of(item: Item): ReadonlyMap<Key, Span> {
    let entries = this.#items.get(item);
    if (!entries) {
      entries = new Map();
      for (const [key, span] of this.#entriesOf(item)) if (!entries.has(key)) entries.set(key, span);
      this.#items.set(item, entries);
    }
    return entries;
  }
}
