import { existsSync } from 'node:fs';
import { readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { errorCode } from '../../io/failure.ts';
import { makeFolder, syncFolder, unlessMissing } from '../../io/files.ts';
import { type Address, isDomainName, isJournalFile, nameOf } from '../address.ts';
import { PRIVATE_FOLDER } from '../disk.ts';
import type { Disk } from './journal.ts';

/** An import is committed when its folder, which is laid out like `data/`, takes this name. */
export const IMPORTED = '.imported';

export async function listDomains(data: string): Promise<string[]> {
  const domains: string[] = [];
  for (const name of await listFolder(data)) {
    // `data/` may be a volume of its own.
    if (!isDomainName(name) || name === 'lost+found') continue;
    const files = await listFolder(join(data, name));
    if (files.some((file) => isJournalFile(file) || file === 'artifacts')) domains.push(name);
  }
  return domains;
}

export async function listJournals(data: string): Promise<Address[]> {
  const journals: Address[] = [];
  for (const domain of [undefined, ...(await listDomains(data))])
    for (const file of await listFolder(join(data, domain ?? '')))
      if (isJournalFile(file)) journals.push({ domain, file });
  return journals;
}

/** Sorted, and empty if there is no such folder. */
export async function listFolder(path: string): Promise<string[]> {
  const names = await readdir(path).catch((error) => (errorCode(error) === 'ENOTDIR' ? [] : unlessMissing(error)));
  return names?.sort() ?? [];
}

/** Moves a committed import into place. Every process does this first, so none sees one that a crash left half moved. */
export async function finishImport({ data, locks }: Disk): Promise<void> {
  const imported = join(data, IMPORTED);
  if (!existsSync(imported)) return;
  await locks.during(IMPORTED, async () => {
    const artifacts = (await listDomains(imported)).map((domain) => ({ domain, file: 'artifacts' }));
    for (const name of [...artifacts, ...(await listJournals(imported))].map(nameOf)) {
      if (!existsSync(join(imported, name))) continue;
      const target = join(data, name);
      await makeFolder(dirname(target), PRIVATE_FOLDER);
      // The store was empty, so a folder that is in the way holds no artifact.
      await rm(target, { recursive: true, force: true });
      await rename(join(imported, name), target);
      await syncFolder(dirname(target));
    }
    await rm(imported, { recursive: true, force: true });
  });
}
