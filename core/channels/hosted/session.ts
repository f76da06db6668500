import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type * as z from 'zod';
import { makeFolder, writeAtomically } from '../../io/files.ts';
import { sha256 } from '../../io/hash.ts';
import { parseJson } from '../../io/json.ts';

interface Login<Session> {
  cache: string;
  /** The service and the user's name. Never the password, which could be guessed from the file's name. */
  owner: string[];
  schema: z.ZodType<Session>;
  logIn(): Promise<Session>;
  /** Renews an expired session without logging in. Gives nothing if the service refuses. */
  refresh?(lapsed: Session): Promise<Session | undefined>;
  /** Whether the error means that the session has expired, and so that the call did nothing. */
  hasLapsed(error: unknown): boolean;
}

/** Keeps a session on disk, because log-ins are rationed and each command is a process of its own. */
export function storedSession<Session>({ cache, owner, schema, logIn, refresh, hasLapsed }: Login<Session>) {
  const file = join(cache, `session-${sha256(JSON.stringify(owner)).slice(0, 16)}.json`);

  /** Logs in whether or not a session is kept, which is the only way to try the password. */
  async function open(): Promise<Session> {
    return keep(file, await logIn());
  }

  async function use<T>(call: (session: Session) => Promise<T>): Promise<T> {
    const kept = schema.safeParse(parseJson(await readFile(file, 'utf8').catch(() => ''))).data;
    if (!kept) return call(await open());
    try {
      return await call(kept);
    } catch (error) {
      if (!hasLapsed(error)) throw error;
      const refreshed = await refresh?.(kept);
      return call(refreshed ? await keep(file, refreshed) : await open());
    }
  }

  return { open, use };
}

async function keep<Session>(file: string, session: Session): Promise<Session> {
  await makeFolder(dirname(file), 0o700);
  await writeAtomically(file, JSON.stringify(session), { mode: 0o600 });
  return session;
}
