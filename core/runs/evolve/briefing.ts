import * as z from 'zod';
import { collected, Evidence, labelled } from '../../content/evidence.ts';
import { localDay } from '../../io/calendar.ts';
import { WEEK } from '../../io/clock.ts';
import { clipped } from '../../io/words.ts';
import { digest, measuredMetrics, recentFigures } from '../../metrics/digest.ts';
import { evaluateRules } from '../../metrics/rules/streaks.ts';
import { counted } from '../../metrics/wording.ts';
import type { DomainState } from '../../model/domain.ts';
import { type Draft, postsOf } from '../../model/drafts.ts';
import { recordsOfType } from '../../model/history.ts';
import type { Proposal } from '../../model/proposals.ts';
import type { Job } from '../../workspace/lease.ts';
import { measurementsOf } from '../cycle/collect/read-metrics.ts';
import { contentOf } from './content.ts';
import { feedbackSince } from './feedback.ts';

/** All that the Evolver is shown beside the strategy. In `past`, a model wrote `said`, and code wrote `fate`. */
export const Briefing = z.object({
  evidence: z.array(Evidence),
  past: z.array(z.object({ said: z.string(), fate: z.string() })),
  /** The metrics that a proposal may promise to move. */
  measured: z.array(z.string()).default([]),
});
export type Briefing = z.infer<typeof Briefing>;

const WEEKS = 4;
/**
 * Counts cover everything; examples are the latest few, so that a busy domain's prompt is no longer than a quiet
 * one's.
 */
const EXAMPLES = 5;
const LONGEST_EXAMPLE = 160;

/** Every count is worked out here, since the Evolver may only copy figures. */
export async function brief(job: Job): Promise<Briefing> {
  const since = job.workspace.clock.now() - WEEKS * WEEK;
  const state = await job.journal.read();
  const measurements = await measurementsOf(job.workspace, job.domain);
  const { findings, failures } = await whatWentWrong(job, since);
  const { edits, waivers } = await feedbackSince(job, since);
  const measured = measuredMetrics(measurements);
  const parts: [title: string, lines: string[]][] = [
    [`Drafts of the last ${WEEKS} weeks`, decisions(state, since)],
    ["The operator's edits to drafts", edits],
    ['Metrics', digest(measurements).map(({ text }) => text)],
    ['How the latest posts have done so far', recentFigures(measurements)],
    [
      'Rules',
      evaluateRules(measurements, job.domain.rules).statuses.map((it) => `${it.name} (${it.state}): ${it.text}`),
    ],
    [`Gate findings of the last ${WEEKS} weeks`, findings],
    ['Findings that the operator waived', waivers],
    [`Failures of the last ${WEEKS} weeks`, failures],
  ];
  const items = parts
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) =>
      collected({ key: title, title, text: lines.join('\n') }, { source: 'journal', kind: 'item', own: false }),
    );
  const recent = Object.values(state.proposals).slice(-EXAMPLES);
  // A proposal's result arrives weeks later, when it is no longer among the recent ones.
  const reviewed = Object.values(state.proposals).filter((it) => it.result && !recent.includes(it));
  const past = await Promise.all([...reviewed.slice(-2), ...recent].map((it) => recalled(job, it)));
  return { evidence: labelled(items), past, measured };
}

function decisions(state: DomainState, since: number): string[] {
  const drafts = Object.values(state.drafts).filter(({ decidedAt }) => decidedAt >= since);
  if (drafts.length === 0) return ['0 drafts written, 0 posts published.'];
  const fateOf = (draft: Draft) =>
    postsOf(state, draft).some(({ delivery }) => delivery) ? 'published' : draft.status;
  const fates = groups(drafts, fateOf);
  return [
    `${counted(drafts.length, 'drafts')}: ${fates.map(([fate, group]) => `${group.length} ${fate}`).join(', ')}.`,
    ...fates.flatMap(([fate, group]) =>
      group.slice(fate === 'rejected' ? -EXAMPLES : -2).map(({ version, reason }) => {
        const why = reason ? `: ${clipped(reason, LONGEST_EXAMPLE)}` : '';
        return `${fate} "${clipped(version.title, LONGEST_EXAMPLE / 2)}"${why}`;
      }),
    ),
  ];
}

/** From the journal's history, since a repair that worked leaves no trace in the state. */
async function whatWentWrong({ journal }: Job, since: number) {
  const findings: { kind: string; message: string }[] = [];
  const failures: typeof findings = [];
  for (const record of await recordsOfType(journal, 'step.failed')) {
    if (Date.parse(record.at) < since) continue;
    const { class: kind, message } = record.failure;
    if (kind === 'gate-blocked') findings.push({ kind: /^[\w-]*/.exec(message)?.[0] ?? kind, message });
    else failures.push({ kind: `${kind} at ${record.step}`, message });
  }
  const summary = (all: typeof findings) =>
    groups(all, ({ kind }) => kind)
      .slice(0, EXAMPLES)
      .map(([kind, group]) => {
        const latest = clipped(group.at(-1)?.message ?? '', LONGEST_EXAMPLE);
        return `${kind}: ${counted(group.length, 'times')}, lately ${latest}`;
      });
  return { findings: summary(findings), failures: summary(failures) };
}

async function recalled({ artifacts, domain }: Job, it: Proposal): Promise<Briefing['past'][number]> {
  const { proposal } = await contentOf(artifacts, it);
  const reason = it.reason ? `: ${clipped(it.reason, LONGEST_EXAMPLE)}` : '.';
  const result = it.result ? ` ${it.result.verdict === 'too-little-data' ? 'Too little data.' : it.result.text}` : '';
  return {
    said: `"${it.theme}" (${clipped(proposal, LONGEST_EXAMPLE / 2)})`,
    fate: `${it.state} since ${localDay(it.changedAt, domain.timezone)}${reason}${result}`,
  };
}

/** The largest first. */
function groups<T>(items: T[], nameOf: (item: T) => string): [string, T[]][] {
  const names = [...new Set(items.map(nameOf))];
  return names
    .map((name): [string, T[]] => [name, items.filter((item) => nameOf(item) === name)])
    .sort(([, a], [, b]) => b.length - a.length);
}
