import { domainJournal } from '../../workspace/domain.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export interface Change {
  at: number;
  text: string;
  proposal?: string;
}

/** Oldest first. An edit by hand is dated by the first run that read it; a proposal's is not counted again then. */
export async function strategyChanges(workspace: Workspace, domain: string): Promise<Change[]> {
  const journal = domainJournal(workspace, domain);
  const proposed = Object.values((await journal.read()).proposals).flatMap(
    ({ id, theme, state, appliedAt, changedAt }) => [
      ...(appliedAt === undefined ? [] : [{ at: appliedAt, text: `Applied: ${theme}`, proposal: id }]),
      ...(state === 'reverted' ? [{ at: changedAt, text: `Reverted: ${theme}`, proposal: id }] : []),
    ],
  );
  const changes: Change[] = [...proposed];
  let before: { at: number; prose: string } | undefined;
  for await (const record of journal.history('"run.started"')) {
    if (record.type !== 'run.started') continue;
    const [at, since] = [Date.parse(record.at), before?.at ?? 0];
    const isExplained = proposed.some((change) => change.at >= since && change.at <= at);
    if (before && before.prose !== record.prose && !isExplained) changes.push({ at, text: 'The strategy was edited' });
    before = { at, prose: record.prose };
  }
  return changes.sort((a, b) => a.at - b.at);
}
