import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { wasEditedByHand } from '../../channels/edited.ts';
import { type PostReport, stateInWords } from '../../engine/post-report.ts';
import { needsAttention, outcomeInWords, type RunReport } from '../../engine/report.ts';
import { describeFinding } from '../../gate/report.ts';
import { costInWords } from '../../io/money.ts';
import { times } from '../../io/words.ts';
import { readableDraft } from '../../notices/wording/draft.ts';
import type { Preview, Previewed } from '../../operator/actions/run.ts';
import type { RunRow } from '../../operator/views/lists.ts';
import type { Result } from '../command.ts';
import { paint } from './style.ts';
import { table } from './table.ts';

/** How every command that works a run ends. */
export function runsResult(runs: Previewed[]): Result {
  return {
    json: { runs },
    text: runs.map(describeRun).join('\n\n'),
    code: runs.some(({ outcome }) => needsAttention(outcome)) ? 1 : 0,
  };
}

export function describePosts(posts: PostReport[]): string {
  const rows = posts.map((post) => {
    const { id, channel, url, branch, title, update, sends } = post;
    const remark = update ? ` (update ${update})` : sends ? ` (sent ${times(sends)})` : '';
    return [`  ${id}`, channel, stateInWords(post) + remark, url ? whereIs(url) : (branch ?? title)];
  });
  const stale = posts
    .filter(({ update }) => update === 'unsupported')
    .map(
      ({ id, channel, resolved }) =>
        `${id} keeps its old text: it ${resolved ? 'was settled with "resolve", so it cannot be found' : 'could not be changed'} on ${channel}. Change it there yourself.`,
    );
  return [table(undefined, rows), ...stale].join('\n');
}

export function paintOutcome(run: { outcome: RunRow['outcome']; ended_as?: string; stage?: string }): string {
  const { outcome } = run;
  if (outcome === 'done') return paint('green', outcome);
  if (needsAttention(outcome) && !run.stage) return paint('red', outcome);
  return paint(outcome === 'published' || outcome === 'previewed' ? 'green' : 'yellow', outcomeInWords(run));
}

export function describeRun(run: Previewed): string {
  const { id, domain, failure, reason, next_at, offline, posts, drafts = [] } = run;
  const facts = [id && `run ${id}`, costInWords(run), offline && 'offline agent, no model'].filter(Boolean).join(', ');
  const next = run.drafts ? undefined : nextCommand(run);
  return [
    ...drafts.map(describePreview),
    `${paint('bold', domain)}: ${paintOutcome(run)} (${facts})`,
    describePosts(posts),
    reason,
    ...posts.map(({ asks }) => asks),
    failure && `${failure.class}: ${failure.message}`,
    failure?.fix,
    next_at && `It can go on at ${next_at}, with the daemon or the next "harness-ops run".`,
    next && `Next: harness-ops ${next}`,
  ]
    .filter(Boolean)
    .join('\n');
}

function describePreview(draft: Preview): string {
  const findings = draft.findings.map((finding) => `${finding.severity} ${describeFinding(finding)}\n`).join('');
  return `${paint('dim', `--- for ${draft.channels.join(', ')}; a dry run, so not published ---`)}\n${readableDraft(draft)}\n${findings}`;
}

function nextCommand({ id, outcome, failure, posts, next_at }: RunReport): string | undefined {
  const post = (state: string) => posts.find((it) => it.state === state || it.update === state)?.id;
  if (failure && wasEditedByHand(failure)) return undefined;
  if (outcome === 'failed') return id ? `retry ${id}` : 'state verify';
  const change = posts.some(({ channel }) => channel === 'repository') ? 'revise' : 'edit';
  if (outcome === 'blocked') return `show ${post('blocked')}, then ${change}, waive or reject it`;
  if (outcome === 'awaiting-approval') return `show ${post('awaiting-approval')}, then approve or reject it`;
  return post('unknown') && !next_at ? `resolve ${post('unknown')} --help` : undefined;
}

/** A file's path, from here if it is below here, and any other address as it is. */
export function whereIs(url: string): string {
  if (!url.startsWith('file:')) return url;
  const path = relative(process.cwd(), fileURLToPath(url));
  return path.startsWith('..') ? fileURLToPath(url) : path;
}
