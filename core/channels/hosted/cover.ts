// The cover that a short post carries. Its channel puts `coverOf(post)` in the payload, sets `imageLimits` to
// `COVER_LIMITS`, and uploads `readCover` as it sends.
import * as z from 'zod';
import type { ImageLimits } from '../../content/convert-image.ts';
import { clipped } from '../../io/words.ts';
import type { Attempt, Outgoing } from '../channel.ts';
import { toLine } from '../render/line.ts';
import type { Upload } from './multipart.ts';
import { readUpload } from './uploads.ts';

export const Cover = z.object({ name: z.string(), hash: z.string(), alt: z.string() });
export type Cover = z.infer<typeof Cover>;

/** What every service takes. The size is Bluesky's, and is ample for a picture in a feed. */
export const COVER_LIMITS: ImageLimits = { extensions: ['.png', '.jpg', '.jpeg'], bytes: 1_000_000 };

/** With its ellipsis, this is X's limit, which is the lowest. */
const LONGEST_ALT = 999;

export function coverOf({ assets, title }: Outgoing): Cover | undefined {
  const cover = assets.find((asset) => asset.cover);
  return cover && { name: cover.name, hash: cover.hash, alt: clipped(toLine(cover.alt ?? title), LONGEST_ALT) };
}

export function readCover(cover: Cover, attempt: Attempt): Promise<Upload> {
  return readUpload(cover, COVER_LIMITS, attempt);
}
