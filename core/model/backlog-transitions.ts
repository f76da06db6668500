import {
  type BacklogItem,
  type BacklogState,
  backlogEntries,
  type Filed,
  isOwed,
  itemsOf,
  REPEAT_WINDOW,
  subjectsOf,
} from './backlog.ts';
import { type Draft, type DraftsState, draftEntries, liveDrafts, postsOf } from './drafts.ts';
import { isUnsent, postEntries } from './posts.ts';
import { reducer } from './reducer.ts';
import { type RunsState, runEntries } from './runs.ts';

const REJECTED = 'its draft was rejected';
const MOST_FAILED_RUNS = 2;
const MOST_SETBACKS = 3;
/**
 * An item is dropped after this many plans have passed it over. While it is open, no run is skipped and each is paid
 * for.
 */
const MOST_DECLINED = 3;

export const applyBacklog = reducer(
  [backlogEntries, runEntries, postEntries, draftEntries],
  (state: BacklogState & RunsState & DraftsState, record) => {
    const at = Date.parse(record.at);
    switch (record.type) {
      case 'run.planned': {
        for (const item of Object.values(state.backlog)) {
          const { id, closed, series } = item;
          const isKept = isOwed(item) || (series && closed?.status === 'done');
          if (closed && !isKept && at - closed.at > REPEAT_WINDOW) delete state.backlog[id];
        }
        const run = state.runs[record.run];
        for (const item of record.filed) file(state, run?.offline ? { ...item, offline: true } : item, at);
        for (const { id, angle, evidence, cites, versions } of record.sharpened ?? [])
          Object.assign(state.backlog[id] ?? {}, { angle, evidence, cites, versions });
        state.returned = state.returned.filter((id) => !record.seen.includes(id));
        for (const item of itemsOf(state, record.declined)) {
          if (++item.declined >= MOST_DECLINED) giveUp(item, at, 'the Strategist kept passing it over');
        }
        if (run) run.items = record.chosen;
        return;
      }
      case 'run.ended': {
        const { ending } = record.end;
        if (ending === 'cancelled')
          for (const item of subjectsOf(state, record.run)) drop(item, at, 'its run was cancelled');
        if (ending === 'failed')
          for (const item of itemsOf(state, state.runs[record.run]?.items ?? [])) countFailure(item, record.run, at);
        return;
      }
      case 'post.delivered': {
        const draft = state.drafts[state.posts[record.post]?.draft ?? ''];
        const item = state.backlog[draft?.item ?? ''];
        if (!item || !record.receipt.live || item.closed?.status === 'done') return;
        if (draft?.format === 'patch') Object.assign(item, { merged: true, closed: undefined });
        else item.closed = { status: 'done', at };
        return;
      }
      case 'draft.rejected':
        for (const item of itemsOf(state, [state.drafts[record.draft]?.item ?? ''])) giveBack(state, item);
        return;
      case 'backlog.done':
        for (const item of itemsOf(state, [record.item])) item.closed = { status: 'done', at };
        return;
      case 'draft.revived':
        for (const item of itemsOf(state, [state.drafts[record.draft]?.item ?? '']))
          if (item.closed?.status === 'dropped') delete item.closed;
        return;
      case 'backlog.added':
        file(state, record.item, at);
        return;
      case 'backlog.dated':
        for (const item of itemsOf(state, [record.item])) {
          item.on = record.on;
          if (item.closed?.byItself)
            Object.assign(item, { closed: undefined, failedRuns: [], declined: 0, setbacks: [] });
        }
        // The new day replaces the time that an approval named, and `post_ttl` starts again.
        for (const draft of liveDrafts(state))
          if (draft.item === record.item) Object.assign(draft, { sendAt: undefined, retriedAt: at });
        return;
      case 'backlog.supplied':
        for (const item of itemsOf(state, [record.item])) {
          Object.assign(item, { evidence: record.evidence, cites: record.cites });
          // The operator's pages are supplied anew in each run, and are no answer to a question that they left open.
          if (!item.urls) delete item.research;
        }
        return;
      case 'backlog.returned':
        for (const item of itemsOf(state, [record.item])) {
          item.setbacks = [...(item.setbacks ?? []), { run: record.run, at, why: record.why }];
          if (record.research) item.research = record.research;
          if (item.setbacks.length >= MOST_SETBACKS)
            giveUp(item, at, 'three runs could not get the pages that it needs');
        }
        return;
      case 'backlog.dropped':
        for (const item of itemsOf(state, [record.item]))
          if (isOwed(item)) item.closed = { status: 'dropped', at, why: `dropped by ${record.by}` };
    }
  },
);

/**
 * Called when a draft is no longer live. Unless it was published, its backlog item is dropped or has a failure counted.
 */
export function settleItem(state: BacklogState & DraftsState, draft: Draft, at: number): void {
  const item = state.backlog[draft.item];
  if (!item || item.merged) return;
  const posts = postsOf(state, draft);
  if (draft.status === 'rejected' || posts.some((post) => post.closed)) drop(item, at, REJECTED);
  // A copy that was handed over may yet go live, so writing it again could post it twice.
  else if (posts.some((post) => post.delivery)) drop(item, at, 'its post never went live');
  else countFailure(item, draft.run, at, draft.status === 'expired' ? 'its second draft expired' : undefined);
}

/** Returns an item's evidence once all of its drafts are rejected, unless some post or other brief has used it. */
function giveBack(state: BacklogState & DraftsState, item: BacklogItem): void {
  const isRejected = (draft: Draft) =>
    draft.status === 'rejected' && !draft.dropped && postsOf(state, draft).every(isUnsent);
  if (item.closed && item.closed.why !== REJECTED) return;
  if (!Object.values(state.drafts).every((draft) => draft.item !== item.id || isRejected(draft))) return;
  const others = Object.values(state.backlog).filter(
    (it) => it !== item && !it.offline && it.closed?.status !== 'dropped',
  );
  const free = item.cites.filter((id) => !others.some(({ cites }) => cites.includes(id)));
  state.returned = [...new Set([...state.returned, ...free])];
}

function file(state: BacklogState, item: Filed & Pick<BacklogItem, 'offline'>, at: number): void {
  state.backlog[item.id] = { filedAt: at, ...item, failedRuns: [], declined: 0 };
}

function countFailure(item: BacklogItem, run: string, at: number, why = 'two runs failed on it'): void {
  if (!item.failedRuns.includes(run)) item.failedRuns.push(run);
  if (item.failedRuns.length >= MOST_FAILED_RUNS) giveUp(item, at, why);
}

function giveUp(item: BacklogItem, at: number, why: string): void {
  item.closed ??= { status: 'dropped', at, why, byItself: true };
}

function drop(item: BacklogItem, at: number, why: string): void {
  item.closed ??= { status: 'dropped', at, why };
}
