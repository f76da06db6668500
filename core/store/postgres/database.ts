import pLimit from 'p-limit';
import type { Pool, PoolClient } from 'pg';
import * as z from 'zod';
import { SECOND } from '../../io/clock.ts';
import { classify, errorCode, Failure } from '../../io/failure.ts';
import { StoreUnreachable } from '../store.ts';
import { type Query, transaction } from './query.ts';
import { ensureSchema } from './schema.ts';

export type Driver = typeof import('pg').default;

const TIMEOUTS = { connectionTimeoutMillis: 5 * SECOND, query_timeout: 15 * SECOND };

/**
 * The server ends a frozen process's transaction, and so frees its locks, before those who wait for them give up.
 * These are set once connected, since PgBouncer refuses them as start-up parameters.
 */
const SERVER_TIMEOUTS = "set idle_in_transaction_session_timeout = '8s'; set lock_timeout = '12s'";

/** SQLSTATEs: a lost connection, a server that is stopping, starting, full or a standby, and the timeouts above. */
const UNAVAILABLE = /^(08|57|53300|25006|25P03|55P03)/;
/** A wrong password, no such database, no permission. */
const MISCONFIGURED = /^(28|3D000|42501)/;

/** A few connections to the database, made when needed and made again when lost. */
export class Database {
  readonly #driver: Driver;
  readonly #pool: Pool;
  readonly #limit;
  /** Without the password. */
  readonly name: string;
  #hasSchema = false;
  #lastRefusal: Failure | undefined;

  constructor(driver: Driver, url: string, connections: number, onLost = () => {}) {
    const { host, port, database } = new driver.Client(url);
    this.name = `${host}:${port}/${database}`;
    this.#driver = driver;
    this.#limit = pLimit(connections);
    this.#pool = new driver.Pool({
      ...TIMEOUTS,
      connectionString: url,
      fallback_application_name: 'harness-ops',
      max: connections,
      min: 1,
      keepAlive: true,
      allowExitOnIdle: true,
      // An `error` event with no listener ends the process. The next query on that connection reports the error.
      onConnect: (client) => client.on('error', () => {}).query(SERVER_TIMEOUTS),
    });
    this.#pool.on('error', onLost);
  }

  readonly query: Query = (sql, values, row) => this.#connected((query) => query(sql, values, row));

  transaction<T>(work: (query: Query) => Promise<T>): Promise<T> {
    return this.#connected((query) => transaction(query, () => work(query)));
  }

  async close(): Promise<void> {
    if (!this.#pool.ending) await this.#pool.end();
  }

  #connected<T>(work: (query: Query) => Promise<T>): Promise<T> {
    const refusalBefore = this.#lastRefusal;
    return this.#limit(async () => {
      // Calls that were queued behind one that got no answer do not each wait out a timeout of their own.
      if (this.#lastRefusal !== refusalBefore) throw this.#lastRefusal;
      const client = await this.#pool.connect().catch((error) => {
        this.#lastRefusal = this.#failure(error);
        throw this.#lastRefusal;
      });
      return this.#using(client, work);
    });
  }

  async #using<T>(client: PoolClient, work: (query: Query) => Promise<T>): Promise<T> {
    let lost: StoreUnreachable | undefined;
    const query: Query = async (sql, values, row) => {
      if (lost) throw lost;
      const { rows = [] } = await client.query(sql, values).catch((error) => {
        const failure = this.#failure(error);
        if (failure instanceof StoreUnreachable) lost = failure;
        else this.#hasSchema = false;
        throw failure;
      });
      return row ? z.array(row).parse(rows) : rows;
    };
    try {
      if (!this.#hasSchema) await ensureSchema(query);
      this.#hasSchema = true;
      return await work(query);
    } finally {
      client.release(lost);
    }
  }

  #failure(cause: unknown): Failure {
    const code = errorCode(cause) ?? '';
    const why = classify(cause).message || code;
    if (!(cause instanceof this.#driver.DatabaseError) || UNAVAILABLE.test(code))
      return new StoreUnreachable(`The database ${this.name} is unreachable: ${why}`, cause);
    const message = `The database ${this.name} refused: ${why}`;
    return MISCONFIGURED.test(code)
      ? new Failure('config', message, { fix: 'Check `database_url`, and that its user owns the database.', cause })
      : new Failure('storage', message, { fix: "See the database server's log, and its free space.", cause });
  }
}
