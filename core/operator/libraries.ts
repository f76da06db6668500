import { asEvidence, isUnused } from '../cycle/read-source.ts';
import { withoutDuplicates } from '../roles/evidence.ts';
import { openSource } from '../sources/registry.ts';
import { sourceState } from '../store/records/evidence.ts';
import { type Domain, domainJournal } from '../workspace/domain.ts';
import { evidenceSources, sourceContext } from '../workspace/wiring.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Reading any other type would use the network or run a program, which a look at the status must not. */
const COUNTED_AFRESH = ['files', 'posts'];

/**
 * How many items of each library are unused. One that cannot be counted now is given as the last run left it, and is
 * left out if no run has read it.
 */
export async function unusedInLibraries(
  workspace: Workspace,
  domain: Domain,
): Promise<{ name: string; unused: number }[]> {
  const state = await domainJournal(workspace, domain.name).read();
  const libraries = [];
  for (const { name, settings } of evidenceSources(domain).filter((source) => source.settings.library)) {
    const source = openSource(settings, sourceContext(workspace, domain));
    const reading = COUNTED_AFRESH.includes(settings.type) ? await source.read().catch(() => undefined) : undefined;
    const items = reading && withoutDuplicates(reading.items.map((item) => asEvidence(item, name, settings, source)));
    const left = items?.filter((item) => isUnused(item, settings, state, workspace.clock.now()));
    const unused = left?.length ?? sourceState(state, name)?.unseen;
    if (unused !== undefined) libraries.push({ name, unused });
  }
  return libraries;
}
