import { Withdrawn } from '../recovery/halt.ts';
import type { Runtime } from '../recovery/runtime.ts';

const POLL_MS = 100;

/**
 * One exchange with a domain's channels at a time, or an update in flight could put back a post that has just been
 * taken down, and two processes could work in one clone. The domain's own lease would hold `unpublish` for a whole run.
 */
export async function aloneAtChannels<T>(runtime: Runtime, domain: string, work: () => Promise<T>): Promise<T> {
  const { store, clock, signal } = runtime;
  while (!signal.aborted) {
    const lease = await store.lease(`channels:${domain}`);
    if (lease) return work().finally(() => lease.release());
    await clock.sleep(POLL_MS, signal);
  }
  throw new Withdrawn('harness-ops stopped while another process was using the channel.');
}
