import { type Collected, type Evidence, labelled, withoutDuplicates } from '../../content/evidence.ts';
import { classify, type FailureData } from '../../io/failure.ts';
import { factsOf, noteAsEvidence } from '../../runs/cycle/collect/offer.ts';
import { asEvidence } from '../../runs/cycle/collect/read-source.ts';
import { openSource, type SourceSettings } from '../../sources/registry.ts';
import { type Domain, domainJournal } from '../../workspace/domain.ts';
import { evidenceSources, sourceContext } from '../../workspace/wiring.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export interface Survey {
  evidence: Evidence[];
  failures: (FailureData & { source: string })[];
  /** What a source could not read, although it read the rest. */
  problems: string[];
  /** The files that are private, and so were not read. */
  passedOver: string[];
  /** The domain has sources, and none of them answered. */
  allFailed: boolean;
}

interface SourceResult {
  items: Collected[];
  problems?: string[];
  passedOver?: string[];
  failure?: Survey['failures'][number];
}

/** All that the sources give now, however old, seen or not; then the pending notes and the Facts. It stores nothing. */
export async function surveySources(workspace: Workspace, domain: Domain): Promise<Survey> {
  const sources = await Promise.all(evidenceSources(domain).map((source) => read(workspace, domain, source)));
  const results = [...sources, await pendingNotes(workspace, domain)];
  return {
    evidence: labelled([...withoutDuplicates(results.flatMap(({ items }) => items)), ...factsOf(domain.prose)]),
    failures: results.flatMap(({ failure }) => failure ?? []),
    problems: results.flatMap(({ problems = [] }) => problems),
    passedOver: results.flatMap(({ passedOver = [] }) => passedOver),
    allFailed: sources.length > 0 && sources.every(({ failure }) => failure),
  };
}

async function read(
  workspace: Workspace,
  domain: Domain,
  { name, settings }: { name: string; settings: SourceSettings },
): Promise<SourceResult> {
  try {
    const source = openSource(settings, sourceContext(workspace, domain));
    const { items, problems = [], passedOver = [] } = await source.read();
    return {
      items: items.map((item) => asEvidence(item, name, settings, source)),
      problems: problems.map((problem) => `${name}: ${problem}`),
      passedOver: passedOver.map((file) => `${name}: ${file}`),
    };
  } catch (error) {
    return { items: [], failure: { source: name, ...classify(error).as('source-unavailable').toJSON() } };
  }
}

async function pendingNotes(workspace: Workspace, domain: Domain): Promise<SourceResult> {
  try {
    return { items: (await domainJournal(workspace, domain.name).read()).notes.map(noteAsEvidence) };
  } catch (error) {
    return { items: [], failure: { source: 'notes', ...classify(error).toJSON() } };
  }
}
