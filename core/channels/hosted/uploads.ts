// An article in HTML whose images have no address until the service has stored them.
import { extname } from 'node:path';
import * as z from 'zod';
import { convertedName, convertImage, type ImageLimits } from '../../content/convert-image.ts';
import type { Asset, Attempt, Outgoing, Receipt } from '../channel.ts';
import type { BodyOptions } from '../render/body.ts';
import { toHtml } from '../render/html.ts';
import type { Upload } from './multipart.ts';

export const Image = z.object({ name: z.string(), hash: z.string(), cover: z.boolean() });
export type Image = z.infer<typeof Image>;

/** `html` and `cover` hold a placeholder for each of `images`. */
export const Illustrated = z.object({ html: z.string(), cover: z.string().optional(), images: z.array(Image) });
type Illustrated = z.infer<typeof Illustrated>;

type Addresses = Receipt['assets'];

/** What stands for an image's address until the site has given it one. */
export function placeholder({ hash }: Image): string {
  return `/upload/${hash}`;
}

/** An image that the canonical copy serves is linked, and any other is to be uploaded. */
export function illustrated(post: Outgoing, citations: BodyOptions['citations']): Illustrated {
  const assetAddress = (asset: Asset) => asset.url ?? placeholder(asset);
  const cover = post.assets.find((asset) => asset.cover);
  return {
    html: toHtml(post, { citations, assetAddress }),
    cover: cover && assetAddress(cover),
    images: post.assets.filter(({ url }) => !url).map(({ name, hash, cover }) => ({ name, hash, cover })),
  };
}

interface Library {
  limits: ImageLimits;
  /** Returns the image's public address. */
  store(file: Upload): Promise<string>;
}

/** The article with its images' real addresses. An update uploads only those that have changed since `published`. */
export async function withUploads(article: Illustrated, library: Library, attempt: Attempt, published?: Receipt) {
  const sent = published && Illustrated.safeParse(await attempt.sent?.()).data;
  const { limits, store } = library;
  let { html, cover } = article;
  let assets: Addresses;
  for (const image of article.images) {
    const same = sent?.images.find(({ hash }) => hash === image.hash);
    const address = (same && published?.assets?.[same.name]) ?? (await store(await readUpload(image, limits, attempt)));
    html = html.replaceAll(`"${placeholder(image)}"`, () => `"${address}"`);
    if (image.cover) cover = address;
    assets = { ...assets, [image.name]: address };
  }
  // An empty cover removes the one that was sent. With none, one that the operator set by hand stays.
  return { html, cover: cover ?? (sent?.cover && ''), assets };
}

/** After a lost reply: where each image is served, told from what stands in its place in the stored article. */
export function uploadsIn(stored: { html?: string | null; cover?: string | null }, sent: Illustrated): Addresses {
  const [ours, theirs] = [addressesIn(sent.html), addressesIn(stored.html ?? '')];
  const found = sent.images.flatMap((image) => {
    const inText = ours.length === theirs.length ? theirs[ours.indexOf(placeholder(image))] : undefined;
    const address = image.cover ? stored.cover : inText;
    return address ? [[image.name, address]] : [];
  });
  return found.length > 0 ? Object.fromEntries(found) : undefined;
}

function addressesIn(html: string): string[] {
  return html.match(/(?<=<(?:img src|a href)=")[^"]*/g) ?? [];
}

/** An asset in a form that the service takes. */
export async function readUpload(
  image: Pick<Image, 'name' | 'hash'>,
  limits: ImageLimits,
  { readAsset }: Attempt,
): Promise<Upload> {
  const name = convertedName(image.name, limits);
  const type = `image/${extname(name).slice(1).replace('jpg', 'jpeg')}`;
  return { name, type, bytes: await convertImage(image.name, await readAsset(image.hash), limits) };
}
