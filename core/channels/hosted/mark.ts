import { sha256 } from '../../io/hash.ts';
import type { Outgoing } from '../channel.ts';

/**
 * What tells this post from every other when it is read back. A title cannot: an older post may have the same, and
 * services rewrite it. Nor can a time, which is on the service's clock.
 */
export function markOf(post: Outgoing): string {
  return sha256(post.id).slice(0, 16);
}

/** Markdown or HTML with the mark where no reader sees it. */
export function marked(text: string, mark: string): string {
  return `${text.trimEnd()}\n\n<!-- ${mark} -->\n`;
}
