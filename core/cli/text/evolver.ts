import { dollars } from '../../io/money.ts';
import type { Evolved } from '../../operator/actions/evolve.ts';
import type { CycleResult, Replay } from '../../operator/actions/replay.ts';
import { proposalActions } from '../../operator/views/allowed.ts';
import type { MuteView, ProposalView } from '../../operator/views/proposals.ts';
import { describeExpected } from '../../runs/evolve/content.ts';
import { paint } from './style.ts';
import { table } from './table.ts';

export function describeEvolved({ proposals, dropped, reason, failure }: Evolved): string {
  const parts = [
    ...proposals.map(describeProposal),
    ...dropped.map(({ theme, why }) => `Not filed: "${theme}". ${why}`),
    reason,
    failure && [`${failure.class}: ${failure.message}`, failure.fix].filter(Boolean).join('\n'),
  ];
  return parts.filter(Boolean).join('\n\n') || 'The Evolver has nothing to propose.';
}

/** Those that wait for an answer are also shown in full, at the end. */
export function describeProposals(proposals: ProposalView[], mutes: MuteView[]): string {
  const rows = proposals.map(({ id, domain, filed_at, state, ordered, theme, reason, result }) => [
    id,
    domain,
    filed_at.slice(0, 10),
    ordered ? `${state} (to ${ordered})` : state,
    theme,
    reason ?? result?.verdict.replaceAll('-', ' ') ?? '',
  ]);
  return [
    rows.length > 0 ? table(['ID', 'DOMAIN', 'FILED', 'STATE', 'THEME', 'NOTE'], rows) : 'There are no proposals.',
    ...mutes.map(describeMute),
    ...proposals.filter((it) => proposalActions(it).includes('approve')).map(describeProposal),
  ].join('\n\n');
}

export function describeProposal(view: ProposalView): string {
  const { id, theme, state, proposal, observation, rationale, expected, diff, reason, result } = view;
  const lines = diff
    .split('\n')
    .map((line) => paint(line[0] === '+' ? 'green' : line[0] === '-' ? 'red' : 'dim', line));
  return [
    `${paint('bold', `${id}: ${theme}`)} (${state}${reason ? `: ${reason}` : ''})`,
    proposal,
    ...lines.map((line) => `  ${line}`),
    `Seen: ${observation}`,
    `Why: ${rationale}`,
    `Expected: ${describeExpected({ expected })}`,
    result?.text,
    proposalActions(view).includes('approve') && `Next: harness-ops approve ${id} (or reject)`,
  ]
    .filter(Boolean)
    .join('\n');
}

export function describeMute({ domain, theme, since }: MuteView): string {
  return `${domain}: ${theme === undefined ? 'the Evolver' : `the theme "${theme}"`} has been muted since ${since.slice(0, 10)}.`;
}

export function describeReplays(replays: Replay[]): string {
  const cycles = replays.flatMap(({ run, at, old, new: fresh }) => [
    [at.slice(0, 10), run, 'old', ...figures([old]), subject(old)],
    ['', '', 'new', ...figures([fresh]), subject(fresh)],
  ]);
  const totals = (['old', 'new'] as const).map((side) => [
    side === 'old' ? 'Total' : '',
    '',
    side,
    ...figures(replays.map((replay) => replay[side])),
  ]);
  const headings = ['DAY', 'RUN', '', 'FIRST PASS', 'REPAIRS', 'COST', 'TOPICS'];
  return `${table(headings, [...cycles, ...totals], { right: [3, 4, 5] })}\n\nNothing was published.`;
}

function figures(results: CycleResult[]): string[] {
  const sum = (key: 'drafts' | 'first_pass' | 'repairs' | 'cost_usd') =>
    results.reduce((total, result) => total + result[key], 0);
  return [
    sum('drafts') > 0 ? `${sum('first_pass')} of ${sum('drafts')}` : '-',
    String(sum('repairs')),
    dollars(sum('cost_usd')),
  ];
}

function subject({ topics, failure }: CycleResult): string {
  return [...topics, ...(failure ? [paint('red', `${failure.class}: ${failure.message}`)] : [])].join('; ') || '(none)';
}
