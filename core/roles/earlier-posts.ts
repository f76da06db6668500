import type { EarlierPost } from '../archive/related.ts';
import type { Section } from './prompt.ts';

/** Posts of the archive, under a heading that says what a role may do with them. */
export function earlierPostsSection(heading: string, posts: EarlierPost[] = []): Section {
  return [heading, posts.map(postLine)];
}

export function postLine({ title, url, day, summary = '' }: EarlierPost): string {
  return `${url ? `${title}: ${url}` : title} (${day}) ${summary}`;
}

/** Something that the operator wrote, and the same passage of the edition that they translated it from. */
export interface Passage {
  text: string;
  original?: string;
}

const MANNER =
  'Write in the manner of these passages of theirs. They are not evidence: take no fact or sentence from them.';

export function voiceSection(passages: Passage[]): Section {
  const quote = (text: string) => text.replaceAll(/^/gm, '> ');
  const shown = passages.map(({ text, original }) =>
    original ? `They wrote:\n${quote(original)}\nAnd in your language:\n${quote(text)}` : quote(text),
  );
  return ["The operator's voice", passages.length > 0 ? [MANNER, ...shown].join('\n\n') : undefined];
}
