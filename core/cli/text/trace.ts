import { stateInWords } from '../../engine/post-report.ts';
import { UNSOURCED } from '../../gate/finding.ts';
import { describeFinding } from '../../gate/report.ts';
import { localTime } from '../../io/calendar.ts';
import { costInWords, dollars } from '../../io/money.ts';
import { clipped } from '../../io/words.ts';
import type { TimelineEntry } from '../../operator/views/timeline.ts';
import type { PostTrace, RunTrace } from '../../operator/views/trace.ts';
import { describePosts, paintOutcome } from './run.ts';
import { paint } from './style.ts';
import { table } from './table.ts';

const LONGEST_QUOTE = 200;

export function describeRunTrace({ run, timeline }: RunTrace, zone: string): string {
  const hasCalls = timeline.some(({ call }) => call);
  return [
    `${paint('bold', `${run.domain} ${run.id}`)}: ${paintOutcome(run)}, ${costInWords(run)}`,
    timelineTable(timeline, zone),
    describePosts(run.posts),
    hasCalls && `To read a call: harness-ops trace ${run.id} --prompt 1 --reply 1`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function describePostTrace({ post, claims, unsourced, findings, timeline }: PostTrace, zone: string): string {
  const backed = claims.map(({ kind, text, evidence, title, source, url, quote, proof, working }) => {
    const item = [evidence, title ?? source, url].filter(Boolean).join(', ');
    const heading = `${paint('green', proof ? `${kind}, ${proof}` : kind)} ${working ?? clipped(text, LONGEST_QUOTE)}`;
    return `${heading}\n  ${paint('dim', `${item}:`)} ${clipped(quote, LONGEST_QUOTE)}`;
  });
  return [
    `${paint('bold', `${post.domain} ${post.id}`)}: "${post.title}" is ${stateInWords(post)} on ${post.channel} (run ${post.run})`,
    backed.join('\n') || 'No claim in it was tied to the evidence.',
    unsourced
      .map(({ kind, text }) => `${paint('yellow', `${UNSOURCED[kind]}:`)} ${clipped(text, LONGEST_QUOTE)}`)
      .join('\n'),
    findings.map((finding) => `${finding.severity} ${describeFinding(finding)}`).join('\n'),
    timelineTable(timeline, zone),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function timelineTable(timeline: TimelineEntry[], zone: string): string {
  const rows = timeline.map(({ at, post, step, attempt = 1, ms, call, failure, text }) => [
    `${localTime(Date.parse(at), zone)}${at.slice(16, 19)}`,
    [post, step, attempt > 1 && `(attempt ${attempt})`].filter(Boolean).join(' '),
    ms === undefined ? '' : `${(ms / 1000).toFixed(1)}s`,
    call ? `${call.number} ${call.model}` : '',
    call ? (call.usd === undefined ? 'unreported' : dollars(call.usd)) : '',
    failure ? paint('red', text) : text,
  ]);
  return table(['TIME', 'STEP', 'TOOK', 'CALL', 'COST', 'WHAT'], rows, { right: [2, 4] });
}
