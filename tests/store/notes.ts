import * as z from 'zod';
import type { JournalKind } from '../../core/store/store.ts';

const Note = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('noted'), text: z.string() }),
  z.strictObject({ type: z.literal('struck'), text: z.string() }),
]);

/** A small journal for tests of the store. Striking what was never noted is a record that cannot be folded. */
export const notes: JournalKind<z.infer<typeof Note>, { texts: string[] }> = {
  file: 'journal.jsonl',
  entry: Note,
  initial: () => ({ texts: [] }),
  apply(state, { type, text }) {
    if (type === 'noted') state.texts.push(text);
    else if (state.texts.includes(text)) state.texts.splice(state.texts.indexOf(text), 1);
    else throw new Error(`no note ${text}`);
  },
};

export const kinds = { workspace: [notes], domain: [notes] };

export function note(...texts: string[]) {
  return () => texts.map((text) => ({ type: 'noted' as const, text }));
}

/** The line that the store would write. */
export function line(seq: number, text: string, more = {}): string {
  return `${JSON.stringify({ v: 1, seq, at: '2026-01-01T00:00:00.000Z', type: 'noted', text, ...more })}\n`;
}
