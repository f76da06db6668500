import { stateInWords } from '../../engine/post-report.ts';
import { localTime } from '../../io/calendar.ts';
import { costInWords, dollars } from '../../io/money.ts';
import { clipped } from '../../io/words.ts';
import type { RuleStatus } from '../../metrics/rules/streaks.ts';
import type { Costs, Share } from '../../operator/views/cost.ts';
import type { PostRow, RunRow } from '../../operator/views/lists.ts';
import { paintOutcome, whereIs } from './run.ts';
import { paint } from './style.ts';
import { table } from './table.ts';

const LONGEST_CELL = 60;

export function runsTable(runs: RunRow[], zone: string): string {
  if (runs.length === 0) return 'There are no runs yet. Start one with: harness-ops run';
  const rows = runs.map((run) => {
    const { id, domain, kind, purpose = kind, started_at, late, offline, failure, reason, posts } = run;
    return [
      id,
      domain,
      localTime(Date.parse(started_at), zone),
      [purpose, late && 'late', offline && 'offline'].filter(Boolean).join(', '),
      paintOutcome(run),
      costInWords(run),
      clipped(failure ? `${failure.class}: ${failure.message}` : (reason ?? posts[0]?.title ?? ''), LONGEST_CELL),
    ];
  });
  return table(['RUN', 'DOMAIN', 'STARTED', 'KIND', 'OUTCOME', 'COST', 'WHAT'], rows, { right: [5] });
}

export function postsTable(posts: PostRow[], zone: string): string {
  if (posts.length === 0) return 'There are no such posts.';
  const rows = posts.map((post) => [
    post.id,
    post.domain,
    localTime(Date.parse(post.at), zone),
    post.channel,
    stateInWords(post),
    clipped(post.title, LONGEST_CELL),
    post.url ? whereIs(post.url) : '',
  ]);
  return table(['POST', 'DOMAIN', 'WHEN', 'CHANNEL', 'STATE', 'TITLE', 'WHERE'], rows);
}

export function costTables({ since, total_usd, estimated_usd, by_domain, by_role, by_model, posts }: Costs): string {
  const shares = (heading: string, list: Share[]) =>
    list.length > 0 &&
    table(
      [heading, 'CALLS', 'COST'],
      list.map(({ name, calls, usd }) => [name, String(calls), dollars(usd)]),
      { right: [1, 2] },
    );
  const rows = posts.map(({ id, domain, usd, channels, title }) => [
    id,
    domain,
    dollars(usd),
    channels.join(', '),
    clipped(title, LONGEST_CELL),
  ]);
  const estimate =
    estimated_usd > 0 ? ` Of that, ${dollars(estimated_usd)} is an estimate for calls that never reported.` : '';
  return [
    `${dollars(total_usd)} since ${since}.${estimate}`,
    shares('DOMAIN', by_domain),
    shares('ROLE', by_role),
    shares('MODEL', by_model),
    rows.length > 0 && table(['POST', 'DOMAIN', 'COST', 'CHANNELS', 'TITLE'], rows, { right: [2] }),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function rulesTable(rules: RuleStatus[]): string {
  if (rules.length === 0) return 'This strategy has no rules.';
  const rows = rules.map(({ name, state, value, since, text }) => [
    name,
    state === 'fired' || state === 'starved' ? paint('red', state) : state,
    value === undefined ? '-' : String(Number(value.toPrecision(4))),
    since?.slice(0, 10) ?? '-',
    text,
  ]);
  return table(['RULE', 'STATE', 'VALUE', 'SINCE', 'FIGURES'], rows, { right: [2] });
}

/** As Markdown. */
export function explanation(domains: { name: string; sections: Record<string, string[]> }[]): string {
  return domains
    .flatMap(({ name, sections }) => [
      paint('bold', `# ${name}`),
      ...Object.entries(sections).map(([heading, lines]) =>
        [paint('bold', `## ${heading}`), ...lines.map((line) => `- ${line}`)].join('\n'),
      ),
    ])
    .join('\n\n');
}
