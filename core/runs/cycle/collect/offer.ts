import { bytesOf, type Collected, collected } from '../../../content/evidence.ts';
import { withoutHidden } from '../../../content/hidden.ts';
import { KB } from '../../../io/size.ts';
import type { Note } from '../../../model/evidence.ts';
import type { Domain } from '../../../workspace/domain.ts';
import { sectionText } from '../../../workspace/prose.ts';

export function evidenceBytes({ settings }: Domain): number {
  return settings.evidence_kb * KB;
}

/**
 * Takes whole items from each list in turn, so that a busy source cannot crowd out a quiet one, until they fill
 * `bytes`. The result is in the lists' own order. What does not fit is neither cut nor summarised: it waits.
 */
export function shareOut(lists: Collected[][], bytes: number): Collected[] {
  const taken = new Set<Collected>();
  let left = bytes;
  let open = lists;
  for (let round = 0; open.length > 0; round++) {
    open = open.filter((list) => {
      const item = list[round];
      if (!item || (bytesOf(item) > left && taken.size > 0)) return false;
      left -= bytesOf(item);
      return taken.add(item);
    });
  }
  return lists.flat().filter((item) => taken.has(item));
}

/** The strategy's `## Facts`, which the operator vouches for. */
export function factsOf(prose: string): Collected[] {
  const text = withoutHidden(sectionText(prose, 'facts') ?? '').trim();
  return text
    ? [collected({ key: 'facts', title: 'Facts', text }, { source: 'strategy.md', kind: 'facts', own: true })]
    : [];
}

export function noteAsEvidence({ id, text, passwords, at }: Omit<Note, 'evidence'>): Collected {
  const item = collected({ key: id, text, date: at }, { source: 'notes', kind: 'item', own: true });
  return passwords ? { ...item, passwords } : item;
}
