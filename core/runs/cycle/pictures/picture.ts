import { posix } from 'node:path';
import * as z from 'zod';
import { DraftAsset } from '../../../content/draft.ts';
import { getBytes } from '../../../store/json-artifacts.ts';
import type { Artifacts } from '../../../store/store.ts';

/** An image that a draft may show. It becomes an asset if the draft does, or if it is the cover. */
export const Picture = DraftAsset.extend({
  description: z.string().optional(),
  /** How the text that it came from refers to it, which a writer may well copy. */
  reference: z.string().optional(),
});
export type Picture = z.infer<typeof Picture>;

/** Keeps the first picture of each name. */
export function byName<T extends { name: string }>(pictures: T[]): T[] {
  return pictures.filter(({ name }, index) => pictures.findIndex((other) => other.name === name) === index);
}

/**
 * Names pictures safely after their files. Different ones that would share a name, or take one of `taken`, get longer
 * ones.
 */
export function named<T extends Picture>(pictures: T[], taken: Picture[] = []): T[] {
  const tidied = pictures.map((picture) => ({ ...picture, name: safeName(picture.name) }));
  return tidied.map((picture) => {
    const { name: stem, ext } = posix.parse(picture.name);
    const isShared = [...tidied, ...taken].some(({ name, hash }) => name === picture.name && hash !== picture.hash);
    const isReserved = stem === COVER && !picture.cover;
    return isShared || isReserved ? { ...picture, name: `${stem}-${picture.hash.slice(0, 6)}${ext}` } : picture;
  });
}

/** The name, without its extension, by which `prepare` marks a cover. */
export const COVER = 'cover';

/** Another domain's assets, copied here, each with the address at which that domain serves it. */
export async function borrow(
  assets: DraftAsset[],
  addresses: Record<string, string> | undefined,
  { from, to }: { from: Artifacts; to: Artifacts },
): Promise<DraftAsset[]> {
  for (const { hash } of assets) await to.put(await getBytes(from, hash));
  return assets.map((asset) => ({ ...asset, url: addresses?.[asset.name] ?? asset.url }));
}

function safeName(file: string): string {
  const { name, ext } = posix.parse(file.toLowerCase());
  const words = name
    .normalize('NFKD')
    .replaceAll(/\p{M}/gu, '')
    .match(/[a-z0-9_]+/g);
  return `${words?.join('-').slice(0, 60) ?? 'image'}${ext}`;
}
