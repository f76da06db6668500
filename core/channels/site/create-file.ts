import { randomUUID } from 'node:crypto';
import { constants } from 'node:fs';
import { copyFile, link, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { errorCode, Failure } from '../../io/failure.ts';
import { syncFolder, writeAtomically } from '../../io/files.ts';

const NO_HARD_LINKS = ['EPERM', 'ENOTSUP', 'ENOSYS', 'EMLINK'];

/**
 * Makes a whole file appear, and never replaces one: domains can share a folder, and two may find a name free at once.
 * Returns whether the file now has this content.
 */
export async function createFile(path: string, content: Buffer): Promise<boolean> {
  const folder = dirname(path);
  const staged = join(folder, `.${randomUUID()}.tmp`);
  await writeAtomically(staged, content).catch((error) => {
    if (errorCode(error) !== 'ENOTDIR' && errorCode(error) !== 'EEXIST') throw error;
    throw new Failure('config', `${folder} cannot be a folder, because a file is in the way.`, {
      fix: "Correct the channel's path.",
    });
  });
  try {
    await link(staged, path).catch((error) => {
      if (!NO_HARD_LINKS.includes(errorCode(error) ?? '')) throw error;
      return copyFile(staged, path, constants.COPYFILE_EXCL);
    });
    await syncFolder(folder);
    return true;
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
    return content.equals(await readFile(path));
  } finally {
    await rm(staged, { force: true });
  }
}
