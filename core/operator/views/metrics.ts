import { evaluateRules, type RuleStatus } from '../../metrics/rules/streaks.ts';
import { dailySeries } from '../../metrics/series.ts';
import { recordsOfType } from '../../model/history.ts';
import { METRICS_JOURNAL } from '../../model/metrics.ts';
import { measurementsOf } from '../../runs/cycle/collect/read-metrics.ts';
import { type Domain, domainJournal } from '../../workspace/domain.ts';
import type { Workspace } from '../../workspace/workspace.ts';

interface StrategyChange {
  at: number;
  text: string;
  proposal?: string;
}

/** Each rule's value and streak, from the figures that the last run stored. It reads no source and records nothing. */
export async function rulesOf(workspace: Workspace, domain: Domain): Promise<RuleStatus[]> {
  return evaluateRules(await measurementsOf(workspace, domain), domain.rules).statuses;
}

/** What a domain's charts show: the figures of these days, its published posts and the changes to its strategy. */
export async function chartData(workspace: Workspace, domain: Domain, days: { from: string; to: string }) {
  return {
    series: await dailySeries(workspace.store.journal(METRICS_JOURNAL, domain.name).history(), days),
    published: (await measurementsOf(workspace, domain)).posts,
    changes: await strategyChanges(workspace, domain.name),
  };
}

/** Oldest first. An edit by hand is dated by the first run that read it, unless a proposal explains that difference. */
async function strategyChanges(workspace: Workspace, domain: string): Promise<StrategyChange[]> {
  const journal = domainJournal(workspace, domain);
  const proposed = Object.values((await journal.read()).proposals).flatMap(
    ({ id, theme, state, appliedAt, changedAt }) => [
      ...(appliedAt === undefined ? [] : [{ at: appliedAt, text: `Applied: ${theme}`, proposal: id }]),
      ...(state === 'reverted' ? [{ at: changedAt, text: `Reverted: ${theme}`, proposal: id }] : []),
    ],
  );
  const changes: StrategyChange[] = [...proposed];
  let before: { at: number; prose: string } | undefined;
  for (const record of await recordsOfType(journal, 'run.started')) {
    const [at, since] = [Date.parse(record.at), before?.at ?? 0];
    const isExplained = proposed.some((change) => change.at >= since && change.at <= at);
    if (before && before.prose !== record.prose && !isExplained) changes.push({ at, text: 'The strategy was edited' });
    before = { at, prose: record.prose };
  }
  return changes.sort((a, b) => a.at - b.at);
}
