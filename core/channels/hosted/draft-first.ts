import * as z from 'zod';
import type { Attempt, Channel, Receipt } from '../channel.ts';
import { tolerateUnreadable } from './api.ts';

interface Drafts<Payload> {
  /** Stores a copy that no reader can see, and returns its id. */
  create(payload: Payload): Promise<string>;
  /** Makes that copy public with the whole payload. Safe to repeat. */
  release(payload: Payload, id: string, attempt: Attempt): Promise<Receipt>;
  /** Our copy, which has a receipt once it is public. */
  find(payload: Payload, id: string | undefined): Promise<{ id: string; receipt?: Receipt } | undefined>;
}

const Memo = z.object({ draft: z.string() });

/**
 * Publishes exactly once on a service that has no idempotency key: create a private draft, journal its id, then make
 * that draft public. Sending again is safe, and a lost reply leaves at worst a second private draft.
 */
export function draftFirst<Payload>(drafts: Drafts<Payload>): Pick<Channel<Payload>, 'publish' | 'reconcile'> {
  return {
    async publish(payload, attempt) {
      let id = Memo.safeParse(attempt.memo).data?.draft;
      if (id === undefined) {
        id = await drafts.create(payload);
        await attempt.remember({ draft: id });
      }
      return drafts.release(payload, id, attempt);
    },

    async reconcile(payload, attempt) {
      const id = Memo.safeParse(attempt.memo).data?.draft;
      const found = await drafts.find(payload, id).catch(tolerateUnreadable);
      if (found && id === undefined) await attempt.remember({ draft: found.id });
      return found?.receipt ?? 'resend';
    },
  };
}
