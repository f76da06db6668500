import * as z from 'zod';
import type { Line } from '../raw.ts';
import { Bigint, type Query } from './query.ts';

export const PAGE = 2000;

export function describe(name: string): string {
  return `${name} in the database`;
}

/** Held until the transaction ends. */
export async function lockJournal(query: Query, journal: string): Promise<void> {
  await query(`select pg_advisory_xact_lock(hashtextextended('harness_ops/' || $1, 0))`, [journal]);
}

export async function insertLines(query: Query, journal: string, lines: Line[]): Promise<void> {
  const sql = 'insert into harness_ops.records (journal, seq, line) select $1, * from unnest($2::bigint[], $3::text[])';
  for (let start = 0; start < lines.length; start += PAGE) {
    const page = lines.slice(start, start + PAGE);
    await query(sql, [journal, page.map(({ seq }) => seq), page.map(({ text }) => text)]);
  }
}

/** A page at a time, so that a slow reader holds no connection. */
export async function* selectLines(query: Query, journal: string, containing = ''): AsyncGenerator<Line[]> {
  const sql = `
    select seq, line as text from harness_ops.records
    where journal = $1 and seq > $2 and strpos(line, $3) > 0 order by seq limit ${PAGE}`;
  for (let after = 0; ; ) {
    const page = await query(sql, [journal, after, containing], z.object({ seq: Bigint, text: z.string() }));
    yield page;
    const last = page[PAGE - 1];
    if (!last) return;
    after = last.seq;
  }
}

/** The values in the first column of a table's key. It hops along the index, where `distinct` would read every row. */
export async function distinct(query: Query, table: 'records' | 'artifacts'): Promise<string[]> {
  const column = table === 'records' ? 'journal' : 'domain';
  const sql = `
    with recursive hop (value) as (
      select min(${column}) from harness_ops.${table}
      union all
      select (select min(${column}) from harness_ops.${table} where ${column} > value) from hop where value is not null
    )
    select value from hop where value is not null`;
  return (await query(sql, [], z.object({ value: z.string() }))).map(({ value }) => value);
}

/**
 * A stamp for each journal: its last `seq`, and the edition, since a repair can change a journal without changing that
 * `seq`.
 */
export async function lastSeqs(query: Query, journals: string[]): Promise<string[]> {
  const sql = `
    select concat(edition, ' ', (select max(seq) from harness_ops.records where journal = wanted.name collate "C")) as stamp
    from unnest($1::text[]) with ordinality wanted (name, place), harness_ops.format order by place`;
  return (await query(sql, [journals], z.object({ stamp: z.string() }))).map(({ stamp }) => stamp);
}
