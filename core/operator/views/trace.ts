import { gatedText } from '../../content/draft.ts';
import type { Claim, Finding, Unsourced } from '../../gate/finding.ts';
import { UsageError } from '../../io/failure.ts';
import { didYouMean } from '../../io/nearest.ts';
import type { DomainJournal, DomainRecord } from '../../model/domain.ts';
import { recordsAbout } from '../../model/history.ts';
import { normalId } from '../../model/ids.ts';
import { workspaceJournal } from '../../recovery/runtime.ts';
import { getBytes } from '../../store/json-artifacts.ts';
import { domainJournal } from '../../workspace/domain.ts';
import { domainNames } from '../../workspace/domain-folders.ts';
import { isLeased } from '../../workspace/lease.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { find } from '../find.ts';
import { type PostRow, postRows, type RunRow, runRow } from './lists.ts';
import { openPost } from './post.ts';
import { type TimelineEntry, timelineOf } from './timeline.ts';

export interface RunTrace {
  run: RunRow;
  timeline: TimelineEntry[];
}

export interface PostTrace {
  post: PostRow;
  /** The text that claims and findings point into. */
  text: string;
  claims: (Claim & { source?: string; title?: string; url?: string })[];
  /** What was let through as common knowledge or as an example. */
  unsourced: Unsourced[];
  findings: Finding[];
  timeline: TimelineEntry[];
}

/** All that happened in a run, and to its posts since. Any run in the journal can be traced, however old. */
export async function traceRun(workspace: Workspace, typed: string): Promise<RunTrace> {
  const id = normalId(typed);
  const recent = await find(workspace, 'run', id, ({ runs }) => runs).catch((error: unknown) => ({ error }));
  for (const name of 'name' in recent ? [recent.name] : await domainNames(workspace)) {
    const journal = domainJournal(workspace, name);
    const own = await recordsAbout(journal, id);
    const shared = await workspaceJournal(workspace).read();
    const run = runRow(name, own, await journal.read(), shared, await isLeased(workspace, name));
    if (run?.id !== id) continue;
    const filed = own.flatMap((record) =>
      record.type === 'draft.filed' || record.type === 'draft.gated' ? record.draft : [],
    );
    const posts = own.flatMap((record) => (record.type === 'draft.filed' ? record.posts : []));
    const ids = new Set([id, ...filed, ...[...posts, ...run.posts].map((post) => post.id)]);
    const records = (await recordsAbout(journal, ...ids)).filter(({ seq }) => seq >= (own[0]?.seq ?? 0));
    return { run, timeline: timelineOf(records) };
  }
  throw 'error' in recent ? recent.error : new UsageError(`There is no run "${typed}".`);
}

/** Each checked claim of a post's draft with the evidence that backs it, and what has happened to the post. */
export async function tracePost(workspace: Workspace, id: string): Promise<PostTrace> {
  const { name, state, post, draft, content, evidence, report } = await openPost(workspace, id);
  const [row] = postRows(name, state, draft).filter((it) => it.id === post.id);
  if (!row) throw new UsageError(`There is no post "${id}".`);
  const claims = report.claims.map((claim) => {
    const { source, title, url } = evidence.find((item) => item.id === claim.evidence) ?? {};
    return { ...claim, source, title, url };
  });
  return {
    post: row,
    text: gatedText(content).text,
    claims: claims.sort((a, b) => a.start - b.start || b.end - a.end),
    unsourced: report.review?.unsourced ?? [],
    findings: report.findings,
    timeline: timelineOf(await historyOf(domainJournal(workspace, name), draft.id, post.id)),
  };
}

/** A post's records and its draft's, with the end of each change that left the draft as it was. */
async function historyOf(journal: DomainJournal, draft: string, post: string): Promise<DomainRecord[]> {
  const own = await recordsAbout(journal, draft, post);
  const changes = own.flatMap((record) => (record.type === 'run.started' ? record.run : []));
  const setbacks = (await recordsAbout(journal, ...changes)).filter(
    (record) => record.type === 'run.retried' || (record.type === 'run.ended' && record.end.ending !== 'done'),
  );
  return [...own, ...setbacks].sort((a, b) => a.seq - b.seq);
}

/** What a model was asked, or answered. `which` is the call's number in the timeline, or the name of its step. */
export async function readCall(
  workspace: Workspace,
  { run, timeline }: RunTrace,
  which: string,
  part: 'prompt' | 'reply',
) {
  const calls = timeline.flatMap(({ call, step = '' }) => (call ? { ...call, step } : []));
  const call = calls.findLast(({ number, step, role }) => [String(number), step, role].includes(which));
  if (call) return (await getBytes(workspace.store.artifacts(run.domain), call[part])).toString();
  const steps = calls.map(({ step }) => step);
  throw new UsageError(`${run.id} has no call "${which}": it made ${calls.length}.${didYouMean(which, steps)}`);
}
