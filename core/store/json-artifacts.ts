import type * as z from 'zod';
import { Failure } from '../io/failure.ts';
import { redactRemembered } from '../io/secrets.ts';
import type { Artifacts } from './store.ts';

export function putJson(artifacts: Artifacts, value: unknown): Promise<string> {
  return artifacts.put(
    JSON.stringify(value ?? null, (_, part) => (typeof part === 'string' ? redactRemembered(part) : part)),
  );
}

export async function getJson<T>(artifacts: Artifacts, hash: string, schema: z.ZodType<T>): Promise<T> {
  return schema.parse(JSON.parse((await getBytes(artifacts, hash)).toString()));
}

/** For an artifact that must be there. */
export async function getBytes(artifacts: Artifacts, hash: string): Promise<Buffer> {
  const bytes = await artifacts.get(hash);
  if (bytes) return bytes;
  throw new Failure('storage', `The artifact ${hash} has expired or was deleted.`, {
    fix: 'Restore it from a backup if this work must go on.',
  });
}
