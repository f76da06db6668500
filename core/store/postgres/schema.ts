import * as z from 'zod';
import { Failure } from '../../io/failure.ts';
import { type Query, transaction } from './query.ts';

const SCHEMA_VERSION = 1;

/** A record is kept as the text of its line, because `jsonb` refuses NUL and lone surrogates. */
const SCHEMA = `
  create schema if not exists harness_ops;
  create table harness_ops.format (version integer not null, edition uuid not null default gen_random_uuid());
  insert into harness_ops.format (version) values (${SCHEMA_VERSION});
  create table harness_ops.records (journal text collate "C", seq bigint, line text not null, primary key (journal, seq));
  create table harness_ops.folds (journal text collate "C" primary key, fold text not null);
  create table harness_ops.artifacts (
    domain text collate "C", hash text collate "C", content bytea not null, put_at bigint not null,
    primary key (domain, hash)
  );
  create table harness_ops.leases (name text primary key, epoch bigint not null, owner text);
  create table harness_ops.processes (
    id text primary key, host text not null, pid integer not null, backend integer not null, beat_at timestamptz not null
  );

  -- Any change to history but an append makes a new edition, and so voids every fold, cached or in memory.
  create function harness_ops.new_edition() returns trigger language plpgsql as $$
    begin update harness_ops.format set edition = gen_random_uuid(); return null; end
  $$;
  create trigger rewritten after update or delete or truncate on harness_ops.records
    for each statement execute function harness_ops.new_edition();
`;

/** Makes the schema unless it is there. Hosts that start together take turns. */
export async function ensureSchema(query: Query): Promise<void> {
  if (!(await isMade(query))) {
    await checkEncoding(query);
    await transaction(query, async () => {
      await query(`select pg_advisory_xact_lock(hashtextextended('harness_ops', 0))`);
      if (!(await isMade(query))) await query(SCHEMA);
    });
  }
  const [format] = await query('select version from harness_ops.format', [], z.object({ version: z.number() }));
  if (format?.version === SCHEMA_VERSION) return;
  const found = `The database has schema version ${format?.version}, and this release reads version ${SCHEMA_VERSION}`;
  throw new Failure('storage', found, { fix: 'Upgrade harness-ops to the release that the other hosts run.' });
}

async function isMade(query: Query): Promise<boolean> {
  return (await query(`select from pg_tables where schemaname = 'harness_ops' and tablename = 'format'`)).length > 0;
}

async function checkEncoding(query: Query): Promise<void> {
  const [row] = await query('show server_encoding', [], z.object({ server_encoding: z.string() }));
  if (row?.server_encoding === 'UTF8' || row?.server_encoding === 'SQL_ASCII') return;
  throw new Failure('config', `The database's encoding is ${row?.server_encoding}, which cannot hold every language`, {
    fix: 'Make one with `createdb --encoding UTF8 --template template0`.',
  });
}
