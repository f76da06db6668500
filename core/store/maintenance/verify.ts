import { buffer } from 'node:stream/consumers';
import { sha256 } from '../../io/hash.ts';
import { type Address, nameOf } from '../address.ts';
import type { RawState, StoredArtifact } from '../raw.ts';
import type { Store } from '../store.ts';
import { examine, type Remedy } from './examine.ts';
import { type Kinds, kindOf } from './kinds.ts';

export interface Problem {
  file: string;
  /** Absent for an artifact. */
  line?: number;
  what: string;
  remedy: Remedy;
}

export interface Verification {
  /** How many were checked. */
  journals: number;
  records: number;
  artifacts: number;
  /** None means that the state is sound. */
  problems: Problem[];
  /** Torn last lines, which stop nothing. */
  notes: Problem[];
}

/** Reads every record and artifact, trusting no cache. It writes nothing and takes no lock. */
export async function verifyState(store: Store, kinds: Kinds): Promise<Verification> {
  const raw = await store.raw();
  const counts = { journals: 0, records: 0, artifacts: 0 };
  let found: Problem[] = [];
  for (const address of await raw.journals()) {
    const { problems, lines } = await examineJournal(store, raw, kinds, address, await buffer(raw.blocks(address)));
    counts.journals++;
    counts.records += lines.length;
    found = found.concat(problems);
  }
  for await (const artifact of allArtifacts(store, raw)) {
    counts.artifacts++;
    found.push(...examineArtifact(raw, artifact));
  }
  const harmless = ({ remedy }: Problem) => remedy === 'none';
  return { ...counts, problems: found.filter((problem) => !harmless(problem)), notes: found.filter(harmless) };
}

export async function examineJournal(store: Store, raw: RawState, kinds: Kinds, address: Address, content: Buffer) {
  const { faults, lines } = await examine(kindOf(address, kinds), content, store.clock.now());
  const file = raw.describe(nameOf(address));
  return { problems: faults.map((fault): Problem => ({ file, ...fault })), lines };
}

export function examineArtifact(raw: RawState, artifact: StoredArtifact): Problem[] {
  if (sha256(artifact.content) === artifact.hash) return [];
  return [
    { file: raw.describe(artifactName(artifact)), what: 'its content does not match its name', remedy: 'repair' },
  ];
}

export async function* allArtifacts(store: Store, raw: RawState): AsyncGenerator<StoredArtifact> {
  for (const domain of await store.domains()) yield* raw.artifacts(domain);
}

export function artifactName({ domain, hash }: StoredArtifact): string {
  return `${domain}/artifacts/${hash}`;
}
