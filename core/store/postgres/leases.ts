import * as z from 'zod';
import { type Holder, type Lease, LeaseLost } from '../store.ts';
import { Turns } from '../turns.ts';
import type { Database } from './database.ts';
import { IS_ALIVE } from './heartbeat.ts';
import { Bigint, type Query } from './query.ts';

const LOOK = `
  select lease.epoch, process.id as owner, process.host, process.pid
  from harness_ops.leases lease left join harness_ops.processes process on process.id = lease.owner and ${IS_ALIVE}
  where lease.name = $1`;

const Seen = z.union([
  z.object({ epoch: Bigint, owner: z.string(), host: z.string(), pid: z.number() }),
  z.object({ epoch: Bigint, owner: z.null() }),
]);

/**
 * When several hosts claim from the same epoch, only one update matches. An epoch is at least the current time, so it
 * keeps rising after an import into a new database.
 */
const CLAIM = `
  insert into harness_ops.leases as lease (name, owner, epoch)
  values ($1, $2, greatest($3::bigint + 1, (extract(epoch from clock_timestamp()) * 1000)::bigint))
  on conflict (name) do update set owner = excluded.owner, epoch = excluded.epoch where lease.epoch = $3
  returning epoch`;

export class Leases {
  readonly #database: Database;
  readonly #self: string;
  readonly #turns = new Turns<string>();
  readonly #held = new Map<string, Lease>();
  /** Leases that the database may show as ours though they are not, because a claim or a release got no answer. */
  readonly #strays = new Set<string>();

  constructor(database: Database, self: string) {
    this.#database = database;
    this.#self = self;
  }

  take(name: string): Promise<Lease | undefined> {
    return this.#turns.take(name, async () => {
      const seen = await this.#look(name);
      if (seen?.owner) return undefined;
      this.#strays.add(name);
      const values = [keyOf(name), this.#self, seen?.epoch ?? 0];
      const [won] = await this.#database.query(CLAIM, values, z.object({ epoch: Bigint }));
      this.#strays.delete(name);
      if (!won) return undefined;
      const lease: Lease = { name, epoch: won.epoch, release: () => this.#release(lease) };
      this.#held.set(name, lease);
      return lease;
    });
  }

  async holder(name: string): Promise<Holder | undefined> {
    const seen = await this.#look(name);
    return seen?.owner ? { host: seen.host, pid: seen.pid } : undefined;
  }

  /**
   * Call within a transaction. Throws unless the lease is ours, and locks its row so that it stays ours until the
   * commit.
   */
  async fence(query: Query, { name, epoch }: Lease): Promise<void> {
    const sql = 'select from harness_ops.leases where name = $1 and epoch = $2 and owner = $3 for share';
    const ours = this.#held.has(name) && (await query(sql, [keyOf(name), epoch, this.#self])).length > 0;
    if (!ours) throw new LeaseLost(`The lease ${name} is no longer ours`);
  }

  async freeStrays(): Promise<void> {
    for (const name of this.#strays) await this.#free(name);
  }

  async #look(name: string): Promise<z.infer<typeof Seen> | undefined> {
    const [seen] = await this.#database.query(LOOK, [keyOf(name)], Seen);
    return seen?.owner === this.#self && !this.#held.has(name) ? { epoch: seen.epoch, owner: null } : seen;
  }

  /** Never fails: if the database is down, the lease is freed after the first heartbeat that reaches it. */
  async #release(lease: Lease): Promise<void> {
    if (this.#held.get(lease.name) !== lease) return;
    this.#held.delete(lease.name);
    this.#strays.add(lease.name);
    await this.#free(lease.name).catch(() => {});
  }

  #free(name: string): Promise<void> {
    return this.#turns.take(name, async () => {
      const sql = 'update harness_ops.leases set owner = null where name = $1 and owner = $2';
      if (!this.#held.has(name)) await this.#database.query(sql, [keyOf(name), this.#self]);
      this.#strays.delete(name);
    });
  }
}

/** Escapes what a `text` column cannot hold. */
function keyOf(name: string): string {
  return JSON.stringify(name).slice(1, -1);
}
