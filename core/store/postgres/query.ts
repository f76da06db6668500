import * as z from 'zod';

/** Runs one statement and parses its rows. It throws only `Failure`s. */
export type Query = <Row = unknown>(sql: string, values?: unknown[], row?: z.ZodType<Row>) => Promise<Row[]>;

/** `pg` gives a `bigint` as text. Ours are counts and milliseconds, which a number holds exactly. */
export const Bigint = z.string().transform(Number);

/** `query` must be that of one connection. Each statement sees all that was committed before it began. */
export async function transaction<T>(query: Query, work: () => Promise<T>): Promise<T> {
  await query('begin isolation level read committed');
  try {
    const result = await work();
    await query('commit');
    return result;
  } catch (error) {
    await query('rollback').catch(() => {});
    throw error;
  }
}
