import * as z from 'zod';
import { FailureData } from '../io/failure.ts';
import type { JournalKind, Stamped } from '../store/store.ts';
import { channelRenamed } from './behind.ts';
import { countsAt, dayNumber, setPoint, settle, type Track } from './track.ts';

const day = z.iso.date();
const Figures = z.record(z.string(), z.number());

/** The `source` of a channel's own counts. */
export const OWN_COUNTS = 'channel';

const origin = { channel: z.string(), source: z.string() };

/** A post that the channel's account had before harness-ops began to publish there. */
const EarlierPost = z.object({
  id: z.string(),
  ref: z.string(),
  title: z.string(),
  url: z.string().optional(),
  publishedAt: z.iso.datetime(),
});
type EarlierPost = z.infer<typeof EarlierPost>;

const Evaluation = z.object({
  type: z.literal('rule'),
  name: z.string(),
  /** Changes with the rule's channel, window and condition. A streak belongs to one fingerprint. */
  fingerprint: z.string(),
  day,
  state: z.enum(['clear', 'holding', 'fired', 'no-data', 'starved']),
  value: z.number().optional(),
  figures: Figures,
  /** The last day on which the condition could be evaluated. */
  knownOn: day.optional(),
  /** When the condition began to hold. A few days without data do not reset it. */
  heldSince: z.iso.datetime().optional(),
  unknownSince: z.iso.datetime().optional(),
  /** The day on which the rule entered its current `fired` or `starved` state. */
  raisedOn: day.optional(),
});
export type Evaluation = z.infer<typeof Evaluation>;

const MetricsReading = z.object({
  type: z.literal('reading'),
  ...origin,
  post: z.string(),
  published: day,
  day,
  basis: z.enum(['daily', 'total']),
  /** It replaces any earlier reading of the same post, source and day. A metric that is absent is missing. */
  counts: Figures,
});
export type MetricsReading = z.infer<typeof MetricsReading>;

export const MetricsEntry = z.discriminatedUnion('type', [
  MetricsReading,
  /** These posts' totals were read on this day, and had not changed since the reading before. */
  z.object({ type: z.literal('unchanged'), ...origin, day, posts: z.array(z.string()) }),
  /**
   * A source was read successfully. This follows its readings. `covers` has the first and last day of each daily
   * metric.
   */
  z.object({
    type: z.literal('read'),
    ...origin,
    day,
    from: day.optional(),
    covers: z.array(z.object({ metric: z.string(), first: day, last: day })),
  }),
  z.object({ type: z.literal('missing'), ...origin, day, failure: FailureData }),
  /** With `more`, the account has older posts that the next run lists. */
  z.object({
    type: z.literal('earlier-posts'),
    channel: z.string(),
    posts: z.array(EarlierPost),
    more: z.literal(true).optional(),
  }),
  channelRenamed,
  Evaluation,
]);
export type MetricsEntry = z.infer<typeof MetricsEntry>;

export interface SourceState {
  channel: string;
  source: string;
  /** The day of its last answer, and the earliest day that it was ever asked about. */
  readOn?: string;
  from?: string;
  covers: { metric: string; first: string; last: string }[];
  /** Set while its last reading is a failed one. */
  missing?: { day: string; message: string };
}

export interface MetricsState {
  /** By post id. */
  tracks: Record<string, Track[]>;
  sources: SourceState[];
  accounts: { channel: string; posts: EarlierPost[]; more?: true }[];
  /** The last evaluation under each name. */
  rules: Evaluation[];
}

export const METRICS_JOURNAL: JournalKind<MetricsEntry, MetricsState> = {
  file: 'metrics.jsonl',
  entry: MetricsEntry,
  initial: () => ({ tracks: {}, sources: [], accounts: [], rules: [] }),
  apply,
};

export interface Origin {
  channel: string;
  source: string;
}

export function sourceIn(state: MetricsState, { channel, source }: Origin): SourceState | undefined {
  return state.sources.find((known) => known.channel === channel && known.source === source);
}

export function trackIn(state: MetricsState, post: string, source: string): Track | undefined {
  return state.tracks[post]?.find((track) => track.source === source);
}

function apply(state: MetricsState, record: Stamped<MetricsEntry>): void {
  switch (record.type) {
    case 'reading':
      setPoint(trackFor(state, record), dayNumber(record.day), record.counts);
      break;
    case 'unchanged':
      for (const post of record.posts) repeatLast(trackIn(state, post, record.source), dayNumber(record.day));
      break;
    case 'read':
      closeReading(state, record);
      break;
    case 'missing':
      sourceFor(state, record).missing = { day: record.day, message: record.failure.message };
      break;
    case 'earlier-posts':
      state.accounts = state.accounts.filter(({ channel }) => channel !== record.channel);
      state.accounts.push({ channel: record.channel, posts: record.posts, ...(record.more && { more: true }) });
      break;
    case 'channel.renamed':
      state.accounts = renamed(state.accounts, record, () => '');
      state.sources = renamed(state.sources, record, ({ source }) => source);
      break;
    case 'rule': {
      const { v: _v, seq: _seq, at: _at, epoch: _epoch, ...evaluation } = record;
      state.rules = [...state.rules.filter(({ name }) => name !== record.name), evaluation];
    }
  }
}

/** What was read under the old name goes further back, so it replaces what has been read under the new one since. */
function renamed<T extends { channel: string }>(
  list: T[],
  { from, to }: { from: string; to: string },
  keyOf: (entry: T) => string,
): T[] {
  const old = list.filter(({ channel }) => channel === from).map(keyOf);
  return list
    .filter((entry) => entry.channel !== to || !old.includes(keyOf(entry)))
    .map((entry) => (entry.channel === from ? { ...entry, channel: to } : entry));
}

/** A source that changes its basis starts its tracks again, since the two kinds of point cannot be mixed. */
function trackFor(state: MetricsState, { post, source, basis, published }: MetricsReading): Track {
  const known = trackIn(state, post, source);
  if (known?.basis === basis) return known;
  const track: Track = { source, basis, published: dayNumber(published), metrics: [], points: [] };
  state.tracks[post] = [...(state.tracks[post] ?? []).filter((other) => other !== known), track];
  return track;
}

function repeatLast(track: Track | undefined, day: number): void {
  const last = track?.points.findLast(([other]) => other < day);
  if (track && last) setPoint(track, day, countsAt(track, last));
}

function sourceFor(state: MetricsState, { channel, source }: Origin): SourceState {
  const known = sourceIn(state, { channel, source });
  if (known) return known;
  const added = { channel, source, covers: [] };
  state.sources.push(added);
  return added;
}

function closeReading(state: MetricsState, record: Extract<MetricsEntry, { type: 'read' }>): void {
  const source = sourceFor(state, record);
  const week = (day: string) => Math.floor(dayNumber(day) / 7);
  // Once a week is enough, and keeps a fold from the start from visiting every track for every day.
  if (!source.readOn || week(source.readOn) !== week(record.day))
    for (const tracks of Object.values(state.tracks))
      for (const track of tracks) if (track.source === record.source) settle(track, dayNumber(record.day));
  delete source.missing;
  Object.assign(source, { readOn: record.day, covers: record.covers }, record.from && { from: record.from });
}
