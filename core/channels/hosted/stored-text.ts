// Services rewrite what they are sent, so a post is compared with what its service last said that it had stored.
import * as z from 'zod';
import { sha256 } from '../../io/hash.ts';
import type { Attempt, Receipt } from '../channel.ts';
import { EditedByHand } from '../edited.ts';
import { withoutMark } from './mark.ts';

const Detail = z.object({ stored: z.string() });
const UNEDITED = 'unedited';

/** The part of a receipt that stands for a post's texts, such as its title and body, if the service gave all. */
export function storedText(...texts: (string | null | undefined)[]): Pick<Receipt, 'detail'> {
  const trimmed = texts.map((text) =>
    withoutMark(text ?? '')
      .replaceAll('\r\n', '\n')
      .trim(),
  );
  return texts.every(Boolean) ? { detail: { stored: sha256(JSON.stringify(trimmed)).slice(0, 16) } } : {};
}

/**
 * Before an update. `read` gives the post's receipt as the service has it now. A receipt from 0.1.0 stands for no text,
 * so that post is compared with the payload that was sent, of which `asSent` gives the `storedText`.
 */
export async function requireUnedited(
  receipt: Receipt,
  attempt: Attempt,
  read: () => Promise<Receipt | undefined>,
  asSent?: (payload: unknown) => Pick<Receipt, 'detail'>,
): Promise<void> {
  // After a lost reply the text may differ because the update itself has landed.
  if (attempt.overwrite || attempt.memo === UNEDITED) return;
  const now = storedIn(await read());
  const before = storedIn(receipt);
  if (now && now !== before) {
    const post = receipt.url ?? 'The post';
    if (before) throw new EditedByHand(post);
    const sent = await attempt.sent?.();
    if (!sent || storedIn(asSent?.(sent)) !== now) throw new EditedByHand(post, 'it is not known to be as it was sent');
  }
  await attempt.remember(UNEDITED);
}

function storedIn(receipt: Pick<Receipt, 'detail'> | undefined): string | undefined {
  return Detail.safeParse(receipt?.detail).data?.stored;
}
