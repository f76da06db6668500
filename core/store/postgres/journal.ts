import { crc32 } from 'node:zlib';
import * as z from 'zod';
import type { Clock } from '../../io/clock.ts';
import { refuse } from '../damage.ts';
import { Fold } from '../fold.ts';
import { decode, type Encoded, encode } from '../record.ts';
import type { Entry, Journal, JournalKind, Lease, Stamped } from '../store.ts';
import type { Turns } from '../turns.ts';
import type { Database } from './database.ts';
import type { Heartbeat } from './heartbeat.ts';
import type { Leases } from './leases.ts';
import type { Query } from './query.ts';
import { describe, insertLines, lockJournal, PAGE, selectLines } from './rows.ts';

/** What the journals of one store share. */
export interface Connection {
  database: Database;
  heartbeat: Heartbeat;
  leases: Leases;
  clock: Clock;
  turns: Turns<object>;
}

/**
 * What the fold was built from: the database's `edition`, which changes when any record is edited or deleted, and the
 * checksum of the last line, which differs after a restore. If either has changed, the journal is folded again.
 */
interface Mark {
  edition: string;
  lastLine: number;
}

const START: Mark = { edition: '', lastLine: 0 };

/** Begins with the last record that was folded, so that the caller can tell it is still the same. */
const READ_ON = `
  select edition, array(
    select line from harness_ops.records where journal = $1 and seq >= $2 order by seq limit ${PAGE}
  ) as lines from harness_ops.format`;

const Page = z.object({ edition: z.string(), lines: z.array(z.string()) });

export class PostgresJournal<E extends Entry, S> implements Journal<E, S> {
  readonly #connection: Connection;
  readonly #kind: JournalKind<E, S>;
  readonly #name: string;
  #fold: Fold<E, S, Mark>;

  constructor(connection: Connection, kind: JournalKind<E, S>, name: string) {
    this.#connection = connection;
    this.#kind = kind;
    this.#name = name;
    this.#fold = new Fold(kind, START);
  }

  get seq(): number {
    return this.#fold.seq;
  }

  pack(): void {
    this.#fold.pack();
  }

  read(): Promise<S> {
    return this.#inTurn(() => this.#catchUp(this.#connection.database.query));
  }

  transact(decide: (state: S) => E[], lease?: Lease): Promise<S> {
    const { database, heartbeat, leases, clock } = this.#connection;
    return this.#inTurn(async () => {
      await heartbeat.ensure();
      // Most of the catching up is done before the lock is taken, so that the lock stays brief.
      if (this.seq === 0) await this.#catchUp(database.query);
      let uncommitted = false;
      try {
        await database.transaction(async (query) => {
          await lockJournal(query, this.#name);
          if (lease) await leases.fence(query, lease);
          await this.#catchUp(query);
          const stamp = { after: this.seq, now: clock.now(), epoch: lease?.epoch };
          const records = encode(this.#kind, decide(this.#fold.state), stamp);
          await insertLines(
            query,
            this.#name,
            records.map(({ text, record }) => ({ seq: record.seq, text })),
          );
          // Folded before the commit, so that a record which cannot be folded is never stored.
          uncommitted = true;
          this.#add(records);
        });
      } catch (error) {
        if (uncommitted) this.#forget();
        throw error;
      }
    });
  }

  async *history(containing = ''): AsyncIterable<Stamped<E>> {
    await this.read();
    if (containing.includes('\0')) return;
    for await (const page of selectLines(this.#connection.database.query, this.#name, containing)) {
      for (const { seq, text } of page) {
        const decoded = decode(this.#kind, text);
        if ('flaw' in decoded) throw refuse(`${describe(this.#name)}, line ${seq}`, decoded);
        if (decoded.record) yield decoded.record;
      }
    }
  }

  #inTurn(work: () => Promise<void>): Promise<S> {
    const { database, turns } = this.#connection;
    return turns.take(this, async () => {
      await work();
      const fold = this.#fold.cacheIfDue();
      const sql = 'insert into harness_ops.folds values ($1, $2) on conflict (journal) do update set fold = $2';
      if (fold) await database.query(sql, [this.#name, fold]).catch(() => {});
      return this.#fold.state;
    });
  }

  async #catchUp(query: Query): Promise<void> {
    if (this.seq === 0) {
      const sql = 'select fold from harness_ops.folds where journal = $1';
      const [cached] = await query(sql, [this.#name], z.object({ fold: z.string() }));
      if (cached) this.#fold.resume(cached.fold);
    }
    for (let more = true; more; ) {
      const [page] = await query(READ_ON, [this.#name, this.seq], Page);
      more = page !== undefined && this.#take(page);
    }
  }

  /** Returns whether there may be more to read. */
  #take({ edition, lines }: z.infer<typeof Page>): boolean {
    const fold = this.#fold;
    if (fold.seq > 0 && (edition !== fold.mark.edition || crc32(lines[0] ?? '') !== fold.mark.lastLine)) {
      this.#forget();
      return true;
    }
    fold.mark = { ...fold.mark, edition };
    for (const line of lines.slice(fold.seq > 0 ? 1 : 0)) {
      const flaw = fold.take(line);
      if (flaw?.flaw === 'invalid') this.#forget();
      if (flaw) throw refuse(`${describe(this.#name)}, line ${fold.seq + 1}`, flaw);
      fold.mark = { edition, lastLine: crc32(line) };
    }
    return lines.length === PAGE;
  }

  #add(records: Encoded<E>[]): void {
    this.#fold.add(records);
    const last = records.at(-1);
    if (last) this.#fold.mark = { ...this.#fold.mark, lastLine: crc32(last.text) };
  }

  #forget(): void {
    this.#fold = new Fold(this.#kind, START);
  }
}
