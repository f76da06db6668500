import * as z from 'zod';
import type { Clock } from '../../io/clock.ts';
import { sha256 } from '../../io/hash.ts';
import { isHash } from '../address.ts';
import { damagedArtifact } from '../damage.ts';
import type { StoredArtifact } from '../raw.ts';
import type { Artifacts } from '../store.ts';
import type { Query } from './query.ts';
import { describe } from './rows.ts';

export function postgresArtifacts(query: Query, clock: Clock, domain: string): Artifacts {
  return {
    async put(content) {
      const hash = sha256(content);
      await putArtifact(query, { domain, hash, content: Buffer.from(content), at: clock.now() });
      return hash;
    },

    async get(hash) {
      if (!isHash(hash)) return undefined;
      const sql = 'select content from harness_ops.artifacts where domain = $1 and hash = $2';
      const [row] = await query(sql, [domain, hash], z.object({ content: z.instanceof(Buffer) }));
      if (row && sha256(row.content) !== hash) throw damagedArtifact(describe(`${domain}/artifacts/${hash}`));
      return row?.content;
    },

    async expire(before, keep) {
      const sql = `
        delete from harness_ops.artifacts
        where domain = $1 and put_at < $2::float8 and hash not in (select unnest($3::text[])) returning 1`;
      return (await query(sql, [domain, before, [...keep]])).length;
    },
  };
}

export async function putArtifact(query: Query, { domain, hash, content, at }: StoredArtifact): Promise<void> {
  const sql = `
    insert into harness_ops.artifacts (domain, hash, content, put_at) values ($1, $2, $3, $4)
    on conflict (domain, hash) do update set content = excluded.content, put_at = excluded.put_at`;
  await query(sql, [domain, hash, content, Math.round(at)]);
}
