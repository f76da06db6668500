import { MINUTE } from '../../io/clock.ts';
import { sha256 } from '../../io/hash.ts';
import { oneLine } from '../../io/words.ts';
import type { Attempt, MarkedPost, Outgoing } from '../channel.ts';

/**
 * A short id, hidden in the post, by which it is recognised when it is read back. Its title would not do, since an
 * older post may share it and services rewrite it.
 */
export function markOf(post: Pick<Outgoing, 'id'>): string {
  return sha256(post.id).slice(0, 16);
}

/** Markdown or HTML with the mark where no reader sees it. */
export function marked(text: string, mark: string): string {
  return `${text.trimEnd()}\n\n<!-- ${mark} -->\n`;
}

const MARK = /<!-- ([0-9a-f]{16}) -->/;

export function hasMark(text: string): boolean {
  return MARK.test(text);
}

export function withoutMark(text: string): string {
  return text.replace(/<!-- \w+ -->\s*$/, '');
}

/** A post of an account's listing, if its text has a mark. It may have been edited, so its receipt has no `storedText`. */
export function ifMarked(text: string | null | undefined, post: Omit<MarkedPost, 'mark' | 'body'>): MarkedPost[] {
  const mark = MARK.exec(text ?? '')?.[1];
  return text && mark ? [{ mark, body: text, ...post, receipt: { ...post.receipt, detail: undefined } }] : [];
}

/** Whether `stored` is `sent` with nothing but the mark gone, as a service that strips comments leaves it. */
export function isUnmarkedCopy(stored: string, sent: string): boolean {
  return oneLine(stored) === oneLine(withoutMark(sent));
}

/** Whether `time` is no earlier than the first attempt, allowing for a service's clock that is a minute behind ours. */
export function isSince(time: string, { startedAt }: Attempt): boolean {
  return Date.parse(time) >= startedAt - MINUTE;
}
