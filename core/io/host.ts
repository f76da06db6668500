import { hostname } from 'node:os';

/** What this machine is called among several hosts, as in `evolver_host`. */
export function hostName(): string {
  return process.env.HARNESS_OPS_HOST?.trim() || hostname();
}
