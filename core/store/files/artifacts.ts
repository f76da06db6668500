import { readFileSync, utimesSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode } from '../../io/failure.ts';
import { makeFolder, unlessMissing, writeAtomically } from '../../io/files.ts';
import { sha256 } from '../../io/hash.ts';
import { isHash, nameOf } from '../address.ts';
import { damagedArtifact } from '../damage.ts';
import { failedAt, PRIVATE_FILE, PRIVATE_FOLDER } from '../disk.ts';
import type { Artifacts } from '../store.ts';
import type { Disk } from './journal.ts';

/** A file's modification time is when it was last put. The lock keeps `expire` from deleting one as it is put again. */
export function fileArtifacts({ data, clock, locks }: Disk, domain: string): Artifacts {
  const name = nameOf({ domain, file: 'artifacts' });
  const folder = join(data, name);

  return {
    async put(content) {
      const hash = sha256(content);
      const path = join(folder, hash);
      const write = async () => {
        const existing = read(path);
        if (!existing || sha256(existing) !== hash) {
          await makeFolder(folder, PRIVATE_FOLDER);
          await writeAtomically(path, content, { mode: PRIVATE_FILE });
        }
        const now = new Date(clock.now());
        utimesSync(path, now, now);
      };
      await locks.during(name, write).catch(failedAt(path));
      return hash;
    },

    async get(hash) {
      if (!isHash(hash)) return undefined;
      const path = join(folder, hash);
      const content = read(path);
      if (!content || sha256(content) === hash) return content;
      throw damagedArtifact(path);
    },

    async expire(before, keep) {
      const isOld = async (path: string) => {
        const stats = await stat(path).catch(unlessMissing);
        return stats !== undefined && Math.round(stats.mtimeMs) < before;
      };
      const sweep = async () => {
        let count = 0;
        for (const file of (await readdir(folder).catch(unlessMissing)) ?? []) {
          const path = join(folder, file);
          // A `.tmp` file is left by a `put` that was killed.
          if (keep.has(file) || !(isHash(file) || file.endsWith('.tmp')) || !(await isOld(path))) continue;
          await locks.during(name, async () => {
            if (!(await isOld(path))) return;
            await rm(path);
            if (isHash(file)) count++;
          });
        }
        return count;
      };
      return sweep().catch(failedAt(folder));
    },
  };
}

/** Synchronous, since most artifacts are small and a run reads one for every step. */
function read(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    return errorCode(error) === 'ENOENT' ? undefined : failedAt(path)(error);
  }
}
