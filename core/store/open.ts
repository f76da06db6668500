import { resolve } from 'node:path';
import type { Clock } from '../io/clock.ts';
import { openFileStore } from './files/store.ts';
import type { Store } from './store.ts';

interface StoreSettings {
  /** The workspace. */
  root: string;
  clock: Clock;
  databaseUrl?: string;
}

/** Opening and reading leave no trace in a workspace that has no state yet. A database is first reached when used. */
export async function openStore({ root, clock, databaseUrl }: StoreSettings): Promise<Store> {
  const data = resolve(root, 'data');
  if (databaseUrl === undefined) return openFileStore(data, clock);
  const { openPostgresStore } = await import('./postgres/store.ts');
  return openPostgresStore(databaseUrl, data, clock);
}
