import type * as z from 'zod';
import type { Clock } from '../io/clock.ts';
import { Failure } from '../io/failure.ts';
import type { RawState } from './raw.ts';

/** The state format. A record with a higher `v` was written by a newer release, and is refused. */
export const FORMAT_VERSION = 1;

/** All of a workspace's state, in files on one host or in PostgreSQL for several. It throws `storage` failures. */
export interface Store {
  /** The journal of this kind for a domain, or without one for the workspace. Each call returns the same object. */
  journal<E extends Entry, S>(kind: JournalKind<E, S>, domain?: string): Journal<E, S>;
  artifacts(domain: string): Artifacts;
  /** The domains that have any state, whether or not they still have a folder in `domains/`. */
  domains(): Promise<string[]>;
  /**
   * For each domain, a value that changes whenever its journal `file` does. It is cheap enough to poll every second.
   */
  stamps(file: string, domains: string[]): Promise<string[]>;
  /** Takes the lease of this name, or returns `undefined` at once if a live process has it, this one included. */
  lease(name: string): Promise<Lease | undefined>;
  /** Who has the lease now, if a live process does. */
  holder(name: string): Promise<Holder | undefined>;
  /** This process's name, which no other process that uses the store has had or will have. */
  readonly self: string;
  /** Whether the process whose `self` this was is still alive. */
  isAlive(process: string): Promise<boolean>;
  /** Unchecked access to the stored bytes, for verifying, repairing, exporting and importing. */
  raw(): Promise<RawState>;
  /** The clock that gives new records their time. */
  readonly clock: Clock;
  /** Gives up the leases that are still held. */
  close(): Promise<void>;
}

export interface Entry {
  type: string;
}

/** What the journal adds to an entry to make it a record. `epoch` is that of the lease it was written under. */
export type Stamped<E extends Entry> = E & { v: number; seq: number; at: string; epoch?: number };

/** What a journal holds, and how its records fold into state. */
export interface JournalKind<E extends Entry, S> {
  /** Such as `journal.jsonl`. */
  file: string;
  entry: z.ZodType<E>;
  /** State is plain JSON, so that it can be cached. */
  initial(): S & object;
  /** Changes `state` in place. */
  apply(state: S, record: Stamped<E>): void;
}

export interface Journal<E extends Entry, S> {
  /**
   * Folds any new records and returns the state. Later calls change that same object. It writes no record and needs no
   * lease.
   */
  read(): Promise<S>;
  /**
   * Under the journal's lock: folds any new records, appends what `decide` returns, syncs it to disk and returns the
   * new state. If `decide` throws, nothing is written. If `lease` has passed to another process, it throws `LeaseLost`
   * and writes nothing.
   */
  transact(decide: (state: S) => E[], lease?: Lease): Promise<S>;
  /** Every record, oldest first. With `containing`, only those whose JSON has that text, which is much quicker. */
  history(containing?: string): AsyncIterable<Stamped<E>>;
  /** Frees most of the memory that the state takes, until it is next used. */
  pack(): void;
  /** The `seq` of the last record in the state, as of the last `read` or `transact`. */
  readonly seq: number;
}

/** Content named by its SHA-256, in hex. */
export interface Artifacts {
  /** Durable once it resolves. Putting the same content again resets its age, which `expire` goes by. */
  put(content: string | Uint8Array): Promise<string>;
  /** `undefined` if it is not there. Content that no longer matches its name is a `storage` failure. */
  get(hash: string): Promise<Buffer | undefined>;
  /** Deletes what was last put before `before`, except `keep`, and returns how many went. */
  expire(before: number, keep: ReadonlySet<string>): Promise<number>;
}

/** Held while a channel's log-in is renewed. A dry run renews the real log-in, so a fork takes the real lease. */
export const LOGINS_LEASE = 'logins';

export interface Lease {
  readonly name: string;
  /** A number that rises with each new holder, so that a write by an earlier holder can be refused. */
  readonly epoch: number;
  release(): Promise<void>;
}

export interface Holder {
  host: string;
  pid: number;
  /** It is alive but does nothing: it is suspended, as by Ctrl-Z, or has shown no sign of life for minutes. */
  stalled?: true;
}

/** Another process has taken over the lease, and will carry the work on. This is not a failure to record. */
export class LeaseLost extends Error {}

/** The database gave no answer. A write that was under way may have been made: read again before repeating it. */
export class StoreUnreachable extends Failure {
  constructor(message: string, cause?: unknown) {
    super('storage', message, { fix: 'Check the database and `database_url`. Work goes on when it is back.', cause });
  }
}
