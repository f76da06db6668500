import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Clock } from '../../io/clock.ts';
import { errorCode } from '../../io/failure.ts';
import { unlessMissing } from '../../io/files.ts';
import { isDomainName, nameOf, oncePerJournal } from '../address.ts';
import type { Store } from '../store.ts';
import { Turns } from '../turns.ts';
import { fileArtifacts } from './artifacts.ts';
import { failedAt } from './disk.ts';
import { type Disk, FileJournal } from './journal.ts';
import { Locks } from './locks.ts';
import { nameSelf } from './processes.ts';

/** State in the folder `data`, for the processes of one machine. */
export async function openFileStore(data: string, clock: Clock): Promise<Store> {
  const self = await nameSelf();
  const locks = new Locks(data, self);
  const disk: Disk = { data, clock, locks, turns: new Turns() };
  return {
    journal: oncePerJournal((kind, domain) => new FileJournal(disk, kind, nameOf({ domain, file: kind.file }))),
    artifacts: (domain) => fileArtifacts(disk, domain),
    domains: () => listDomains(data).catch(failedAt(data)),
    lease: (name) => locks.lease(name),
    holder: (name) => locks.holder(name),
    self,
    isAlive: (process) => locks.isAlive(process),
    clock,
    close: () => locks.close(),
  };
}

async function listDomains(data: string): Promise<string[]> {
  const domains: string[] = [];
  for (const name of (await readdir(data).catch(unlessMissing)) ?? []) {
    if (!isDomainName(name) || name === 'lost+found') continue;
    const files = await readdir(join(data, name)).catch(
      (error) => errorCode(error) === 'ENOTDIR' || unlessMissing(error),
    );
    if (Array.isArray(files) && files.some((file) => file.endsWith('.jsonl') || file === 'artifacts'))
      domains.push(name);
  }
  return domains.sort();
}
