// Looking up a path and making a folder are synchronous here, since they take less time than a trip to Node's thread pool.
// Writing and syncing can take long, and are not.
import { randomBytes } from 'node:crypto';
import { closeSync, fsync, lstatSync, mkdirSync, openSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { errorCode } from './failure.ts';

const sync = promisify(fsync);

type Content = string | Uint8Array | AsyncIterable<string | Uint8Array>;

/**
 * After a crash the file holds the old content or the new, and once this resolves, the new. An existing file keeps its
 * mode, and a symlink stays one. `mode` is for a new file. Missing folders are made.
 */
export async function writeAtomically(path: string, content: Content, { mode }: { mode?: number } = {}): Promise<void> {
  const target = followLinks(resolve(path));
  const folder = dirname(target);
  const existing = statSync(target, { throwIfNoEntry: false });
  if (!existing) await makeFolder(folder);
  const temporary = join(folder, `.${randomBytes(6).toString('hex')}.tmp`);
  const file = await open(temporary, 'wx', existing ? 0o600 : mode);
  try {
    if (existing && process.getuid?.() === 0) await file.chown(existing.uid, existing.gid).catch(() => {});
    if (existing) await file.chmod(existing.mode & 0o7777);
    await writeFile(file, content);
    await file.sync();
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  } finally {
    await file.close();
  }
  await syncFolder(folder);
}

/** Makes the folder and its missing parents, so that they survive a power cut. */
export async function makeFolder(path: string, mode?: number): Promise<void> {
  const first = mkdirSync(path, { recursive: true, mode });
  if (first === undefined) return;
  for (let made = path; made.length >= first.length; made = dirname(made)) await syncFolder(dirname(made));
}

/** A new or renamed file is durable only once its folder is. */
export async function syncFolder(path: string): Promise<void> {
  const folder = openSync(path, 'r');
  try {
    await sync(folder);
  } catch (error) {
    // Some network and shared file systems cannot sync a folder.
    if (errorCode(error) !== 'EINVAL' && errorCode(error) !== 'ENOTSUP') throw error;
  } finally {
    closeSync(folder);
  }
}

/** Text that changes whenever the file does. It begins with `0 ` if the file is empty, missing or out of reach. */
export function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.size} ${stats.ino} ${stats.mtimeMs} ${stats.ctimeMs}` : '0 missing';
  } catch (error) {
    return `0 ${errorCode(error)}`;
  }
}

/** For `.catch()`: a file that is not there becomes `undefined`, and any other error stays one. */
export function unlessMissing(error: unknown): undefined {
  if (errorCode(error) !== 'ENOENT') throw error;
}

/** Where a write to `path` would land, even through a link whose target does not exist yet. */
function followLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync.native(path);
  return followLinks(resolve(realpathSync.native(dirname(path)), readlinkSync(path)));
}
