import type { FailureData } from '../../io/failure.ts';
import type { DomainRecord } from '../../model/domain.ts';
import { kindOfId } from '../../model/ids.ts';
import type { Ending, Purpose, RunStart } from '../../model/runs.ts';
import type { Call, StepFailure } from '../../model/steps.ts';

/** One thing that happened, for a person to read. */
export interface TimelineEntry {
  at: string;
  /** The type of the record behind it. */
  type: string;
  text: string;
  post?: string;
  step?: string;
  attempt?: number;
  ms?: number;
  failure?: FailureData;
  action?: StepFailure['action'];
  next_at?: string;
  /** `number` counts the run's model calls from 1. */
  call?: Call & { number: number };
}

/** An attempt at a step is one entry: its start while it runs, and then its end with how long it took. */
export function timelineOf(records: DomainRecord[]): TimelineEntry[] {
  const entries: TimelineEntry[] = [];
  const open = new Map<string, TimelineEntry>();
  let calls = 0;
  for (const record of records) {
    const { at, type } = record;
    const text = describe(record);
    if (text === undefined) continue;
    if (!('owner' in record)) {
      entries.push({ at, type, text, post: 'post' in record ? record.post : undefined });
      continue;
    }
    const { owner, step, attempt } = record;
    const entry: TimelineEntry = {
      at,
      type,
      text,
      step,
      attempt,
      post: kindOfId(owner) === 'post' ? owner : undefined,
    };
    const started = open.get(`${owner} ${step}`);
    open.delete(`${owner} ${step}`);
    if (record.type === 'step.started') open.set(`${owner} ${step}`, entry);
    else if (record.call) entry.call = { number: ++calls, ...record.call };
    if (record.type === 'step.failed')
      Object.assign(entry, { failure: record.failure, action: record.action, next_at: record.next_at });
    if (started) {
      entries.splice(entries.indexOf(started), 1);
      entry.ms = Date.parse(at) - Date.parse(started.at);
    }
    entries.push(entry);
  }
  return entries;
}

function describe(record: DomainRecord): string | undefined {
  switch (record.type) {
    case 'run.started':
      return describeStart(record);
    case 'run.planned': {
      const repeats = record.repeats.map(({ topic, of }) => `; dropped "${topic}" as a repeat of "${of}"`);
      return `planned: ${record.filed.length} filed, ${record.chosen.length} going on${repeats.join('')}`;
    }
    case 'run.ended':
      return `run ${describeEnding(record.end)}`;
    case 'run.retried':
    case 'post.retried':
      return `retried by ${record.by}`;
    case 'sources.read':
      return (
        record.sources
          .map(
            ({ name, unseen, failure }) =>
              `${name}: ${failure ? 'unavailable' : unseen === undefined ? 'read' : `${unseen} unseen`}`,
          )
          .join('; ') || undefined
      );
    case 'step.started':
      return 'under way';
    case 'step.done':
      return 'done';
    case 'step.failed':
      return `${record.failure.class}, so ${record.action}${record.next_at ? ` (next try ${record.next_at})` : ''}: ${record.failure.message}`;
    case 'draft.filed':
    case 'draft.gated': {
      const { title, blocked } = record.version;
      return blocked ? `the gate holds "${title}"` : `"${title}" passed the gate (approval: ${record.approval})`;
    }
    case 'draft.approved':
      return `approved by ${record.by}${record.time ? `, for ${record.time}` : ''}`;
    case 'draft.rejected':
      if (record.dropped) return `dropped by ${record.by}, with its run`;
      return `rejected by ${record.by}${record.reason ? `: ${record.reason}` : ''}`;
    case 'draft.expired':
      return 'expired';
    case 'draft.revived':
      return `revived by ${record.by}`;
    case 'post.left':
      return `left as it is by ${record.by}`;
    case 'post.resent':
      return 'sent again, since no clear answer had come';
    case 'post.delivered': {
      const { live, url } = record.receipt;
      const what = record.by ? `marked published by ${record.by}` : live ? 'published' : 'submitted';
      return url ? `${what} at ${url}` : what;
    }
    case 'post.outdated':
      return 'keeps its older text';
    case 'post.absent':
      return `found absent by ${record.by}`;
    case 'post.declined':
      return `rejected: ${record.reason}`;
    case 'post.dropped':
      return `dropped by ${record.by}`;
    case 'post.unpublishing':
      return `to be unpublished, as ${record.by} asked`;
    case 'post.unpublished':
      return `unpublished by ${record.by}`;
    case 'post.recalled':
      return 'to be checked again, after its wait';
    case 'evidence.discarded':
      return `its evidence was discarded by ${record.by}`;
    case 'draft.relayed':
      return record.runs.length > 0
        ? `passed on to its other editions or adaptations, by ${record.runs.map(({ run }) => run).join(', ')}`
        : undefined;
    case 'backlog.returned':
      return `its topic went back to the backlog: ${record.why}`;
    default:
      // The other records are bookkeeping.
      return undefined;
  }
}

const ASKED: Record<Purpose, string> = {
  edit: 'edited',
  revise: 'revision asked for',
  waive: 'findings waived',
  update: 'updated',
  submit: 'submitted',
  follow: 'set to follow the update of another edition',
  recheck: 'an update was begun, because a source has changed',
};

/** An older record does not say who started its run, or what for. */
function describeStart({ run, kind, draft, slot, late, purpose, by, words }: RunStart & { run: string }): string {
  if (purpose) return `${ASKED[purpose]}${by ? ` by ${by}` : ''}${words ? `: ${words}` : ''}`;
  if (kind === 'recheck') return `the weekly recheck started, as run ${run}`;
  if (draft) return `a change to the draft was asked for, as run ${run}`;
  const cause = slot ? `${late ? 'late ' : ''}for the slot ${slot}` : `by ${by ?? 'hand'}`;
  return `${kind === 'evolve' ? "the Evolver's run" : 'run'} ${run} started ${cause}`;
}

function describeEnding(end: Ending): string {
  if (end.ending === 'skipped') return `skipped: ${end.reason}`;
  if (end.ending === 'failed') return `failed: ${end.failure.message}`;
  return end.ending === 'cancelled' && end.by ? `cancelled by ${end.by}` : end.ending;
}
