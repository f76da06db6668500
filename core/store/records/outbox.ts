import { z } from 'zod';
import { DAY } from '../../io/clock.ts';
import type { WorkspaceRecord, WorkspaceState } from './workspace.ts';

/** A message for the operator. All of it is plain text. */
export const Notice = z.object({
  /** Queuing a notice with the same key again does nothing. */
  key: z.string(),
  level: z.enum(['failure', 'recovery', 'decision', 'info']),
  domain: z.string().optional(),
  title: z.string(),
  body: z.string(),
  /** `version` ties a button to the text that it came with. */
  buttons: z
    .array(
      z.object({
        action: z.enum(['approve', 'reject', 'retry', 'revert']),
        id: z.string(),
        version: z.string().optional(),
      }),
    )
    .optional(),
  /** Artifacts of `domain` to show with it. */
  images: z.array(z.object({ name: z.string(), hash: z.string() })).optional(),
});
export type Notice = z.infer<typeof Notice>;

export const outboxEntries = [
  z.object({ type: z.literal('notice.queued'), notice: Notice }),
  z.object({ type: z.literal('notice.sent'), key: z.string() }),
] as const;

export interface OutboxState {
  /** Oldest first. */
  outbox: Notice[];
  /** When each key was queued. */
  noticed: Record<string, number>;
}

/** Whatever is announced from state must stop being so sooner than this, or it is announced again. */
const REMEMBER_KEYS = 90 * DAY;

export function applyOutbox(state: WorkspaceState, record: WorkspaceRecord): void {
  if (record.type === 'notice.sent') state.outbox = state.outbox.filter(({ key }) => key !== record.key);
  if (record.type !== 'notice.queued') return;
  const at = Date.parse(record.at);
  for (const [key, queuedAt] of Object.entries(state.noticed))
    if (at - queuedAt > REMEMBER_KEYS) delete state.noticed[key];
  state.noticed[record.notice.key] = at;
  state.outbox.push(record.notice);
}
