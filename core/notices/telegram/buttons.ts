import type { InlineKeyboardMarkup } from 'grammy/types';
import { Button } from '../../model/next-action.ts';

const LABELS: Record<Button['action'], string> = {
  approve: 'Approve',
  reject: 'Reject',
  retry: 'Retry',
  revert: 'Revert',
};

const MOST_BYTES = 64;

/** A button whose data is too long is left out. Telegram would refuse the message, and a shortened id is another id. */
export function keyboardOf(buttons: Button[]): InlineKeyboardMarkup | undefined {
  // A row of its own keeps the wider approval from being pressed by a slip.
  const rows = [buttons.filter(({ editions }) => !editions), buttons.filter(({ editions }) => editions)]
    .map((row) => row.map(keyOf).filter(({ callback_data }) => Buffer.byteLength(callback_data) <= MOST_BYTES))
    .filter((row) => row.length > 0);
  return rows.length > 0 ? { inline_keyboard: rows } : undefined;
}

function keyOf({ action, id, version, editions }: Button) {
  return {
    text: editions ? 'Approve all editions' : LABELS[action],
    callback_data: [action, id, version, editions].filter(Boolean).join(':'),
  };
}

/** The actions that can be offered as buttons. */
export function buttonsAmong(actions: unknown[]): Button[] {
  return actions.flatMap((action) => Button.safeParse(action).data ?? []);
}

export function readButton(data: string): Button | undefined {
  const [, action, id, version, editions] = /^(\w+):([^:\s]+)(?::([^:]+)(?::(.+))?)?$/.exec(data) ?? [];
  return Button.safeParse({ action, id, version, editions }).data;
}
