import * as z from 'zod';
import { bytesOf, Collected } from '../../../content/evidence.ts';
import { KB } from '../../../io/size.ts';
import type { SourceReport } from '../../../model/evidence.ts';
import { getJson, putJson } from '../../../store/json-artifacts.ts';
import type { Artifacts } from '../../../store/store.ts';

/**
 * Items of a source that were stored together, because the source may not return them again. A batch is not written
 * again as its items are seen: it stays until the last of them is.
 */
export interface Batch {
  hash: string;
  items: Collected[];
}

const BATCH_BYTES = 500 * KB;
/** Every run records the list of batches, so once there are this many small ones they are packed together. */
const MOST_SMALL_BATCHES = 50;

/** Newest first. */
export async function readBatches(artifacts: Artifacts, kept: SourceReport['kept'] = []): Promise<Batch[]> {
  const batches: Batch[] = [];
  for (const hash of [kept].flat()) batches.push({ hash, items: await getJson(artifacts, hash, z.array(Collected)) });
  return batches;
}

/**
 * Stores those of `wanted` that no batch holds, and returns the batches that hold them all. A batch is given up if it
 * has an item that would be offered although it is not wanted, such as one that has a newer text.
 */
export async function keep(
  artifacts: Artifacts,
  wanted: Collected[],
  earlier: Batch[],
  wouldBeOffered: (item: Collected) => boolean,
): Promise<string[]> {
  const identities = new Set(wanted.map(({ identity }) => identity));
  const isWanted = ({ identity }: Collected) => identities.has(identity);
  const sound = earlier.filter(
    ({ items }) => items.some(isWanted) && items.every((item) => isWanted(item) || !wouldBeOffered(item)),
  );
  const staying = sound.length > packed(wanted).length + MOST_SMALL_BATCHES ? [] : sound;
  const stored = new Set(staying.flatMap(({ items }) => items.map(({ identity }) => identity)));
  const hashes: string[] = [];
  for (const items of packed(wanted.filter(({ identity }) => !stored.has(identity))))
    hashes.push(await putJson(artifacts, items));
  return [...hashes, ...staying.map(({ hash }) => hash)];
}

function packed(items: Collected[]): Collected[][] {
  const batches: Collected[][] = [];
  let left = 0;
  for (const item of items) {
    if (left <= 0) {
      batches.push([]);
      left = BATCH_BYTES;
    }
    batches.at(-1)?.push(item);
    left -= bytesOf(item);
  }
  return batches;
}
