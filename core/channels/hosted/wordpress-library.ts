import { extname } from 'node:path';
import * as z from 'zod';
import { convertedName, convertImage, type ImageLimits } from '../../content/convert-image.ts';
import { parseJson } from '../../io/json.ts';
import { type Api, isRefusal } from './api.ts';
import { type Image, placeholder } from './uploads.ts';

/** Puts a post's images in the media library, each at most once, and points the content at them. */
export async function storeImages(
  api: Api,
  post: { content: string; images: Image[] },
  readAsset: (hash: string) => Promise<Buffer>,
  limits: ImageLimits,
): Promise<{ content: string; cover?: number; assets?: Record<string, string> }> {
  let { content } = post;
  let cover: number | undefined;
  let assets: Record<string, string> | undefined;
  for (const image of post.images) {
    const { id, source_url } =
      (await findImage(api, image)) ?? (await upload(api, image, await readAsset(image.hash), limits));
    content = content.replaceAll(`"${placeholder(image)}"`, () => `"${source_url}"`);
    assets = { ...assets, [image.name]: source_url };
    if (image.cover) cover = id;
  }
  return { content, cover, assets };
}

/** Where the library serves each of these images that it has, by name. */
export async function imageAddresses(api: Api, images: Image[]): Promise<Record<string, string> | undefined> {
  let assets: Record<string, string> | undefined;
  for (const image of images) {
    const stored = await findImage(api, image);
    if (stored) assets = { ...assets, [image.name]: stored.source_url };
  }
  return assets;
}

/** The ids of these tags, which is how a post must name them. Those that the site lacks are made. */
export async function storeTags(api: Api, names: string[]): Promise<number[]> {
  const ids: number[] = [];
  for (const name of names) {
    try {
      ids.push((await api.post('/tags', z.object({ id: z.int() }), { json: { name } })).id);
    } catch (error) {
      const existing = isRefusal(error, 400) && TermExists.safeParse(parseJson(error.reply.body.toString())).data;
      if (!existing) throw error;
      ids.push(existing.data.term_id);
    }
  }
  return ids;
}

const TermExists = z.object({ code: z.literal('term_exists'), data: z.object({ term_id: z.int() }) });
const Media = z.object({ id: z.int(), source_url: z.string() });

/** An upload is named by its content, so that a later attempt or an update finds it again. */
function slugOf({ hash }: Image): string {
  return `image-${hash.slice(0, 16)}`;
}

async function findImage(api: Api, image: Image) {
  return (await api.get(`/media&slug=${slugOf(image)}`, z.array(Media))).at(0);
}

async function upload(api: Api, image: Image, bytes: Buffer, limits: ImageLimits) {
  const [slug, extension] = [slugOf(image), extname(convertedName(image.name, limits))];
  return api.post(`/media&slug=${slug}`, Media, {
    body: await convertImage(image.name, bytes, limits),
    headers: {
      'content-type': `image/${extension === '.jpg' ? 'jpeg' : extension.slice(1)}`,
      'content-disposition': `attachment; filename="${slug}${extension}"`,
    },
  });
}
