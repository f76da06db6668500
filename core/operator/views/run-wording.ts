import { type PostReport, stateInWords } from '../../engine/post-report.ts';
import type { RunReport } from '../../engine/report.ts';
import { localTime } from '../../io/calendar.ts';
import { times } from '../../io/words.ts';
import { withoutMiddle } from '../../notices/parts.ts';

/** A run in a few lines, for a chat. */
export function describeRun({ failure, reason, next_at, posts }: RunReport, timezone: string): string {
  const lines = [
    failure && `${withoutMiddle(failure.message, 1000, 300)} (${failure.class})`,
    failure?.fix,
    reason,
    ...new Set(posts.map(({ title }) => title)),
    ...posts.map(describePost),
    next_at && `It goes on at ${localTime(Date.parse(next_at), timezone)}.`,
  ];
  return lines.filter(Boolean).join('\n');
}

export function describePost(post: PostReport): string {
  const { id, channel, branch, url = branch, sends } = post;
  return `${id} on ${channel}: ${stateInWords(post)}${url ? ` at ${url}` : ''}${sends ? `, sent ${times(sends)}` : ''}`;
}
