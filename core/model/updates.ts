import * as z from 'zod';
import { reducer } from './reducer.ts';

/** What the operator asked for in Telegram: by a command, a button or a reply. */
const Asked = z.object({
  /** Names the update among those of every bot. */
  update: z.string(),
  by: z.string(),
  command: z.string(),
  /** All that follows the command. */
  text: z.string(),
  /** For a button: the version of the text that it was shown with. */
  version: z.string().optional(),
  /** For a button that approves all of an article's waiting editions: the id that names them. */
  editions: z.string().optional(),
  /** For a message: when it was written, which may be a day before it is read. */
  written_at: z.iso.datetime().optional(),
});
export type Asked = z.infer<typeof Asked>;

export interface Order extends Asked {
  receivedAt: number;
}

/** Work whose end the operator is to hear of: a run, or with `post`, that post's draft. */
const Awaited = z.object({ domain: z.string(), run: z.string(), post: z.string().optional() });
export type Awaited = z.infer<typeof Awaited>;

/** Someone who wrote to the bot and may not act. Most often it is the operator, with a wrong setting. */
const Stranger = z.object({ chat: z.int(), user: z.int().optional(), name: z.string() });
export type Stranger = z.infer<typeof Stranger>;

export const updateEntries = [
  /** Written before Telegram is told that the update has arrived. */
  z.object({ type: z.literal('update.received'), ...Asked.shape }),
  z.object({ type: z.literal('update.handled'), update: z.string(), awaits: z.array(Awaited) }),
  z.object({ type: z.literal('update.followed'), ...Awaited.shape }),
  z.object({ type: z.literal('update.ignored'), ...Stranger.shape }),
] as const;

export interface UpdatesState {
  /** Received and not yet handled, oldest first. */
  orders: Order[];
  /**
   * The names of the latest updates. The highest id is not enough: after a quiet week Telegram restarts at a random
   * one.
   */
  updatesSeen: string[];
  awaited: (Awaited & { since: number })[];
  strangers: Stranger[];
}

/** Telegram can send again the updates of one reply, which is at most 100. */
const REMEMBER_UPDATES = 200;
const REMEMBER_STRANGERS = 10;

export const applyUpdate = reducer([updateEntries], (state: UpdatesState, record) => {
  switch (record.type) {
    case 'update.received':
      state.orders.push({ ...Asked.parse(record), receivedAt: Date.parse(record.at) });
      state.updatesSeen = [...state.updatesSeen, record.update].slice(-REMEMBER_UPDATES);
      return;
    case 'update.handled':
      state.orders = state.orders.filter(({ update }) => update !== record.update);
      for (const work of record.awaits)
        if (!state.awaited.some((it) => isSameWork(it, work)))
          state.awaited.push({ ...work, since: Date.parse(record.at) });
      return;
    case 'update.followed':
      state.awaited = state.awaited.filter((it) => !isSameWork(it, record));
      return;
    case 'update.ignored':
      state.strangers = [...state.strangers, Stranger.parse(record)].slice(-REMEMBER_STRANGERS);
  }
});

export function isSameWork(one: Awaited, other: Awaited): boolean {
  return one.run === other.run && one.post === other.post;
}
