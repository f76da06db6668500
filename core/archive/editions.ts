import { posix } from 'node:path';
import type { ArchivedPost } from './archive.ts';

/** The same article in another language. A site gives the editions of a post one name, which ends each one's address. */
export function editionIn(language: string, archive: ArchivedPost[], post: ArchivedPost): ArchivedPost | undefined {
  const name = nameOf(post);
  return name ? archive.find((it) => it.language === language && nameOf(it) === name) : undefined;
}

function nameOf({ urls: [url = ''] }: ArchivedPost): string {
  return posix.basename(url.replace(/\/index\.html$/, ''));
}
