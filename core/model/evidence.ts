import * as z from 'zod';
import { DAY } from '../io/clock.ts';
import { FailureData } from '../io/failure.ts';
import { Json } from '../io/json.ts';
import { backlogEntries } from './backlog.ts';
import { reducer } from './reducer.ts';

export const SourceReport = z.object({
  name: z.string(),
  cursor: Json.optional(),
  /** The artifact that holds the cursor instead, if that is too long to record at every run. */
  longCursor: z.string().optional(),
  /** The artifacts that hold its unseen items. They are kept because the source may not return them again. */
  kept: z.union([z.string(), z.array(z.string())]).optional(),
  /** How many of its items are unseen or, in a library, unused. */
  unseen: z.int().optional(),
  library: z.boolean().optional(),
  failure: FailureData.optional(),
  /** It was read, but is empty or partly unreadable. That counts towards a notice as a failure does. */
  fault: z.string().optional(),
});
export type SourceReport = z.infer<typeof SourceReport>;

/** What is kept of a password that was removed from a text. A distinctive one is no ordinary word. */
export const PasswordTrace = z.object({ hash: z.string(), length: z.int(), isDistinctive: z.boolean() });
export type PasswordTrace = z.infer<typeof PasswordTrace>;

export const evidenceEntries = [
  /**
   * Every source of the domain, as a run left it. A cursor and the items before it are in one record, so a crash skips
   * none.
   */
  z.object({ type: z.literal('sources.read'), run: z.string(), sources: z.array(SourceReport) }),
  /** `evidence` is the note's identity as an item. */
  z.object({
    type: z.literal('note.added'),
    note: z.string(),
    evidence: z.string(),
    text: z.string(),
    passwords: z.array(PasswordTrace).optional(),
    by: z.string(),
  }),
  /** The operator has marked these items as seen, because every run that was offered them failed. */
  z.object({ type: z.literal('evidence.discarded'), run: z.string(), seen: z.array(z.string()), by: z.string() }),
  /** More identities of what has been seen. No plan is behind them. */
  z.object({ type: z.literal('evidence.recognised'), seen: z.array(z.string()) }),
  /** A draft cites these passed-over texts, although its brief did not. */
  z.object({ type: z.literal('evidence.used'), run: z.string(), seen: z.array(z.string()) }),
  z.object({ type: z.literal('artifacts.expired'), count: z.int() }),
] as const;

export interface SourceState extends SourceReport {
  /** The run that read it last, and how many in a row have failed to. */
  run: string;
  failedRuns: number;
  turn?: string;
}

export interface Note {
  id: string;
  evidence: string;
  text: string;
  passwords?: PasswordTrace[];
  at: string;
}

/** An item of the operator's own that plans have been offered, and none has used. */
interface PassedOver {
  times: number;
  at: number;
  /** Set if it came from `note`, since no source will give it again. */
  note?: Note;
}

/** How often such an item is offered again, and for how long it waits for the next time. */
const MORE_OFFERS = 3;
const OFFER_AGAIN_WITHIN = 90 * DAY;

export interface EvidenceState {
  sources: SourceState[];
  /** The operator's notes that no plan has been offered yet. */
  notes: Note[];
  /**
   * The ids of the items that a plan has been offered. Each key is an id's first two characters, and its value is the
   * rest of every such id, joined by spaces. Years of ids take far less memory and load far sooner than with a key for
   * each.
   */
  seen: Record<string, string>;
  /** The seen items that are to be offered again, by the identity of their text. */
  passedOver: Record<string, PassedOver>;
  artifactsExpiredAt?: number;
}

export function sourceState(state: EvidenceState, name: string): SourceState | undefined {
  return state.sources.find((source) => source.name === name);
}

export function isSeen(state: EvidenceState, id: string): boolean {
  return state.seen[id.slice(0, 2)]?.includes(`${id.slice(2)} `) ?? false;
}

export const applyEvidence = reducer([evidenceEntries, backlogEntries], (state: EvidenceState, record) => {
  switch (record.type) {
    case 'sources.read':
      state.sources = record.sources.map((report) => {
        const before = sourceState(state, report.name);
        const failedRuns =
          report.failure || report.fault ? (before?.failedRuns ?? 0) + Number(before?.run !== record.run) : 0;
        return { ...report, run: record.run, failedRuns, turn: before?.turn };
      });
      return;
    case 'run.planned': {
      const passedOver = stillPassedOver(state, record.unused ?? [], Date.parse(record.at));
      markSeen(state, record.seen);
      Object.assign(state.passedOver, passedOver);
      for (const [text, { at }] of Object.entries(state.passedOver))
        if (Date.parse(record.at) - at > OFFER_AGAIN_WITHIN) delete state.passedOver[text];
      for (const { name, turn, used } of record.libraries) {
        const source = sourceState(state, name);
        if (source) Object.assign(source, { turn, unseen: Math.max(0, (source.unseen ?? 0) - used) });
      }
      return;
    }
    case 'evidence.used':
    case 'evidence.discarded':
    case 'evidence.recognised':
      markSeen(state, record.seen);
      return;
    case 'note.added': {
      const { note: id, evidence, text, passwords, at } = record;
      state.notes.push({ id, evidence, text, ...(passwords && { passwords }), at });
      return;
    }
    case 'artifacts.expired':
      state.artifactsExpiredAt = Date.parse(record.at);
  }
});

/** Counts one more offer of each unused item, and returns those that have any left. */
function stillPassedOver(state: EvidenceState, unused: { identity: string; text: string }[], at: number) {
  const left: EvidenceState['passedOver'] = {};
  for (const { identity, text } of unused) {
    const { times = 0, note = state.notes.find(({ evidence }) => evidence === identity) } =
      state.passedOver[text] ?? {};
    if (times < MORE_OFFERS) left[text] = { times: times + 1, at, note };
  }
  return left;
}

function markSeen(state: EvidenceState, identities: string[]): void {
  for (const id of identities) delete state.passedOver[id];
  for (const id of identities.filter((id) => !isSeen(state, id))) {
    state.seen[id.slice(0, 2)] = `${state.seen[id.slice(0, 2)] ?? ''}${id.slice(2)} `;
  }
  state.notes = state.notes.filter((note) => !isSeen(state, note.evidence));
}
