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

/** Opening and reading leave no trace in a workspace that has no state yet. */
export async function openStore({ root, clock }: StoreSettings): Promise<Store> {
  return openFileStore(resolve(root, 'data'), clock);
}
