import { withoutDuplicates } from '../../content/evidence.ts';
import { sourceState } from '../../model/evidence.ts';
import { asEvidence } from '../../runs/cycle/collect/read-source.ts';
import { isUnused } from '../../runs/cycle/collect/unused.ts';
import { openSource, type SourceSettings } from '../../sources/registry.ts';
import { type Domain, domainJournal } from '../../workspace/domain.ts';
import { evidenceSources, sourceContext } from '../../workspace/wiring.ts';
import type { Workspace } from '../../workspace/workspace.ts';

/** Reading any other type would use the network or run a program, which `status` must not do. */
const COUNTABLE = ['files', 'posts'];

/**
 * How many items of each library are unused, as the last run left it. One that no run has read is counted now, or is
 * left out if it cannot be.
 */
export async function unusedInLibraries(
  workspace: Workspace,
  domain: Domain,
): Promise<{ name: string; unused: number }[]> {
  const state = await domainJournal(workspace, domain.name).read();

  async function count(name: string, settings: SourceSettings): Promise<number | undefined> {
    if (!COUNTABLE.includes(settings.type)) return undefined;
    const source = openSource(settings, sourceContext(workspace, domain));
    const items = (await source.read()).items.map((item) => asEvidence(item, name, settings, source));
    return withoutDuplicates(items).filter((item) => isUnused(item, settings, state, workspace.clock.now())).length;
  }

  const libraries = [];
  for (const { name, settings } of evidenceSources(domain).filter((source) => source.settings.library)) {
    const known = sourceState(state, name);
    const unused = (known?.library ? known.unseen : undefined) ?? (await count(name, settings).catch(() => undefined));
    if (unused !== undefined) libraries.push({ name, unused });
  }
  return libraries;
}
