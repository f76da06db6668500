import { effectOf } from '../../metrics/effect.ts';
import type { DomainEntry } from '../../model/domain.ts';
import { type Proposal, proposalsIn } from '../../model/proposals.ts';
import { type Domain, domainJournal } from '../../workspace/domain.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { measurementsOf } from '../cycle/collect/read-metrics.ts';
import { contentOf } from './content.ts';

const UNMEASURED = { verdict: 'too-little-data', text: 'Too little data: it promised no metric.' } as const;

/**
 * Measures the effect of each applied proposal that is old enough. Only once: repeating the test would add false hits.
 */
export async function reviewChanges(workspace: Workspace, domain: Domain): Promise<void> {
  const journal = domainJournal(workspace, domain.name);
  for (const proposal of proposalsIn(await journal.read(), 'applied')) {
    const { id, result, changedAt: at } = proposal;
    if (result || workspace.clock.now() < reviewTime(domain, proposal)) continue;
    const { expected } = await contentOf(workspace.store.artifacts(domain.name), proposal);
    const { verdict, text } = expected
      ? effectOf(await measurementsOf(workspace, domain), { at, ...expected })
      : UNMEASURED;
    await journal.transact(({ proposals }): DomainEntry[] =>
      proposals[id]?.result ? [] : [{ type: 'proposal.reviewed', proposal: id, verdict, text }],
    );
  }
}

/** When an applied proposal's effect is measured. */
export function reviewTime({ settings }: Domain, { changedAt }: Proposal): number {
  return changedAt + settings.evolver.review_after;
}
