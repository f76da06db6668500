import type { DomainJournal } from '../model/domain.ts';
import type { Run } from '../model/runs.ts';
import { awaitLease } from '../recovery/await-lease.ts';
import type { Payer } from '../recovery/caps.ts';
import type { Owner } from '../recovery/step.ts';
import type { Artifacts, Lease } from '../store/store.ts';
import { currentDomain, type Domain, domainJournal } from './domain.ts';
import type { Workspace } from './workspace.ts';

/** A domain whose lease this process holds. Steps are run and posts are sent only under that lease. */
export interface LeasedDomain {
  workspace: Workspace;
  /** The driver replaces it when the strategy is edited. */
  domain: Domain;
  journal: DomainJournal;
  artifacts: Artifacts;
  lease: Lease;
}

/** A run that this process is working on. */
export interface Job extends LeasedDomain, Owner {
  run: Run;
  /** The strategy's prose as the run began. Its settings are those of `domain`. */
  prose: string;
}

/** Returns `undefined` if another process still has the lease after `patience`. The caller releases the lease. */
export async function leaseDomain(
  workspace: Workspace,
  domain: Domain,
  patience = 0,
): Promise<LeasedDomain | undefined> {
  const lease = await awaitLease(workspace, domainLease(domain.name), patience);
  return lease && underLease(workspace, domain, lease);
}

export function underLease(workspace: Workspace, domain: Domain, lease: Lease): LeasedDomain {
  const journal = domainJournal(workspace, domain.name);
  return { workspace, domain, journal, artifacts: workspace.store.artifacts(domain.name), lease };
}

/** What the step runner needs from a leased domain, beside the id of the run or post. */
export function ownerIn(leased: LeasedDomain): LeasedDomain & Pick<Owner, 'runtime' | 'hasCurrentSettings'> {
  const { workspace, domain } = leased;
  const hasCurrentSettings = async () => (await currentDomain(workspace, domain).catch(() => undefined)) === domain;
  return { ...leased, runtime: workspace, hasCurrentSettings };
}

export function domainLease(name: string): string {
  return `domain:${name}`;
}

export function payerOf(workspace: Workspace, run: string, domain?: Domain): Payer {
  return {
    caps: workspace.settings.budget,
    timezone: workspace.timezone,
    domain: domain && { name: domain.name, caps: domain.settings.budget },
    run,
  };
}

/** Whether some process is working on the domain now. */
export async function isLeased({ store }: Workspace, domain: string): Promise<boolean> {
  return (await store.holder(domainLease(domain))) !== undefined;
}
