import * as z from 'zod';
import type { Address } from '../address.ts';
import type { Entry, JournalKind } from '../store.ts';

export type AnyKind = JournalKind<Entry, unknown>;

/** The journals that this release knows, at each level. */
export interface Kinds {
  workspace: AnyKind[];
  domain: AnyKind[];
}

export function kindOf({ domain, file }: Address, kinds: Kinds): AnyKind {
  return kinds[domain === undefined ? 'workspace' : 'domain'].find((kind) => kind.file === file) ?? anyEntries(file);
}

/** A kind of journal that accepts any record, and so checks only the fields that all of them share. */
export function anyEntries(file: string): AnyKind {
  return { file, entry: AnyEntry, initial: () => ({}), apply() {} };
}

const AnyEntry = z.object({ type: z.string() });
