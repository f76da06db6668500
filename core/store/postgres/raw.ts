import * as z from 'zod';
import { addressOf, nameOf } from '../address.ts';
import { joinLines } from '../lines.ts';
import { NotEmpty, type RawState } from '../raw.ts';
import { putArtifact } from './artifacts.ts';
import type { Database } from './database.ts';
import { Bigint, type Query } from './query.ts';
import { describe, distinct, insertLines, lockJournal, selectLines } from './rows.ts';

/** A repair or an import works between statements, so it needs a longer idle timeout than an append. */
const TAKE_TIME = `set local idle_in_transaction_session_timeout = '2min'`;

const ArtifactRow = z.object({ hash: z.string(), content: z.instanceof(Buffer), at: Bigint });

export function rawPostgres(database: Database, data: string): RawState {
  return {
    data,
    describe,
    journals: async () => (await distinct(database.query, 'records')).map(addressOf),
    blocks: (address) => blocks(database.query, nameOf(address)),

    rewrite: (address, mend) =>
      database.transaction(async (query) => {
        const name = nameOf(address);
        await query(TAKE_TIME);
        await lockJournal(query, name);
        const content: Buffer[] = [];
        for await (const block of blocks(query, name)) content.push(block);
        const lines = await mend(Buffer.concat(content));
        if (!lines) return;
        await query('delete from harness_ops.records where journal = $1', [name]);
        await insertLines(query, name, lines);
      }),

    async *artifacts(domain) {
      const sql = `
        select hash, content, put_at as at from harness_ops.artifacts
        where domain = $1 and hash > $2 order by hash limit 32`;
      for (let after: string | undefined = ''; after !== undefined; ) {
        const page: z.infer<typeof ArtifactRow>[] = await database.query(sql, [domain, after], ArtifactRow);
        for (const row of page) yield { domain, ...row };
        after = page.at(-1)?.hash;
      }
    },

    async discard({ domain, hash }) {
      const sql = `delete from harness_ops.artifacts where domain = $1 and hash = $2 and encode(sha256(content), 'hex') <> hash`;
      await database.query(sql, [domain, hash]);
    },

    rename: (from, to) =>
      database.transaction(async (query) => {
        await query(TAKE_TIME);
        for (const domain of [from, to]) await lockJournal(query, nameOf({ domain, file: 'journal.jsonl' }));
        await query(`delete from harness_ops.records where starts_with(journal, $1 || '/')`, [to]);
        await query('delete from harness_ops.artifacts where domain = $1', [to]);
        await query(
          `update harness_ops.records set journal = $2 || substr(journal, length($1::text) + 1)
           where starts_with(journal, $1 || '/')`,
          [from, to],
        );
        await query('update harness_ops.artifacts set domain = $2 where domain = $1', [from, to]);
      }),

    load: (items) =>
      database.transaction(async (query) => {
        await query(TAKE_TIME);
        const refuseUnlessEmpty = async () => {
          const some = await query(
            'select from harness_ops.records union all select from harness_ops.artifacts limit 1',
          );
          if (some.length > 0) throw new NotEmpty(`the database ${database.name}`);
        };
        // Asked before the lock as well, so that a mistaken import does not hold up the hosts that are at work.
        await refuseUnlessEmpty();
        await query('lock table harness_ops.records, harness_ops.artifacts in exclusive mode');
        await refuseUnlessEmpty();
        for await (const item of items)
          await ('lines' in item ? insertLines(query, nameOf(item.address), item.lines) : putArtifact(query, item));
      }),
  };
}

async function* blocks(query: Query, name: string): AsyncGenerator<Buffer> {
  for await (const page of selectLines(query, name)) yield Buffer.from(joinLines(page));
}
