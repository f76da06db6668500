import { countGraphemes } from './short-text.ts';

/** Graphemes, with each address as 23 however long it is. */
export function mastodonLength(status: string): number {
  return countGraphemes(status.replace(ADDRESS, 'x'.repeat(23)));
}

/** As Mastodon finds one: its host is a domain name, and the punctuation that ends its sentence is not part of it. */
const ADDRESS =
  /(?<![a-z0-9@#$])https?:\/\/(?:[a-z0-9-]+\.)+[a-z]{2,}(?::\d+)?(?:[/?](?:(?:[\w.~:/?#@!$&*+,;=%-]|\([\w.~%,-]*\))*(?:[\w/#=&%+-]|\([\w.~%,-]*\)))?)?/gi;
