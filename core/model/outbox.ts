import * as z from 'zod';
import { DAY } from '../io/clock.ts';
import { Button, NextAction } from './next-action.ts';
import { reducer } from './reducer.ts';

/** A message for the operator. All of it is plain text. */
export const Notice = z.object({
  /** Queuing a notice with the same key again does nothing. */
  key: z.string(),
  /** An `answer` is to something that the operator asked in Telegram. It goes there alone, ahead of the rest. */
  level: z.enum(['failure', 'recovery', 'decision', 'info', 'answer']),
  domain: z.string().optional(),
  title: z.string(),
  body: z.string(),
  /** What to do about it, the likeliest first. It becomes the last line, and buttons where a destination has them. */
  next: z.array(NextAction).optional(),
  /** Buttons in place of those of `next`, or with no such line, as under the answer to `/show`. */
  buttons: z.array(Button).optional(),
  /** Artifacts of `domain` to show with it. */
  images: z.array(z.object({ name: z.string(), hash: z.string() })).optional(),
  /** Asks for a reply, with this hint in the field. */
  asks: z.string().optional(),
});
export type Notice = z.infer<typeof Notice>;

/** What a notice says, without the key that it is queued under. */
export type NoticeContent = Omit<Notice, 'key'>;

const key = z.string();
/** The name of a destination. */
const to = z.string();

export const outboxEntries = [
  z.object({ type: z.literal('notice.queued'), notice: Notice }),
  /** A destination has taken part number `part`, counted from 1, of the `of` that it gets. */
  z.object({ type: z.literal('notice.delivered'), key, to, part: z.int(), of: z.int() }),
  /** A destination will never take this notice. */
  z.object({ type: z.literal('notice.refused'), key, to, reason: z.string() }),
  /** Every destination has taken all of it or refused it, so it leaves the outbox. */
  z.object({ type: z.literal('notice.sent'), key }),
  /** What it asks has lapsed. Destinations that have not had it get `instead`, or nothing if a later notice says it all. */
  z.object({ type: z.literal('notice.lapsed'), key, instead: Notice.omit({ key: true }).optional() }),
  /** A destination has named a time before which it wants nothing, from any process. */
  z.object({ type: z.literal('notices.deferred'), to, until: z.iso.datetime() }),
] as const;

export interface Queued extends Notice {
  /** How many parts each destination has taken, or `done` once it has taken all of them or refused. */
  progress: Partial<Record<string, number | 'done'>>;
}

export interface OutboxState {
  /** Oldest first. */
  outbox: Queued[];
  /** When each key was queued. */
  noticed: Record<string, number>;
  /** When each destination was last sent messages, oldest first, and until when it wants none. */
  traffic: Record<string, { sentAt: number[]; deferredAt?: number; deferredUntil?: number }>;
}

/** How long a key keeps a notice from being queued again. A condition that lasts longer is announced again. */
const REMEMBER_KEYS = 90 * DAY;

/** Enough for the rate limit that counts the most messages. */
const REMEMBER_SENDS = 20;

export const applyOutbox = reducer([outboxEntries], (state: OutboxState, record) => {
  const at = Date.parse(record.at);
  switch (record.type) {
    case 'notice.queued':
      for (const [key, queuedAt] of Object.entries(state.noticed))
        if (at - queuedAt > REMEMBER_KEYS && !state.outbox.some((it) => it.key === key)) delete state.noticed[key];
      state.noticed[record.notice.key] = at;
      state.outbox.push({ ...record.notice, progress: {} });
      return;
    case 'notice.delivered':
    case 'notice.refused': {
      const notice = state.outbox.find(({ key }) => key === record.key);
      const hasMore = record.type === 'notice.delivered' && record.part < record.of;
      if (notice) notice.progress[record.to] = hasMore ? record.part : 'done';
      state.traffic[record.to] = { sentAt: [...trafficOf(state, record.to).sentAt, at].slice(-REMEMBER_SENDS) };
      return;
    }
    case 'notice.lapsed':
      state.outbox = state.outbox.flatMap((notice) => {
        if (notice.key !== record.key) return notice;
        const done = Object.entries(notice.progress).filter(([, progress]) => progress === 'done');
        return record.instead ? { key: record.key, ...record.instead, progress: Object.fromEntries(done) } : [];
      });
      return;
    case 'notice.sent':
      state.outbox = state.outbox.filter(({ key }) => key !== record.key);
      return;
    case 'notices.deferred':
      state.traffic[record.to] = {
        ...trafficOf(state, record.to),
        deferredAt: at,
        deferredUntil: Date.parse(record.until),
      };
  }
});

/** The entry that queues `notice`, unless its key has been queued before. */
export function queued(state: OutboxState, notice: Notice): { type: 'notice.queued'; notice: Notice }[] {
  return Object.hasOwn(state.noticed, notice.key) ? [] : [{ type: 'notice.queued', notice }];
}

export function trafficOf({ traffic }: OutboxState, destination: string): OutboxState['traffic'][string] {
  return traffic[destination] ?? { sentAt: [] };
}
