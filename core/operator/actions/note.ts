import { withoutHidden } from '../../content/hidden.ts';
import { withoutPasswords } from '../../content/passwords.ts';
import { iso } from '../../io/clock.ts';
import { UsageError } from '../../io/failure.ts';
import { newId } from '../../io/hash.ts';
import { redact } from '../../io/secrets.ts';
import { formatSize } from '../../io/size.ts';
import { noteAsEvidence } from '../../runs/cycle/collect/offer.ts';
import { ITEM_BYTES } from '../../sources/documents/pieces.ts';
import { domainJournal } from '../../workspace/domain.ts';
import { requireDomain } from '../../workspace/domain-folders.ts';
import type { Workspace } from '../../workspace/workspace.ts';

interface AddedNote {
  id: string;
  domain: string;
  /** False if the same words were waiting already, as when a message is delivered twice. */
  added: boolean;
}

/** Stores something that the operator saw or did, as evidence for the domain's next run. */
export async function addNote(workspace: Workspace, domain: string, written: string, by: string): Promise<AddedNote> {
  await requireDomain(workspace, domain);
  const { text, passwords } = operatorsWords(written, 'note');
  const id = newId('n');
  const evidence = noteAsEvidence({ id, text, at: iso(workspace.clock.now()) }).identity;
  let stored = id;
  await domainJournal(workspace, domain).transact(({ notes }) => {
    stored = notes.find((note) => note.text === text)?.id ?? id;
    return stored === id ? [{ type: 'note.added', note: id, evidence, text, passwords, by }] : [];
  });
  return { id: stored, domain, added: stored === id };
}

/** What the operator typed, without secrets, passwords or comments. It must fit one item of evidence. */
export function operatorsWords(written: string, noun: 'note' | 'instruction') {
  const text = redact(withoutHidden(written.replaceAll(/\r\n?/g, '\n'))).trim();
  if (!text) throw new UsageError(`The ${noun} is empty.`);
  const size = Buffer.byteLength(text);
  if (size <= ITEM_BYTES) return withoutPasswords(text);
  throw new UsageError(
    `The ${noun} is ${formatSize(size)}, and the limit is ${formatSize(ITEM_BYTES)}. Put a longer text where a files source reads it.`,
  );
}
