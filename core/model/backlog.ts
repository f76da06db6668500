import * as z from 'zod';
import { DAY } from '../io/clock.ts';
import { type DraftsState, liveDrafts } from './drafts.ts';
import { type RunsState, unfinishedRuns } from './runs.ts';

/** A brief in the backlog. Its day can be moved, a plan may sharpen its angle, and it can gain evidence. */
export const Filed = z.object({
  id: z.string(),
  topic: z.string(),
  angle: z.string(),
  /** The artifact that holds the evidence that it rests on, and those items' identities. */
  evidence: z.string().optional(),
  cites: z.array(z.string()),
  /** The version numbers in its evidence, so that a brief on the next release is not taken for a repeat of it. */
  versions: z.array(z.string()),
  /** The pages that the operator gave with it. Each run that is offered it reads them anew. */
  urls: z.array(z.string()).optional(),
  /** The questions that must be looked up before it is written. */
  research: z.array(z.string()).optional(),
  /** The day that its post is to go out, in the domain's time zone. */
  on: z.iso.date().optional(),
  /** The series that it is a part of. The parts are in the order that they were added. */
  series: z.string().optional(),
  /** For a patch: if it was planned from a text that the operator did not write, that text's address or name. */
  outside: z.string().optional(),
});
export type Filed = z.infer<typeof Filed>;

export const backlogEntries = [
  /**
   * Records a whole plan at once. `seen` is the evidence that it was offered. `chosen` are the backlog items that this
   * run writes, and `declined` those that were on offer when the Strategist chose none.
   */
  z.object({
    type: z.literal('run.planned'),
    run: z.string(),
    seen: z.array(z.string()),
    /** The operator's own items among them that no brief names, each with the identity of its text. */
    unused: z.array(z.object({ identity: z.string(), text: z.string() })).optional(),
    /**
     * For each library source: `turn` is the last item that was offered, and the next run starts after it. `used`
     * counts the items that briefs cite.
     */
    libraries: z.array(z.object({ name: z.string(), turn: z.string(), used: z.int() })),
    filed: z.array(Filed),
    chosen: z.array(z.string()),
    /** The chosen items that were in the backlog already, as this plan left them. */
    sharpened: z.array(Filed).optional(),
    declined: z.array(z.string()),
    repeats: z.array(z.object({ topic: z.string(), of: z.string() })),
  }),
  z.object({ type: z.literal('backlog.added'), item: Filed, by: z.string() }),
  /** Gives an item another day, or none. This reopens one that was dropped with no word from the operator. */
  z.object({ type: z.literal('backlog.dated'), item: z.string(), on: Filed.shape.on, by: z.string() }),
  /** The branch holds its patch, and the checks have passed there. */
  z.object({ type: z.literal('backlog.done'), item: z.string() }),
  z.object({ type: z.literal('backlog.dropped'), item: z.string(), by: z.string() }),
  /** Pages were fetched for an item, and this is now all of its evidence. */
  z.object({ type: z.literal('backlog.supplied'), item: z.string(), evidence: z.string(), cites: z.array(z.string()) }),
  /** A run could not get the pages that an item needs, and left it unwritten. `research` is what is still to be looked up. */
  z.object({
    type: z.literal('backlog.returned'),
    item: z.string(),
    run: z.string(),
    why: z.string(),
    research: Filed.shape.research,
  }),
] as const;

export interface BacklogItem extends Filed {
  filedAt: number;
  /** The runs that chose it and published nothing. */
  failedRuns: string[];
  declined: number;
  /** The offline agent filed it, so the library items that it cites do not count as used. */
  offline?: boolean;
  /** The runs that could not get the pages that it needs, oldest first. */
  setbacks?: { run: string; at: number; why: string }[];
  /** Its patch has been merged. It is done only once the checks have passed on the branch. */
  merged?: true;
  /** `byItself` says that it was dropped with no word from the operator. */
  closed?: { status: 'done' | 'dropped'; at: number; why?: string; byItself?: true };
}

export interface BacklogState {
  /** Oldest first. A closed item stays for `REPEAT_WINDOW`, and a published part of a series for good. */
  backlog: Record<string, BacklogItem>;
  /** The identities of the evidence of rejected drafts. A library offers these again, although they have been seen. */
  returned: string[];
}

/** How long after an item is closed a new brief on its subject can count as a repeat of it. */
export const REPEAT_WINDOW = 30 * DAY;

/** Items that no run is working on, and that have no live post. */
export function openItems(state: BacklogState & RunsState & DraftsState): BacklogItem[] {
  const taken = new Set([
    ...liveDrafts(state).map((draft) => draft.item),
    ...unfinishedRuns(state).flatMap((run) => run.items ?? []),
  ]);
  return Object.values(state.backlog).filter((item) => !item.closed && !item.merged && !taken.has(item.id));
}

/** Whether it is still to be published: it is open, or it has a day and was dropped with no word from the operator. */
export function isOwed({ closed, on }: BacklogItem): boolean {
  return !closed || (on !== undefined && closed.byItself === true);
}

/** The parts of an item's series, in order. Those that were dropped leave no gap. */
export function partsOf({ backlog }: BacklogState, { series }: Filed): BacklogItem[] {
  if (series === undefined) return [];
  return Object.values(backlog).filter((it) => it.series === series && (isOwed(it) || it.closed?.status === 'done'));
}

export function earlierParts(state: BacklogState, item: Filed): BacklogItem[] {
  const parts = partsOf(state, item);
  const place = parts.findIndex(({ id }) => id === item.id);
  return parts.slice(0, Math.max(0, place));
}

/** The items that a run chose, less those that are closed or that another run has taken up since. */
export function subjectsOf(state: BacklogState & RunsState & DraftsState, run: string): BacklogItem[] {
  const taken = new Set([
    ...liveDrafts(state).flatMap((draft) => (draft.run === run ? [] : draft.item)),
    ...unfinishedRuns(state).flatMap(({ id, items = [] }) => (id === run ? [] : items)),
  ]);
  return itemsOf(state, state.runs[run]?.items ?? []).filter((item) => !item.closed && !taken.has(item.id));
}

export function itemsOf(state: BacklogState, ids: string[]): BacklogItem[] {
  return ids.flatMap((id) => state.backlog[id] ?? []);
}
