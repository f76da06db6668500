import { existsSync } from 'node:fs';
import { readFile, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { secret } from '../../config/values.ts';
import { MINUTE } from '../../io/clock.ts';
import { Failure } from '../../io/failure.ts';
import { makeFolder, unlessMissing, writeAtomically } from '../../io/files.ts';
import { parseJson } from '../../io/json.ts';
import { awaitLease } from '../../recovery/await-lease.ts';
import type { Runtime } from '../../recovery/runtime.ts';
import { LOGINS_LEASE } from '../../store/store.ts';

/** Parsing one is what keeps its tokens out of logs, notices and journals. */
const Login = z.object({
  /** A hash of the settings that it was granted under. It is not used under any others. */
  grant: z.string(),
  account: z.object({ id: z.string(), name: z.string() }),
  accessToken: secret,
  expiresAt: z.number(),
  refreshToken: secret.optional(),
  /** When it can no longer be refreshed, so that the operator must log in again. */
  lapsesAt: z.number(),
});
export type Login = z.infer<typeof Login>;

/** Where one channel's log-in is kept. Unlike a session, it cannot be made again without the operator. */
export interface LoginFile {
  /** The command that makes it. */
  command: string;
  read(): Promise<Login | undefined>;
  /** Stores what `make` returns. No other process changes a log-in meanwhile. */
  replace(make: () => Promise<Login>): Promise<Login>;
}

interface Owner {
  domain: string;
  channel?: string;
}

/** Longer than a refresh can take. */
const PATIENCE = 2 * MINUTE;

export function loginFile(workspace: Runtime & { root: string }, owner: Required<Owner>): LoginFile {
  const file = pathOf(workspace.root, owner);
  const words = [owner.domain, owner.channel].map((name) => (/\s/.test(name) ? `"${name}"` : name));
  return {
    command: `harness-ops connect ${words.join(' ')}`,
    read: async () => Login.safeParse(parseJson((await readFile(file, 'utf8').catch(unlessMissing)) ?? '')).data,
    async replace(make) {
      const lease = await awaitLease(workspace, LOGINS_LEASE, PATIENCE);
      if (!lease) throw new Failure('transient', 'Another process is still renewing a log-in.');
      try {
        await makeFolder(dirname(file), 0o700);
        const login = await make();
        await writeAtomically(file, JSON.stringify(login), { mode: 0o600 });
        return login;
      } finally {
        await lease.release();
      }
    },
  };
}

/** For a channel that is renamed or, with none named, a domain. A log-in that the new name has already is kept. */
export async function moveLogins(root: string, from: Owner, to: Owner): Promise<void> {
  const [old, renamed] = [pathOf(root, from), pathOf(root, to)];
  if (!existsSync(renamed)) await rename(old, renamed).catch(unlessMissing);
}

function pathOf(root: string, { domain, channel }: Owner): string {
  return join(root, 'data', '.logins', domain, channel ? `${channel}.json` : '');
}
